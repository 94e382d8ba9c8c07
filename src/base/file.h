/* Whole files. */
#ifndef LDPC_BASE_FILE_H
#define LDPC_BASE_FILE_H

#include "ldpcsim/status.h"

#include <stddef.h>

/* Reads a regular file of at most `limit` bytes. The caller frees `*bytes`, which is followed by a
 * NUL that `*size` does not count. */
ldpc_status ldpc_file_read(const char *path, size_t limit, char **bytes, size_t *size,
                           ldpc_error *error);

/* Replaces a file atomically and durably: after a crash it is the old file or the new one, whole.
 * Missing folders are made, and a symbolic link is followed. */
ldpc_status ldpc_file_replace(const char *path, const void *bytes, size_t size, ldpc_error *error);

#endif
