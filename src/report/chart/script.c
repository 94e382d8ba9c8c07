#include "report/chart/script.h"

enum { DIGITS = 6 };

static void add_number(ldpc_text *script, const char *before, double value)
{
    const ldpc_numeral numeral = ldpc_numeral_rounded(value, DIGITS);
    ldpc_text_add(script, "%s%s", before, numeral.text);
}

static void add_series(ldpc_text *script, const ldpc_series *series, size_t number)
{
    ldpc_text_add(script, "$curve%zu << END\n# snr_db ber ber_lo ber_hi fer fer_lo fer_hi\n",
                  number);
    for (size_t i = 0; i < series->result.curve.count; i++) {
        const ldpc_plotted_point *point = &series->points[i];
        add_number(script, "", point->snr_db);
        for (int kind = 0; kind < LDPC_PANEL_KINDS; kind++) {
            add_number(script, " ", point->rates[kind].estimate);
            add_number(script, " ", point->rates[kind].low);
            add_number(script, " ", point->rates[kind].high);
        }
        ldpc_text_add(script, "\n");
    }
    ldpc_text_add(script, "END\n");
}

void ldpc_script_data(ldpc_text *script, const ldpc_figure *figure)
{
    for (size_t i = 0; i < figure->series_count; i++)
        add_series(script, &figure->series[i], i + 1);
    for (size_t i = 0; i < figure->limit_count; i++) {
        ldpc_text_add(script, "limit%zu", i + 1);
        add_number(script, " = ", figure->limits[i].snr_db);
        ldpc_text_add(script, " # Shannon's, at rate %u/%u\n", figure->limits[i].info_bits,
                      figure->limits[i].sent_bits);
    }
    ldpc_text_add(script, "uncoded(snr_db) = erfc(10**(snr_db/20.0))/2\n"
                          "measured(y) = column(rate) > 0 ? y : NaN\n"
                          "bound(y) = column(rate) > 0 ? NaN : y\n\n");
    add_number(script, "set xrange [", figure->left_db);
    add_number(script, ":", figure->right_db);
    add_number(script, "]\nset xtics ", figure->tick_db);
    ldpc_text_add(script, "\nset logscale y\nunset key\n");
}

void ldpc_script_panel(ldpc_text *script, const ldpc_panel *panel, int max_ticks)
{
    const int column = 2 + 3 * (int)panel->kind;
    const int decades_a_tick = (panel->top - panel->bottom + max_ticks - 1) / max_ticks;
    ldpc_text_add(script, "rate = %d; low = %d; high = %d\n", column, column + 1, column + 2);
    ldpc_text_add(script, "bottom = 1e%d; top = 1e%d\nset yrange [bottom:top]\nset ytics 1e%d\n",
                  panel->bottom, panel->top, decades_a_tick);
}
