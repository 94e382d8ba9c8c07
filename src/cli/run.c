#include "cli.h"
#include "interrupt.h"
#include "progress.h"

#include <limits.h>
#include <signal.h>
#include <string.h>

typedef struct {
    char result[PATH_MAX];
    char chart[PATH_MAX]; /* empty: no chart */
} output_paths;

static int length_without_csv(const char *path)
{
    const char *dot = strrchr(path, '.');
    return (int)(dot && strcasecmp(dot, ".csv") == 0 ? (size_t)(dot - path) : strlen(path));
}

static int choose_paths(output_paths *paths, const cli_arguments *arguments, const char *name)
{
    const char *result = cli_value(arguments, "output"), *chart = cli_value(arguments, "plot");
    if ((result && strlen(result) > PATH_MAX - 64) || (chart && strlen(chart) > PATH_MAX - 64))
        return cli_refuse("a file's name is too long");
    if (result && strcmp(result, "-") == 0)
        return cli_refuse("-o needs a file, to save the run in as it goes");
    if (chart && cli_value(arguments, "no-plot"))
        return cli_refuse("--no-plot contradicts --plot: give one of them");

    snprintf(paths->result, PATH_MAX, result ? "%s" : "results/%s.csv", result ? result : name);
    if (cli_value(arguments, "no-plot"))
        return CLI_DONE;
    if (!chart && result)
        snprintf(paths->chart, PATH_MAX, "%.*s.png", length_without_csv(result), result);
    else
        snprintf(paths->chart, PATH_MAX, chart ? "%s" : "plots/%s.png", chart ? chart : name);
    return CLI_DONE;
}

static int check_chart(const output_paths *paths)
{
    char script[PATH_MAX + 4];
    snprintf(script, sizeof script, "%s.gp", paths->chart);
    if (strcmp(paths->result, paths->chart) == 0 || strcmp(paths->result, script) == 0)
        return cli_refuse("the chart would replace the result, %s", paths->result);
    ldpc_error error;
    return ldpc_chart_check_path(paths->chart, &error) == LDPC_OK ? CLI_DONE : cli_fail(&error);
}

static bool show_progress(void *display, const ldpc_progress *progress)
{
    cli_display_show(display, progress);
    return !cli_interrupted();
}

static int draw_chart(const output_paths *paths)
{
    ldpc_error error;
    const char *result = paths->result;
    const ldpc_status status = ldpc_chart_results(&result, 1, paths->chart, NULL, &error);
    if (status == LDPC_OK) {
        fprintf(stderr, "chart:  %s\n", paths->chart);
        return CLI_DONE;
    }
    const int failure = cli_fail(&error);
    if (cli_interrupted())
        return CLI_INTERRUPTED;
    return status == LDPC_UNAVAILABLE ? CLI_DONE : failure;
}

static int simulate(const cli_arguments *arguments, const ldpc_code *code)
{
    ldpc_error error;
    ldpc_run_name name;
    if (ldpc_run_default_name(&name, code, arguments->settings, &error) != LDPC_OK)
        return cli_fail(&error);
    output_paths paths = {0};
    int status = choose_paths(&paths, arguments, name.text);
    if (status == CLI_DONE && paths.chart[0])
        status = check_chart(&paths);
    if (status != CLI_DONE)
        return status;

    cli_display display = cli_display_open(ldpc_settings_get(arguments->settings, "esn0"),
                                           cli_value(arguments, "quiet"));
    const ldpc_run_options options = {paths.result, cli_value(arguments, "overwrite"),
                                      show_progress, &display};
    const ldpc_status ran = ldpc_run(code, arguments->settings, &options, &cli_notices, &error);
    cli_display_clear(&display);
    if (ran != LDPC_OK)
        return cli_fail(&error);
    fprintf(stderr, "result: %s\n", paths.result);
    return paths.chart[0] ? draw_chart(&paths) : CLI_DONE;
}

static int run(const cli_arguments *arguments)
{
    cli_catch_interrupts();
    /* A closed pipe or a quota becomes a failed write, to be reported once the work is safe. */
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
    ldpc_code *code;
    ldpc_error error;
    if (ldpc_code_open(&code, arguments->operands[0], arguments->settings, &cli_notices, &error) !=
        LDPC_OK)
        return cli_fail(&error);
    const int status = simulate(arguments, code);
    ldpc_code_free(code);
    return status;
}

const cli_command cli_run = {
    .name = "run",
    .usage = "CODE [options]",
    .summary = "simulate a code's error rates, and save and chart them",
    .details = "CODE is a matrix file, or a name that `ldpcsim codes` lists. The same command\n"
               "continues its result file, so Ctrl-C loses nothing.\n\n"
               "  ldpcsim run wimax:576:1/2 --rule nms --ebn0 1:0.5:3\n",
    .min_operands = 1,
    .max_operands = 1,
    .setting_groups = LDPC_GROUP_ALL,
    .options = {{"output", 'o', "FILE", "the result file; under results/ if left out"},
                {"overwrite", 0, NULL, "replace the result file instead of continuing it"},
                {"plot", 0, "FILE",
                 "the chart: .png, .svg or .pdf; beside -o's file, or under plots/, if left out"},
                {"no-plot", 0, NULL, "draw no chart"},
                {"quiet", 'q', NULL, "show no progress"}},
    .run = run,
};
