#include "report/chart/figure.h"

#include "base/error.h"
#include "sim/limits.h"

#include <limits.h>
#include <math.h>
#include <stdlib.h>

static ldpc_status check_request(const char *const *paths, size_t count,
                                 const ldpc_chart_options *options, ldpc_error *error)
{
    if (!paths || count == 0 || count > LDPC_MAX_SERIES)
        return LDPC_FAIL(error, LDPC_BAD_INPUT, "a chart takes from 1 to %d results, not %zu",
                         LDPC_MAX_SERIES, paths ? count : 0);
    for (size_t i = 0; i < count; i++)
        if (!paths[i])
            return LDPC_FAIL(error, LDPC_BAD_INPUT, "result %zu has no path", i + 1);
    if (options->label_count > (options->labels ? count : 0))
        return LDPC_FAIL(error, LDPC_BAD_INPUT, "there are more labels (%zu) than results (%zu)",
                         options->label_count, count);
    if ((unsigned)options->rates > LDPC_CHART_BER || (unsigned)options->axis > LDPC_CHART_ESN0)
        return LDPC_FAIL(error, LDPC_BAD_INPUT, "a chart's rates or axis are out of range");
    return LDPC_OK;
}

static ldpc_axis choose_axis(const ldpc_figure *figure, ldpc_chart_axis asked)
{
    if (asked != LDPC_CHART_AS_SWEPT)
        return asked == LDPC_CHART_ESN0 ? LDPC_SWEPT_ESN0 : LDPC_SWEPT_EBN0;
    for (size_t i = 0; i < figure->series_count; i++)
        if (figure->series[i].result.curve.axis == LDPC_SWEPT_EBN0)
            return LDPC_SWEPT_EBN0;
    return LDPC_SWEPT_ESN0;
}

static ldpc_status place_points(ldpc_figure *figure, ldpc_series *series, ldpc_error *error)
{
    const ldpc_curve *curve = &series->result.curve;
    if (curve->count == 0)
        return LDPC_FAIL(error, LDPC_BAD_INPUT, "%s: there is no point to draw yet", series->path);
    series->points = calloc(curve->count, sizeof *series->points);
    if (!series->points)
        return LDPC_FAIL_MEMORY(error);
    for (size_t i = 0; i < curve->count; i++) {
        const ldpc_point_summary point = ldpc_curve_summarise(curve, &curve->points[i]);
        series->points[i] =
            (ldpc_plotted_point){figure->axis == LDPC_SWEPT_EBN0 ? point.ebn0_db : point.esn0_db,
                                 {[LDPC_PANEL_BER] = {point.ber, point.ber_lo, point.ber_hi},
                                  [LDPC_PANEL_FER] = {point.fer, point.fer_lo, point.fer_hi}}};
        figure->has_bounds |= point.frame_errors == 0;
    }
    return LDPC_OK;
}

static uint32_t common_divisor(uint32_t a, uint32_t b)
{
    while (b) {
        const uint32_t rest = a % b;
        a = b;
        b = rest;
    }
    return a;
}

static void add_limit(ldpc_figure *figure, size_t series)
{
    const ldpc_curve *curve = &figure->series[series].result.curve;
    const double rate = ldpc_curve_rate(curve);
    const double snr_db =
        ldpc_shannon_limit_ebn0_db(rate) + (figure->axis == LDPC_SWEPT_ESN0 ? 10 * log10(rate) : 0);
    if (!isfinite(snr_db))
        return;
    for (size_t i = 0; i < figure->limit_count; i++)
        if (figure->limits[i].snr_db == snr_db)
            return;
    size_t at = figure->limit_count++;
    for (; at > 0 && figure->limits[at - 1].snr_db > snr_db; at--)
        figure->limits[at] = figure->limits[at - 1];
    const uint32_t divisor = common_divisor(curve->info_bits, curve->sent_bits);
    figure->limits[at] = (ldpc_plotted_limit){snr_db, curve->info_bits / divisor,
                                              curve->sent_bits / divisor, series};
}

static ldpc_status fill(ldpc_figure *figure, const char *const *paths,
                        const ldpc_chart_options *options, ldpc_error *error)
{
    for (size_t i = 0; i < figure->series_count; i++) {
        figure->series[i].path = paths[i];
        LDPC_TRY(ldpc_result_read(&figure->series[i].result, paths[i], error));
    }
    figure->axis = choose_axis(figure, options->axis);
    for (size_t i = 0; i < figure->series_count; i++) {
        LDPC_TRY(place_points(figure, &figure->series[i], error));
        add_limit(figure, i);
    }
    if (options->rates != LDPC_CHART_FER)
        figure->panels[figure->panel_count++].kind = LDPC_PANEL_BER;
    if (options->rates != LDPC_CHART_BER)
        figure->panels[figure->panel_count++].kind = LDPC_PANEL_FER;
    ldpc_figure_fit_axes(figure);

    LDPC_TRY(ldpc_figure_name(figure, error));
    if (options->title)
        figure->title = ldpc_caption_of(options->title, UINT_MAX);
    for (size_t i = 0; i < options->label_count; i++)
        if (options->labels[i] && options->labels[i][0])
            figure->series[i].label = ldpc_caption_of(options->labels[i], 0);
    return LDPC_OK;
}

ldpc_status ldpc_figure_read(ldpc_figure **figure, const char *const *paths, size_t count,
                             const ldpc_chart_options *options, ldpc_error *error)
{
    LDPC_TRY(check_request(paths, count, options, error));
    ldpc_figure *made = calloc(1, sizeof *made);
    if (!made)
        return LDPC_FAIL_MEMORY(error);
    made->series_count = count;
    const ldpc_status status = fill(made, paths, options, error);
    if (status == LDPC_OK)
        *figure = made;
    else
        ldpc_figure_free(made);
    return status;
}

void ldpc_figure_free(ldpc_figure *figure)
{
    for (size_t i = 0; i < figure->series_count; i++) {
        ldpc_result_free(&figure->series[i].result);
        free(figure->series[i].points);
    }
    free(figure);
}
