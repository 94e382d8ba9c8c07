/* For answering a mistyped name with the nearest valid one. */
#ifndef LDPCSIM_SPELLING_H
#define LDPCSIM_SPELLING_H

#include "ldpcsim/status.h"

#include <stddef.h>

/* How unlike `name` the word that a user typed is. The least is the one to suggest. */
LDPC_API size_t ldpc_spelling_distance(const char *typed, const char *name);

#endif
