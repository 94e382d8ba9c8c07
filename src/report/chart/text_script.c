#include "report/chart/script.h"

static const char letters[LDPC_MAX_SERIES + 1] =
    "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";

static void add_panel(ldpc_text *script, const ldpc_figure *figure, const ldpc_panel *panel,
                      unsigned rows)
{
    enum { AXIS_ROWS = 5 };
    ldpc_script_panel(script, panel, (int)rows - AXIS_ROWS);
    ldpc_text_add(script, "set label 1 '%s' at character 1, graph 0.5\nplot NaN",
                  panel->kind == LDPC_PANEL_BER ? "BER" : "FER");
    if (panel->uncoded)
        ldpc_text_add(script, ", uncoded(x) with points pt '-'");
    for (size_t n = 1; n <= figure->series_count; n++)
        ldpc_text_add(script, ", $curve%zu using 1:(measured(column(rate))) with lines lt 0", n);
    for (size_t n = 1; n <= figure->series_count; n++)
        ldpc_text_add(script,
                      ", $curve%zu using 1:(measured(column(rate))) pt '%c'"
                      ", $curve%zu using 1:(bound(column(high))):('<%c') with labels",
                      n, letters[n - 1], n, letters[n - 1]);
    ldpc_text_add(script, "\n");
}

void ldpc_script_for_text(ldpc_text *script, const ldpc_figure *figure, unsigned columns,
                          unsigned rows)
{
    const unsigned panel_rows = rows / (unsigned)figure->panel_count;
    ldpc_text_add(script,
                  "set terminal dumb nofeed noenhanced size %u,%u\n"
                  "set lmargin 12; set rmargin 2; set tmargin 1; set bmargin 3\n"
                  "set tics nomirror scale 0\n"
                  "set format y '1e%%T'\n"
                  "set xlabel 'E%c/N0 (dB)'\n",
                  columns, panel_rows, figure->axis == LDPC_SWEPT_EBN0 ? 'b' : 's');
    ldpc_script_data(script, figure);
    for (size_t n = 1; n <= figure->limit_count; n++)
        ldpc_text_add(script, "set for [i=1:99] label 100*%zu + i ':' at limit%zu, graph i/100.0\n",
                      n, n);
    for (size_t i = 0; i < figure->panel_count; i++)
        add_panel(script, figure, &figure->panels[i], panel_rows);
}

void ldpc_script_text_legend(ldpc_text *text, const ldpc_figure *figure)
{
    for (size_t i = 0; i < figure->series_count; i++)
        ldpc_text_add(text, "  %c  %s\n", letters[i], figure->series[i].label.text);
    if (figure->has_bounds)
        ldpc_text_add(text, "  <  " LDPC_BOUND_LABEL "\n");
    if (figure->panels[0].uncoded)
        ldpc_text_add(text, "  -  " LDPC_UNCODED_LABEL "\n");
    if (figure->limit_count) {
        const ldpc_caption label = ldpc_figure_limits_label(figure);
        ldpc_text_add(text, "  :  %s\n", label.text);
    }
}
