#include "engine/gpu/toolkit.h"

#include "base/error.h"

#include <dlfcn.h>
#include <malloc.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define COUNT(array) (sizeof(array) / sizeof *(array))
#define ADVICE                                                                                     \
    "install nvidia-cuda-toolkit (Debian, Ubuntu), or NVIDIA's cuda-nvrtc, cuda-cccl and "         \
    "libcurand-dev, or set CUDA_HOME"

#define FIND_FUNCTION(name, ...)                                                                   \
    *(void **)&toolkit->name = dlsym(library, #name);                                              \
    complete &= toolkit->name != NULL;

/* NVRTC loads its built-ins by name alone, which fails outside the linker's search path unless they
 * are loaded already. */
static void load_builtins(ldpc_toolkit *toolkit, const char *nvrtc_path)
{
    const char *slash = strrchr(nvrtc_path, '/');
    char path[PATH_MAX + 64];
    snprintf(path, sizeof path, "%.*slibnvrtc-builtins.so.%d.%d",
             slash ? (int)(slash + 1 - nvrtc_path) : 0, nvrtc_path, toolkit->major, toolkit->minor);
    toolkit->builtins = dlopen(path, RTLD_NOW | RTLD_LOCAL);
}

static bool load_nvrtc(ldpc_toolkit *toolkit, const char *path, int driver_version)
{
    void *library = dlopen(path, RTLD_NOW | RTLD_LOCAL);
    if (!library)
        return false;
    bool complete = true;
    FOR_EACH_NVRTC_FUNCTION(FIND_FUNCTION)
    if (complete && toolkit->nvrtcVersion(&toolkit->major, &toolkit->minor) == 0 &&
        toolkit->major <= driver_version / 1000) {
        toolkit->library = library;
        load_builtins(toolkit, path);
        return true;
    }
    dlclose(library);
    return false;
}

/* A NULL root leaves the search to the dynamic linker. */
static bool find_nvrtc(ldpc_toolkit *toolkit, const char *root, int driver_version)
{
    static const char *const folders[] = {"lib64", "lib"};
    static const char *const names[] = {"libnvrtc.so", "libnvrtc.so.13", "libnvrtc.so.12",
                                        "libnvrtc.so.11.2"};
    for (size_t name = 0; name < COUNT(names); name++)
        for (size_t folder = 0; folder < COUNT(folders); folder++) {
            char path[PATH_MAX];
            snprintf(path, sizeof path, "%s/%s/%s", root ? root : "", folders[folder], names[name]);
            if (load_nvrtc(toolkit, root ? path : names[name], driver_version))
                return true;
        }
    return false;
}

static bool find_curand(ldpc_toolkit *toolkit, const char *root)
{
    char header[PATH_MAX + 32];
    snprintf(toolkit->include_folder, sizeof toolkit->include_folder, "%s/include",
             root ? root : "/usr");
    snprintf(header, sizeof header, "%s/curand_philox4x32_x.h", toolkit->include_folder);
    return access(header, R_OK) == 0;
}

ldpc_status ldpc_toolkit_find(ldpc_toolkit *toolkit, int driver_version, ldpc_error *error)
{
    const char *home = getenv("CUDA_HOME");
    const bool at_home = home && *home;
    const char *roots[] = {at_home ? home : "/usr/local/cuda", "/opt/cuda", getenv("CONDA_PREFIX"),
                           NULL};
    bool nvrtc = false;
    bool curand = false;
    *toolkit = (ldpc_toolkit){0};
    for (size_t i = 0; i < (at_home ? 1 : COUNT(roots)); i++) {
        nvrtc = nvrtc || find_nvrtc(toolkit, roots[i], driver_version);
        curand = curand || find_curand(toolkit, roots[i]);
    }
    if (!nvrtc && toolkit->major > driver_version / 1000)
        return LDPC_FAIL(error, LDPC_UNAVAILABLE,
                         "NVRTC %d.%d is too new for a driver of CUDA %d.%d: update the driver, or "
                         "set CUDA_HOME to a CUDA %d toolkit",
                         toolkit->major, toolkit->minor, driver_version / 1000,
                         driver_version % 1000 / 10, driver_version / 1000);
    if (!nvrtc || !curand) {
        ldpc_toolkit_close(toolkit);
        return LDPC_FAIL(error, LDPC_UNAVAILABLE, "the GPU needs %s, which is not %s%s: " ADVICE,
                         nvrtc ? "cuRAND's curand_philox4x32_x.h" : "NVRTC 11.2 or later",
                         at_home ? "under CUDA_HOME=" : "installed", at_home ? home : "");
    }
    return LDPC_OK;
}

void ldpc_toolkit_close(ldpc_toolkit *toolkit)
{
    if (toolkit->library)
        dlclose(toolkit->library);
    if (toolkit->builtins)
        dlclose(toolkit->builtins);
    toolkit->library = toolkit->builtins = NULL;
#ifdef __GLIBC__
    malloc_trim(0);
#endif
}
