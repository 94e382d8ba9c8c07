#include "sim/points.h"

#include "base/error.h"
#include "sim/number.h"

#include <math.h>

/* Ranges are stepped in whole units. A count of units stays below 2^53, so dividing it by this
 * rounds once, as reading the decimal would. */
#define UNITS_PER_ONE 1e12

static ldpc_status refuse_form(ldpc_error *error)
{
    return LDPC_FAIL(error, LDPC_BAD_INPUT,
                     "expected start:step:stop, as 1:0.5:3, or a list, as 1,1.5,2");
}

static ldpc_status scan_units(const char **cursor, int64_t *units, ldpc_error *error)
{
    double value;
    const char *end = ldpc_scan_real(*cursor, &value);
    if (!end)
        return refuse_form(error);
    if (fabs(value) > LDPC_MAX_DB)
        return LDPC_FAIL(error, LDPC_BAD_INPUT, "values must lie between -%d and %d", LDPC_MAX_DB,
                         LDPC_MAX_DB);
    *units = llround(value * UNITS_PER_ONE);
    /* Allows for the last digits of a script's 0.30000000000000004. */
    if (fabs((double)*units / UNITS_PER_ONE - value) > 0.05 / UNITS_PER_ONE)
        return LDPC_FAIL(error, LDPC_BAD_INPUT, "values may have at most 12 decimals");
    *cursor = end;
    return LDPC_OK;
}

static ldpc_status add_point(ldpc_points *points, int64_t units, ldpc_error *error)
{
    const double value = (double)units / UNITS_PER_ONE;
    for (size_t i = 0; i < points->count; i++)
        if (points->values[i] == value)
            return LDPC_OK;
    if (points->count == LDPC_MAX_POINTS)
        return LDPC_FAIL(error, LDPC_BAD_INPUT, "more than %d points", LDPC_MAX_POINTS);
    points->values[points->count++] = value;
    return LDPC_OK;
}

static ldpc_status scan_item(ldpc_points *points, const char **cursor, ldpc_error *error)
{
    int64_t start, step, stop;
    LDPC_TRY(scan_units(cursor, &start, error));
    if (**cursor != ':')
        return add_point(points, start, error);
    ++*cursor;
    LDPC_TRY(scan_units(cursor, &step, error));
    if (*(*cursor)++ != ':')
        return refuse_form(error);
    LDPC_TRY(scan_units(cursor, &stop, error));
    if (step == 0 || (stop != start && (stop > start) != (step > 0)))
        return LDPC_FAIL(error, LDPC_BAD_INPUT,
                         "the step never leads from start to stop; the form is start:step:stop");
    for (int64_t i = 0; i <= (stop - start) / step; i++)
        LDPC_TRY(add_point(points, start + i * step, error));
    return LDPC_OK;
}

ldpc_status ldpc_points_parse(ldpc_points *points, const char *text, ldpc_error *error)
{
    points->count = 0;
    for (;; text++) {
        LDPC_TRY(scan_item(points, &text, error));
        if (*text != ',')
            return *text ? refuse_form(error) : LDPC_OK;
    }
}
