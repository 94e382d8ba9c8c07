/* What the commands that take --json share. The cJSON functions yield NULL when memory runs out,
 * and then accept it as the parent. */
#ifndef LDPC_CLI_JSON_H
#define LDPC_CLI_JSON_H

#include <cjson/cJSON.h>
#include <stdbool.h>

typedef struct {
    const char *key;
    double value; /* written as null unless it is finite */
} cli_number;

/* False if memory ran out. */
bool cli_json_add_numbers(cJSON *object, const cli_number *numbers, size_t count);

/* Prints `root` if it is `whole`, and frees it. Returns the exit status. */
int cli_json_finish(cJSON *root, bool whole);

#endif
