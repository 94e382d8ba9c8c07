/* The title and the legend's words, from the results' settings. */
#include "base/error.h"
#include "report/chart/figure.h"
#include "sim/settings.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

/* Settings that are named even at their defaults. The others read "name value". */
static const struct {
    const char *before, *after;
} wordings[LDPC_SETTING_COUNT] = {
    [LDPC_SET_CHANNEL] = {"", ""},
    [LDPC_SET_MODULATION] = {"", ""},
    [LDPC_SET_RULE] = {"", ""},
    [LDPC_SET_ALPHA] = {"\u03b1 = ", ""},
    [LDPC_SET_BETA] = {"\u03b2 = ", ""},
    [LDPC_SET_SCHEDULE] = {"", ""},
    [LDPC_SET_ITERATIONS] = {"", " iterations"},
};

/* What a label spells out. Each is tried only while labels are still alike. */
typedef enum { BY_EXPERIMENT, BY_CODE_OPTIONS, BY_FILE_NAME, BY_PATH } label_detail;

static const char *value_of(const ldpc_series *series, const char *key)
{
    const char *value = ldpc_result_field(&series->result, key);
    return value ? value : "";
}

static bool differs(const ldpc_figure *figure, const char *key)
{
    for (size_t i = 1; i < figure->series_count; i++)
        if (strcmp(value_of(&figure->series[i], key), value_of(&figure->series[0], key)) != 0)
            return true;
    return false;
}

static bool code_differs(const ldpc_figure *figure)
{
    const ldpc_curve *first = &figure->series[0].result.curve;
    for (size_t i = 1; i < figure->series_count; i++) {
        const ldpc_curve *curve = &figure->series[i].result.curve;
        if (curve->sent_bits != first->sent_bits || curve->info_bits != first->info_bits)
            return true;
    }
    return differs(figure, "fingerprint");
}

/* A lone result's decoder goes in the legend, which would otherwise be empty. */
static bool goes_in_legend(const ldpc_figure *figure, const ldpc_setting_info *setting)
{
    return figure->series_count == 1 ? setting->group == LDPC_GROUP_DECODER
                                     : differs(figure, setting->name);
}

static bool goes_without_saying(const ldpc_figure *figure, size_t id)
{
    const ldpc_setting_info *setting = &ldpc_setting_table[id].info;
    return !wordings[id].before && !differs(figure, setting->name) && setting->preset &&
           strcmp(value_of(&figure->series[0], setting->name), setting->preset) == 0;
}

static const char *comma(const ldpc_text *text)
{
    return text->size ? ", " : "";
}

static void add_code(ldpc_text *text, const ldpc_series *series)
{
    const ldpc_curve *curve = &series->result.curve;
    ldpc_text_add(text, "%s (%u, %u)", ldpc_code_short_name(value_of(series, "code")),
                  curve->sent_bits, curve->info_bits);
}

static void add_setting(ldpc_text *text, const ldpc_series *series, size_t id)
{
    enum { LONGEST_ACRONYM = 6 };
    const char *name = ldpc_setting_table[id].info.name, *value = value_of(series, name);
    if (!*value)
        return;
    if (!wordings[id].before) {
        ldpc_text_add(text, "%s%s %s", comma(text), name, value);
        return;
    }
    const bool acronym =
        ldpc_setting_table[id].kind == LDPC_KIND_CHOICE && strlen(value) <= LONGEST_ACRONYM;
    ldpc_text_add(text, "%s%s", comma(text), wordings[id].before);
    for (; *value; value++)
        ldpc_text_add(text, "%c", acronym ? toupper((unsigned char)*value) : *value);
    ldpc_text_add(text, "%s", wordings[id].after);
}

/* Frees the text. */
static ldpc_status finish(ldpc_caption *caption, ldpc_text *text, ldpc_error *error)
{
    const ldpc_status status = ldpc_text_check(text, error);
    *caption = ldpc_caption_of(text->bytes ? text->bytes : "", 0);
    ldpc_text_free(text);
    return status;
}

static ldpc_status write_title(ldpc_figure *figure, ldpc_error *error)
{
    ldpc_text text = {0};
    if (!code_differs(figure))
        add_code(&text, &figure->series[0]);
    for (size_t id = 0; id < LDPC_SETTING_COUNT; id++) {
        const ldpc_setting *setting = &ldpc_setting_table[id];
        if (setting->role == LDPC_ROLE_IDENTIFIES && !goes_in_legend(figure, &setting->info) &&
            !goes_without_saying(figure, id))
            add_setting(&text, &figure->series[0], id);
    }
    return finish(&figure->title, &text, error);
}

/* Whether another result has the same code, but sends other bits of it or reorders its rows. */
static bool has_variant(const ldpc_figure *figure, const ldpc_series *series)
{
    for (const ldpc_series *other = figure->series; other < figure->series + figure->series_count;
         other++)
        if (strcmp(value_of(other, "code"), value_of(series, "code")) == 0 &&
            strcmp(value_of(other, "ordered_hash"), value_of(series, "ordered_hash")) != 0)
            return true;
    return false;
}

static ldpc_status write_label(const ldpc_figure *figure, ldpc_series *series, label_detail detail,
                               ldpc_error *error)
{
    ldpc_text text = {0};
    if (code_differs(figure))
        add_code(&text, series);
    const bool with_code_options = detail >= BY_CODE_OPTIONS || has_variant(figure, series);
    for (size_t id = 0; id < LDPC_SETTING_COUNT; id++) {
        const ldpc_setting *setting = &ldpc_setting_table[id];
        const bool wanted = setting->role == LDPC_ROLE_IDENTIFIES ||
                            (with_code_options && setting->info.group == LDPC_GROUP_CODE);
        if (wanted && goes_in_legend(figure, &setting->info) && !goes_without_saying(figure, id))
            add_setting(&text, series, id);
    }
    if (detail >= BY_FILE_NAME)
        ldpc_text_add(&text, "%s%s", comma(&text),
                      detail == BY_PATH ? series->path : basename(series->path));
    return finish(&series->label, &text, error);
}

static bool is_ambiguous(const ldpc_figure *figure, size_t index)
{
    const char *label = figure->series[index].label.text;
    for (size_t i = 0; i < figure->series_count; i++)
        if (i != index && strcmp(figure->series[i].label.text, label) == 0)
            return true;
    return !*label;
}

ldpc_status ldpc_figure_name(ldpc_figure *figure, ldpc_error *error)
{
    for (label_detail detail = BY_EXPERIMENT; detail <= BY_PATH; detail++) {
        bool ambiguous[LDPC_MAX_SERIES] = {0};
        for (size_t i = 0; i < figure->series_count; i++)
            ambiguous[i] = is_ambiguous(figure, i);
        for (size_t i = 0; i < figure->series_count; i++)
            if (ambiguous[i])
                LDPC_TRY(write_label(figure, &figure->series[i], detail, error));
    }
    return write_title(figure, error);
}

/* A small fraction, or else a decimal. */
static ldpc_numeral rate_of(const ldpc_plotted_limit *limit)
{
    ldpc_numeral rate = ldpc_numeral_rounded((double)limit->info_bits / limit->sent_bits, 3);
    if (limit->sent_bits <= 20)
        snprintf(rate.text, sizeof rate.text, "%u/%u", limit->info_bits, limit->sent_bits);
    return rate;
}

ldpc_caption ldpc_figure_limits_label(const ldpc_figure *figure)
{
    enum { MOST_LISTED = 4 };
    const size_t count = figure->limit_count;
    char label[LDPC_CAPTION_BYTES] = "";
    char *end = label;
    for (size_t i = 0; i < count; i++) {
        if (count > MOST_LISTED && i > 0 && i + 1 < count)
            continue;
        const char *first = count == 1 ? "Shannon limit, R = " : "Shannon limits, R = ";
        const ldpc_numeral rate = rate_of(&figure->limits[i]);
        end = stpcpy(stpcpy(end, i == 0 ? first : count > MOST_LISTED ? " to " : ", "), rate.text);
    }
    return ldpc_caption_of(label, 0);
}
