/* Ranges that hold every point, bar, arrow and limit, and end on round numbers. */
#include "report/chart/figure.h"
#include "report/chart/page.h"
#include "sim/limits.h"

#include <math.h>

enum { MAX_SNR_TICKS = 7, MIN_DECADES = 2 };

#define MIN_SPAN_DB 0.5

static void fit_snr(ldpc_figure *figure)
{
    double least = INFINITY, most = -INFINITY;
    for (size_t i = 0; i < figure->series_count; i++) {
        const ldpc_series *series = &figure->series[i];
        least = fmin(least, series->points[0].snr_db);
        most = fmax(most, series->points[series->result.curve.count - 1].snr_db);
    }
    for (size_t i = 0; i < figure->limit_count; i++) {
        least = fmin(least, figure->limits[i].snr_db);
        most = fmax(most, figure->limits[i].snr_db);
    }
    const double span = most - least;
    const double margin = fmax(0.02 * span, (MIN_SPAN_DB - span) / 2); /* off the frame */
    figure->tick_db = ldpc_page_tick_step((span + 2 * margin) / MAX_SNR_TICKS);
    const double half_tick = figure->tick_db / 2;
    figure->left_db = half_tick * floor((least - margin) / half_tick);
    figure->right_db = half_tick * ceil((most + margin) / half_tick);
}

static void fit_panel(const ldpc_figure *figure, ldpc_panel *panel)
{
    double least = 1, most = 0, least_bound = INFINITY;
    for (size_t i = 0; i < figure->series_count; i++)
        for (size_t p = 0; p < figure->series[i].result.curve.count; p++) {
            const ldpc_plotted_rate *rate = &figure->series[i].points[p].rates[panel->kind];
            most = fmax(most, rate->high);
            if (rate->estimate > 0)
                least = fmin(least, rate->low > 0 ? rate->low : rate->estimate);
            else
                least_bound = fmin(least_bound, rate->high);
        }
    /* On either axis uncoded BPSK has rate 1. */
    const double uncoded =
        panel->kind == LDPC_PANEL_BER ? ldpc_uncoded_bpsk_ber(figure->left_db) : 0;
    panel->top = (int)ceil(log10(fmax(most, uncoded)));
    const double bound_decade = log10(fmin(least_bound, 1));
    const double arrow_tip = bound_decade - 2 * LDPC_ARROW_SHARE * (panel->top - bound_decade + 1);
    panel->bottom = (int)floor(fmin(fmin(log10(least), arrow_tip), panel->top - MIN_DECADES));
    panel->uncoded = uncoded > pow(10, panel->bottom);
}

void ldpc_figure_fit_axes(ldpc_figure *figure)
{
    fit_snr(figure);
    for (size_t i = 0; i < figure->panel_count; i++)
        fit_panel(figure, &figure->panels[i]);
}
