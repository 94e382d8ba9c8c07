#include "base/file.h"

#include "base/error.h"

#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <limits.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static ldpc_status read_open_file(FILE *file, const char *path, size_t limit, char **bytes,
                                  size_t *size, ldpc_error *error)
{
    struct stat about;
    if (fstat(fileno(file), &about) != 0 || !S_ISREG(about.st_mode))
        return LDPC_FAIL(error, LDPC_BAD_INPUT, "%s: not a regular file", path);
    const size_t length = (size_t)about.st_size;
    if (length > limit)
        return LDPC_FAIL(error, LDPC_BAD_INPUT, "%s: larger than %zu bytes", path, limit);
    char *content = malloc(length + 1);
    if (!content)
        return LDPC_FAIL_MEMORY(error);
    if (fread(content, 1, length, file) != length) {
        free(content);
        return LDPC_FAIL(error, LDPC_FAILED, "%s: could not be read to its end", path);
    }
    content[length] = '\0';
    *bytes = content;
    *size = length;
    return LDPC_OK;
}

ldpc_status ldpc_file_read(const char *path, size_t limit, char **bytes, size_t *size,
                           ldpc_error *error)
{
    FILE *file = fopen(path, "rbe");
    if (!file)
        return LDPC_FAIL(error, LDPC_BAD_INPUT, "%s: %s", path, strerror(errno));
    const ldpc_status status = read_open_file(file, path, limit, bytes, size, error);
    fclose(file);
    return status;
}

/* A folder that cannot be made shows up, with its cause, when the file is opened. */
static void make_folders_of(char *path)
{
    for (char *slash = strchr(path + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        mkdir(path, 0777);
        *slash = '/';
    }
}

/* Leaves the cause of a failure in errno. */
static bool write_durably(const char *path, const void *bytes, size_t size)
{
    FILE *file = fopen(path, "wbe");
    if (!file)
        return false;
    const bool written =
        fwrite(bytes, 1, size, file) == size && fflush(file) == 0 && fsync(fileno(file)) == 0;
    const int cause = errno;
    const bool closed = fclose(file) == 0;
    if (!written)
        errno = cause;
    return written && closed;
}

/* Makes a rename durable. Some file systems cannot, and the file is whole either way. */
static void sync_folder_of(char *path)
{
    const int folder = open(dirname(path), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (folder >= 0) {
        fsync(folder);
        close(folder);
    }
}

ldpc_status ldpc_file_replace(const char *path, const void *bytes, size_t size, ldpc_error *error)
{
    char target[PATH_MAX];
    char draft[PATH_MAX + 32];
    if (!path[0] || strlen(path) >= sizeof target)
        return LDPC_FAIL(error, LDPC_BAD_INPUT, "a file's name is empty or too long");
    if (!realpath(path, target))
        snprintf(target, sizeof target, "%s", path);
    struct stat about;
    if (stat(target, &about) == 0 && !S_ISREG(about.st_mode))
        return LDPC_FAIL(error, LDPC_BAD_INPUT, "cannot write %s: not a regular file", path);
    make_folders_of(target);
    snprintf(draft, sizeof draft, "%s.%ld.part", target, (long)gettid());
    if (!write_durably(draft, bytes, size) || rename(draft, target) != 0) {
        const int cause = errno;
        unlink(draft);
        return LDPC_FAIL(error, LDPC_FAILED, "cannot write %s: %s", path, strerror(cause));
    }
    sync_folder_of(target);
    return LDPC_OK;
}
