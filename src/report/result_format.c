#include "report/result_format.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

static bool opens_formula(const char *at)
{
    if (*at != ',' && *at != ';')
        return false;
    const char next = at[1 + strspn(at + 1, " ")];
    return next && strchr("=+-@", next);
}

void ldpc_field_escape(ldpc_text *text, const char *value)
{
    for (; *value; value++) {
        const unsigned char byte = (unsigned char)*value;
        if (byte < ' ' || byte > '~' || byte == '\\' || byte == '"' || opens_formula(value))
            ldpc_text_add(text, "\\x%02x", byte);
        else
            ldpc_text_add(text, "%c", byte);
    }
}

void ldpc_field_unescape(char *value)
{
    const char *from = value;
    while (*from) {
        if (from[0] == '\\' && from[1] == 'x' && isxdigit((unsigned char)from[2]) &&
            isxdigit((unsigned char)from[3])) {
            *value++ = (char)strtol((char[]){from[2], from[3], '\0'}, NULL, 16);
            from += 4;
        } else {
            *value++ = *from++;
        }
    }
    *value = '\0';
}
