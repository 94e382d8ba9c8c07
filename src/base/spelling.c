#include "ldpcsim/spelling.h"

#include <ctype.h>
#include <stdint.h>
#include <string.h>

enum { LONGEST_WORD = 64 };

static size_t least(size_t a, size_t b)
{
    return a < b ? a : b;
}

/* Levenshtein's distance, without regard to case, a row of the table at a time. */
static size_t edits_between(const char *typed, const char *name)
{
    const size_t length = strnlen(name, LONGEST_WORD);
    size_t row[LONGEST_WORD + 1];
    for (size_t j = 0; j <= length; j++)
        row[j] = j;
    for (size_t i = 0; i < LONGEST_WORD && typed[i]; i++) {
        size_t diagonal = row[0]++;
        for (size_t j = 1; j <= length; j++) {
            const size_t differs =
                tolower((unsigned char)typed[i]) != tolower((unsigned char)name[j - 1]);
            const size_t best = least(diagonal + differs, least(row[j], row[j - 1]) + 1);
            diagonal = row[j];
            row[j] = best;
        }
    }
    return row[length];
}

size_t ldpc_spelling_distance(const char *typed, const char *name)
{
    if (!typed || !name)
        return SIZE_MAX;
    /* A piece of a name, as "iter" or "errors", is a better clue than any slip of the finger. */
    const char *piece = strlen(typed) >= 2 ? strcasestr(name, typed) : NULL;
    if (piece)
        return piece != name;
    return 1 + edits_between(typed, name);
}
