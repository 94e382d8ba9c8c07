/* Finds the two parts of the CUDA toolkit that the GPU engine needs: NVRTC, and cuRAND's header. */
#ifndef LDPC_ENGINE_GPU_TOOLKIT_H
#define LDPC_ENGINE_GPU_TOOLKIT_H

#include "ldpcsim/status.h"

#include <limits.h>
#include <stdbool.h>
#include <stddef.h>

/* Each returns 0 for success. */
#define FOR_EACH_NVRTC_FUNCTION(FUNCTION)                                                          \
    FUNCTION(nvrtcVersion, int *, int *)                                                           \
    FUNCTION(nvrtcGetNumSupportedArchs, int *)                                                     \
    FUNCTION(nvrtcGetSupportedArchs, int *)                                                        \
    FUNCTION(nvrtcCreateProgram, void **, const char *, const char *, int, const char *const *,    \
             const char *const *)                                                                  \
    FUNCTION(nvrtcDestroyProgram, void **)                                                         \
    FUNCTION(nvrtcCompileProgram, void *, int, const char *const *)                                \
    FUNCTION(nvrtcGetProgramLogSize, void *, size_t *)                                             \
    FUNCTION(nvrtcGetProgramLog, void *, char *)                                                   \
    FUNCTION(nvrtcGetCUBINSize, void *, size_t *)                                                  \
    FUNCTION(nvrtcGetCUBIN, void *, char *)                                                        \
    FUNCTION(nvrtcGetPTXSize, void *, size_t *)                                                    \
    FUNCTION(nvrtcGetPTX, void *, char *)

#define NVRTC_POINTER(name, ...) int (*(name))(__VA_ARGS__);

typedef struct {
    FOR_EACH_NVRTC_FUNCTION(NVRTC_POINTER)
    void *library, *builtins;
    int major, minor;
    char include_folder[PATH_MAX];
} ldpc_toolkit;

/* Looks under CUDA_HOME if that is set, and otherwise in the usual places. An NVRTC of a later
 * major version than the driver is passed over, since the driver could not load what it makes. */
ldpc_status ldpc_toolkit_find(ldpc_toolkit *toolkit, int driver_version, ldpc_error *error);

/* Unloads NVRTC, which holds about 100 MB after a compilation. */
void ldpc_toolkit_close(ldpc_toolkit *toolkit);

#endif
