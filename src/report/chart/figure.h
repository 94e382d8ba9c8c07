/* What a chart of error rates shows, whatever it is drawn on. */
#ifndef LDPC_REPORT_CHART_FIGURE_H
#define LDPC_REPORT_CHART_FIGURE_H

#include "ldpcsim/chart.h"
#include "report/chart/caption.h"
#include "report/result.h"

enum { LDPC_MAX_SERIES = 52 }; /* in a terminal, each takes a letter */

/* The length of the arrow under an upper bound, as a share of its panel's height. */
#define LDPC_ARROW_SHARE 0.06

typedef enum { LDPC_PANEL_BER, LDPC_PANEL_FER, LDPC_PANEL_KINDS } ldpc_panel_kind;

typedef struct {
    double estimate, low, high; /* an estimate of 0 leaves only the upper bound */
} ldpc_plotted_rate;

typedef struct {
    double snr_db;
    ldpc_plotted_rate rates[LDPC_PANEL_KINDS];
} ldpc_plotted_point;

typedef struct {
    const char *path;
    ldpc_result result;
    ldpc_plotted_point *points; /* result.curve.count of them */
    ldpc_caption label;
} ldpc_series;

typedef struct {
    double snr_db;
    uint32_t info_bits, sent_bits; /* the rate, in lowest terms */
    size_t series;                 /* the first one of that rate */
} ldpc_plotted_limit;

typedef struct {
    ldpc_panel_kind kind;
    int bottom, top; /* powers of ten */
    bool uncoded;    /* uncoded BPSK passes through it */
} ldpc_panel;

typedef struct {
    ldpc_caption title; /* not yet wrapped to a page */
    ldpc_series series[LDPC_MAX_SERIES];
    size_t series_count;
    ldpc_plotted_limit limits[LDPC_MAX_SERIES]; /* Shannon's, one a rate, ascending */
    size_t limit_count;
    ldpc_panel panels[LDPC_PANEL_KINDS];
    size_t panel_count;
    ldpc_axis axis;
    double left_db, right_db, tick_db;
    bool has_bounds; /* some point has no errors */
} ldpc_figure;

/* `paths` must outlive the figure. */
ldpc_status ldpc_figure_read(ldpc_figure **figure, const char *const *paths, size_t count,
                             const ldpc_chart_options *options, ldpc_error *error);

void ldpc_figure_free(ldpc_figure *figure);

/* Titles the figure by what its results share, and labels each by what sets it apart. */
ldpc_status ldpc_figure_name(ldpc_figure *figure, ldpc_error *error);

/* The legend's entry for the limits: "Shannon limits, R = 1/2, 3/4". */
ldpc_caption ldpc_figure_limits_label(const ldpc_figure *figure);

/* Chooses the ranges of the axes and the panels. */
void ldpc_figure_fit_axes(ldpc_figure *figure);

#endif
