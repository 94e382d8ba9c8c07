/* Settings inside the library. Each is declared once, as a row of setting_table.c. */
#ifndef LDPC_SIM_SETTINGS_H
#define LDPC_SIM_SETTINGS_H

#include "ldpcsim/settings.h"

#include <stdbool.h>
#include <stdint.h>

typedef enum {
    LDPC_SET_EBN0,
    LDPC_SET_ESN0,
    LDPC_SET_CHANNEL,
    LDPC_SET_MODULATION,
    LDPC_SET_SOURCE,
    LDPC_SET_COUNT,
    LDPC_SET_SEED,
    LDPC_SET_RULE,
    LDPC_SET_ALPHA,
    LDPC_SET_BETA,
    LDPC_SET_SCHEDULE,
    LDPC_SET_ITERATIONS,
    LDPC_SET_STOP,
    LDPC_SET_PRECISION,
    LDPC_SET_CLIP,
    LDPC_SET_FRAME_ERRORS,
    LDPC_SET_MAX_FRAMES,
    LDPC_SET_MAX_TIME,
    LDPC_SET_DEVICE,
    LDPC_SET_THREADS,
    LDPC_SET_ISA,
    LDPC_SET_BUNDLE,
    LDPC_SET_FORMAT,
    LDPC_SET_LIFT,
    LDPC_SET_TRANSPOSE,
    LDPC_SET_NO_TRANSPOSE,
    LDPC_SET_ROW_ORDER,
    LDPC_SET_PUNCTURE,
    LDPC_SET_SHORTEN,
    LDPC_SET_RV,
    LDPC_SET_BG,
    LDPC_SETTING_COUNT
} ldpc_setting_id;

/* The choices that have no enumeration in plan.h, engine.h or code.h. */
enum { LDPC_SOURCE_RANDOM, LDPC_SOURCE_ZERO };
enum { LDPC_COUNT_INFO, LDPC_COUNT_CODEWORD };
enum { LDPC_STOP_SYNDROME, LDPC_STOP_NONE };

typedef enum {
    LDPC_KIND_FLAG,
    LDPC_KIND_CHOICE,
    LDPC_KIND_WHOLE,
    LDPC_KIND_REAL,
    LDPC_KIND_DURATION,
    LDPC_KIND_POINTS,
    LDPC_KIND_TEXT
} ldpc_setting_kind;

/* What the result file does with a setting. */
typedef enum {
    LDPC_ROLE_IDENTIFIES, /* records it, and refuses to continue under another value */
    LDPC_ROLE_RECORDED,   /* records its latest value */
    LDPC_ROLE_UNRECORDED
} ldpc_setting_role;

typedef struct {
    ldpc_setting_info info;
    ldpc_setting_kind kind;
    ldpc_setting_role role;
    uint64_t least, most;       /* of a whole number */
    const char *const *choices; /* ended by NULL; or else `choice` lists them */
    const char *(*choice)(size_t index, const char **summary);
    /* Whether the other settings leave this one a use, and what that takes. NULL: always. */
    bool (*applies)(const ldpc_settings *settings);
    const char *needs;
} ldpc_setting;

extern const ldpc_setting ldpc_setting_table[LDPC_SETTING_COUNT];

typedef struct {
    bool given;     /* set by the caller, not by default */
    char *text;     /* in standard spelling; NULL without a value */
    uint64_t whole; /* a whole number, or the index of a choice; 0 without a value */
    double real;    /* a real number, or a duration in seconds; 0 without a value */
} ldpc_setting_value;

struct ldpc_settings {
    ldpc_setting_value of[LDPC_SETTING_COUNT];
};

/* The caller frees `value->text`. */
ldpc_status ldpc_setting_parse(ldpc_setting_id id, const char *text, ldpc_setting_value *value,
                               ldpc_error *error);

#endif
