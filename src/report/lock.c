#include "report/lock.h"

#include "base/error.h"

#include <errno.h>
#include <fcntl.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

static ldpc_status refuse_writing(const char *path, int cause, ldpc_error *error)
{
    const bool out_of_room = cause == ENOSPC || cause == EDQUOT || cause == EIO;
    const ldpc_status status = out_of_room ? LDPC_FAILED : LDPC_BAD_INPUT;
    return LDPC_FAIL(error, status, "cannot write %s: %s", path, strerror(cause));
}

/* Renaming a new file into place would get round the old one's permissions. */
static ldpc_status check_writable(const char *path, ldpc_error *error)
{
    struct stat about;
    const bool exists = stat(path, &about) == 0;
    if (path[strlen(path) - 1] == '/' || (exists && !S_ISREG(about.st_mode)))
        return LDPC_FAIL(error, LDPC_BAD_INPUT, "cannot write %s: not a regular file", path);
    return exists && access(path, W_OK) != 0 ? refuse_writing(path, errno, error) : LDPC_OK;
}

/* Leaves the cause of a failure in errno. */
static int open_in_new_folders(char *path)
{
    for (char *slash = path; (slash = strchr(slash + 1, '/'));) {
        *slash = '\0';
        const bool there = access(path, F_OK) == 0 || mkdir(path, 0777) == 0 || errno == EEXIST;
        *slash = '/';
        if (!there)
            return -1;
    }
    return open(path, O_RDWR | O_CREAT | O_NOFOLLOW | O_CLOEXEC, 0666);
}

/* The last holder removes the file, perhaps between our opening and our locking it. */
static bool still_in_place(const ldpc_lock *lock)
{
    struct stat held, named;
    return fstat(lock->descriptor, &held) == 0 && stat(lock->path, &named) == 0 &&
           held.st_dev == named.st_dev && held.st_ino == named.st_ino;
}

ldpc_status ldpc_lock_take(ldpc_lock *lock, const char *result_path, ldpc_error *error)
{
    LDPC_TRY(check_writable(result_path, error));
    char resolved[PATH_MAX];
    const char *target = realpath(result_path, resolved) ? resolved : result_path;
    if (snprintf(lock->path, sizeof lock->path, "%s.ldpcsim-lock", target) >=
        (int)sizeof lock->path)
        return refuse_writing(result_path, ENAMETOOLONG, error);

    for (int attempt = 0; attempt < 3; attempt++) {
        lock->descriptor = open_in_new_folders(lock->path);
        if (lock->descriptor < 0)
            return refuse_writing(result_path, errno, error);
        /* Some clusters' file systems have no locks at all. Runs go ahead there. */
        const bool taken = flock(lock->descriptor, LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK;
        if (taken && still_in_place(lock))
            return LDPC_OK;
        close(lock->descriptor);
    }
    return LDPC_FAIL(error, LDPC_BAD_INPUT,
                     "%s is in use by another run; wait for it, or name another file with -o",
                     result_path);
}

void ldpc_lock_release(ldpc_lock *lock)
{
    unlink(lock->path);
    close(lock->descriptor);
}
