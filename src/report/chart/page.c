#include "report/chart/page.h"

#include "base/error.h"
#include "base/file.h"
#include "ldpcsim/chart.h"
#include "report/chart/gnuplot.h"

#include <limits.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>

#define CHARACTER_PT 5.4 /* on average, in DejaVu Sans */

#define SCRIPT_EXTENSION ".gp"
#define SCRIPT_MARK "# Written by ldpcsim"

typedef struct {
    const char *extension;
    const char *signature; /* how its files start */
    const char *terminal;  /* scaled so that a script looks the same in every format */
} chart_format;

static const chart_format formats[] = {
    {".png", "\x89PNG",
     "set terminal pngcairo size 4*width,4*height font font fontscale 3 linewidth 2.8 "
     "dashlength 2.8\nset pointsize 2.4"},
    {".svg", "<?xml",
     "set terminal svg size width,height dynamic font font linewidth 0.7 dashlength 1.2 "
     "background 'white'\nset pointsize 0.55"},
    {".pdf", "%PDF",
     "set terminal pdfcairo size width/72,height/72 font font fontscale 0.75 linewidth 1.4 "
     "dashlength 1.5\nset pointsize 0.6"},
};

static const chart_format *format_of(const char *path)
{
    const char *extension = strrchr(path, '.');
    for (size_t i = 0; extension && i < sizeof formats / sizeof *formats; i++)
        if (strcasecmp(extension, formats[i].extension) == 0)
            return &formats[i];
    return NULL;
}

typedef struct {
    char text[PATH_MAX + sizeof SCRIPT_EXTENSION];
} script_path;

static script_path script_path_of(const char *chart_path)
{
    script_path path;
    snprintf(path.text, sizeof path.text, "%s" SCRIPT_EXTENSION, chart_path);
    return path;
}

/* Passes a path that is free, or holds an empty file or one that starts as we would start it. */
static ldpc_status check_replaceable(const char *path, const char *start, const char *kind,
                                     ldpc_error *error)
{
    LDPC_TRY(ldpc_file_check_writable(path, error));
    struct stat about;
    if (stat(path, &about) != 0 || about.st_size == 0 || ldpc_file_begins(path, start))
        return LDPC_OK;
    return LDPC_FAIL(error, LDPC_BAD_INPUT,
                     "%s exists and is not %s, so it is kept: give the chart another name", path,
                     kind);
}

ldpc_status ldpc_chart_check_path(const char *chart_path, ldpc_error *error)
{
    if (!chart_path || strlen(chart_path) >= PATH_MAX)
        return LDPC_FAIL(error, LDPC_BAD_INPUT, "the chart's name is missing or too long");
    const chart_format *format = format_of(chart_path);
    if (!format)
        return LDPC_FAIL(error, LDPC_BAD_INPUT, "%s: a chart's name must end in .png, .svg or .pdf",
                         chart_path);
    LDPC_TRY(check_replaceable(chart_path, format->signature, "a chart", error));
    const script_path script = script_path_of(chart_path);
    return check_replaceable(script.text, SCRIPT_MARK, "a script of ldpcsim's", error);
}

/* The script never holds the chart's path. Read from standard input, as we run it, it draws to
 * standard output. The "./" keeps gnuplot from taking a leading "|" for a command. */
static const char preamble[] =
    SCRIPT_MARK ", which replaces this file whenever it draws the chart: edit a copy.\n"
                "# `gnuplot NAME.gp` draws the file NAME. Lengths are in points, 72 to the inch.\n"
                "if (exists('ARG0') && strlen(ARG0) > 3) {\n"
                "    set output (ARG0[1:1] eq '/' ? '' : './') . ARG0[1:strlen(ARG0) - 3]\n"
                "}\n"
                "set encoding utf8\n"
                "font = 'Helvetica,9'\n";

void ldpc_page_begin(ldpc_text *script, const ldpc_page *page, const ldpc_caption *title)
{
    ldpc_text_add(script, "%swidth = %u.0\nheight = %u.0\n%s\n\n", preamble, page->width_pt,
                  page->height_pt, format_of(page->path)->terminal);
    ldpc_text_add(script, "set label 1 ");
    ldpc_caption_quote(script, title);
    ldpc_text_add(script, " noenhanced center at screen 0.5, 1 - %d/height\n",
                  LDPC_MARGIN_PT + LDPC_LINE_PT / 2);
}

ldpc_caption ldpc_page_title(const char *text, unsigned width_pt)
{
    return ldpc_caption_of(text, (unsigned)(width_pt / CHARACTER_PT));
}

unsigned ldpc_page_width_pt(const ldpc_caption *caption)
{
    return (unsigned)(caption->columns * CHARACTER_PT);
}

unsigned ldpc_page_top_pt(const ldpc_caption *title)
{
    return 2 * LDPC_MARGIN_PT + title->lines * LDPC_LINE_PT +
           (title->lines ? LDPC_MARGIN_PT / 2 : 0);
}

void ldpc_page_frame(ldpc_text *script, const ldpc_frame *frame)
{
    ldpc_text_add(script,
                  "set lmargin at screen %u/width; set rmargin at screen %u/width\n"
                  "set bmargin at screen %u/height; set tmargin at screen %u/height\n",
                  frame->left_pt, frame->left_pt + frame->width_pt, frame->bottom_pt,
                  frame->bottom_pt + frame->height_pt);
    ldpc_text_add(script, "set label 2 '%s' center at graph 0.5, screen %u/height\n",
                  frame->x_label, frame->bottom_pt - LDPC_X_AXIS_PT + LDPC_LINE_PT);
    ldpc_text_add(script, "set label 3 '%s' center rotate at screen %u/width, graph 0.5\n",
                  frame->y_label, frame->left_pt - frame->y_axis_pt + LDPC_LINE_PT * 3 / 4);
}

double ldpc_page_tick_step(double step)
{
    const double power = pow(10, floor(log10(step))), digit = step / power;
    return power * (digit <= 1 ? 1 : digit <= 2 ? 2 : digit <= 5 ? 5 : 10);
}

static ldpc_status draw(const ldpc_text *script, const char *path, ldpc_error *error)
{
    char *chart;
    size_t size;
    LDPC_TRY(ldpc_gnuplot_run(script, &chart, &size, error));
    const char *signature = format_of(path)->signature;
    ldpc_status status;
    if (strncmp(chart, signature, strlen(signature)) == 0)
        status = ldpc_file_replace(path, chart, size, error);
    else
        status = LDPC_FAIL(error, LDPC_FAILED, "gnuplot's output is no chart");
    free(chart);
    return status;
}

ldpc_status ldpc_page_save(const ldpc_text *script, const char *path, ldpc_error *error)
{
    LDPC_TRY(ldpc_text_check(script, error));
    const script_path saved = script_path_of(path);
    LDPC_TRY(ldpc_file_replace(saved.text, script->bytes, script->size, error));
    const ldpc_status status = draw(script, path, error);
    if (status != LDPC_OK && error)
        ldpc_error_set(error, status, "%s; the chart's script is saved as %s", error->message,
                       saved.text);
    return status;
}
