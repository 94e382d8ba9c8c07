#include "base/file.h"

#include "base/error.h"

#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <limits.h>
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

bool ldpc_file_begins(const char *path, const char *start)
{
    struct stat about; /* opening a pipe would wait for its writer */
    FILE *file = stat(path, &about) == 0 && S_ISREG(about.st_mode) ? fopen(path, "rbe") : NULL;
    if (!file)
        return false;
    while (*start && getc(file) == (unsigned char)*start)
        start++;
    fclose(file);
    return !*start;
}

bool ldpc_file_is_input(const char *path, const char *input)
{
    struct stat in, out;
    const int found = strcmp(input, "-") == 0 ? fstat(STDIN_FILENO, &in) : stat(input, &in);
    return found == 0 && stat(path, &out) == 0 && in.st_dev == out.st_dev &&
           in.st_ino == out.st_ino;
}

ldpc_status ldpc_file_refuse_writing(const char *path, int cause, ldpc_error *error)
{
    const bool out_of_room = cause == ENOSPC || cause == EDQUOT || cause == EIO;
    const ldpc_status status = out_of_room ? LDPC_FAILED : LDPC_BAD_INPUT;
    return LDPC_FAIL(error, status, "cannot write %s: %s", path, strerror(cause));
}

/* Follows a symbolic link, if there is a file at its end. */
static ldpc_status find_target(char target[PATH_MAX], const char *path, ldpc_error *error)
{
    const size_t length = strlen(path);
    if (length == 0 || length >= PATH_MAX)
        return LDPC_FAIL(error, LDPC_BAD_INPUT, "a file's name is empty or too long");
    if (!realpath(path, target))
        memcpy(target, path, length + 1);
    struct stat about;
    if (path[length - 1] == '/' || (stat(target, &about) == 0 && !S_ISREG(about.st_mode)))
        return LDPC_FAIL(error, LDPC_BAD_INPUT, "cannot write %s: not a regular file", path);
    return LDPC_OK;
}

ldpc_status ldpc_file_check_writable(const char *path, ldpc_error *error)
{
    char target[PATH_MAX];
    LDPC_TRY(find_target(target, path, error));
    /* Renaming a new file into place would get round the old one's permissions. */
    if (access(target, W_OK) != 0 && errno != ENOENT)
        return ldpc_file_refuse_writing(path, errno, error);
    /* Missing folders will be made, so it is the nearest existing one that must take new files. */
    char *folder = dirname(target);
    while (access(folder, F_OK) != 0 && strcmp(folder, ".") != 0)
        folder = dirname(folder);
    return access(folder, W_OK | X_OK) == 0 ? LDPC_OK
                                            : ldpc_file_refuse_writing(path, errno, error);
}

bool ldpc_file_make_folders(char *path)
{
    for (char *slash = path; (slash = strchr(slash + 1, '/'));) {
        *slash = '\0';
        const bool there = access(path, F_OK) == 0 || mkdir(path, 0777) == 0 || errno == EEXIST;
        *slash = '/';
        if (!there)
            return false;
    }
    return true;
}

/* Gives the draft the permissions of the file that it will replace, where the file system has any.
 * Leaves the cause of a failure in errno. */
static bool write_durably(const char *draft, const char *target, const void *bytes, size_t size)
{
    FILE *file = fopen(draft, "wbe");
    if (!file)
        return false;
    struct stat earlier;
    if (stat(target, &earlier) == 0)
        fchmod(fileno(file), earlier.st_mode & 0777);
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
    LDPC_TRY(find_target(target, path, error));
    char draft[PATH_MAX + 32];
    snprintf(draft, sizeof draft, "%s.%ld.part", target, (long)gettid());
    if (!ldpc_file_make_folders(target) || !write_durably(draft, target, bytes, size) ||
        rename(draft, target) != 0) {
        const int cause = errno;
        unlink(draft);
        return LDPC_FAIL(error, LDPC_FAILED, "cannot write %s: %s", path, strerror(cause));
    }
    sync_folder_of(target);
    return LDPC_OK;
}
