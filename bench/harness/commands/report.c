#include "bench/harness/base/interrupts.h"
#include "bench/harness/base/options.h"
#include "bench/harness/commands/commands.h"
#include "bench/harness/report/charts.h"
#include "bench/harness/report/document.h"
#include "bench/harness/results/formats.h"

static const Option options[] = {
    {"out", "DIR", "where to write (default: beside the run)"},
    {"race", "DIR", "hyperfine's files to chart (default: the run's newest race)"},
    {0},
};

/* The folder that belongs to this run alone, or NULL for a file that was saved by name. */
static char *own_folder(const char *path) {
    char *const file = result_file_at(path);
    char *const folder = same_text(basename(file), "run.json")
                             ? format_text("%.*s.", (int)(basename(file) - file), file)
                             : NULL;
    free(file);
    return folder;
}

static char *choose_folder(const Arguments *arguments, const char *first_run) {
    const char *const given = option_text(arguments, "out", NULL);
    if (given) {
        return format_text("%s", given);
    }
    char *const folder = arguments->operand_count > 1 ? NULL : own_folder(first_run);
    return folder ? folder : make_unique_folder(RESULTS_FOLDER, "report-");
}

static bool chart_newest_race(ChartSet *charts, const char *run) {
    char *const folder = own_folder(run);
    Names races = folder ? list_folder(folder, RACE_PREFIX "*[0-9]") : (Names){0};
    const bool valid = races.count == 0 || chart_race(charts, races.items[races.count - 1]);
    names_free(&races);
    free(folder);
    return valid;
}

static bool chart_named_race(ChartSet *charts, const char *folder) {
    const size_t before = charts->count;
    const bool valid = chart_race(charts, folder);
    if (charts->count == before) {
        say("'%s' holds no results of a race", folder);
    }
    return valid && charts->count > before;
}

static void write_documents(const ChartSet *charts, const Results *runs, size_t run_count) {
    Output page = output_open_in(charts->folder, "index.html");
    write_document(page.stream, &html_style, runs, run_count, charts);
    output_commit(&page);
    Output markdown = output_open_in(charts->folder, "report.md");
    write_document(markdown.stream, &markdown_style, runs, run_count, charts);
    output_commit(&markdown);
    for (size_t run = 0; run < run_count; run++) {
        char *const name = format_text(run ? "summary-%zu.csv" : "summary.csv", run + 1);
        Output table = output_open_in(charts->folder, name);
        write_csv(table.stream, &runs[run], true);
        output_commit(&table);
        free(name);
    }
}

static Status report(const Arguments *arguments) {
    static const char *const latest[] = {LATEST_RUN};
    const char *const *const paths =
        arguments->operand_count ? (const char *const *)arguments->operands : latest;
    const size_t run_count = arguments->operand_count ? arguments->operand_count : 1;
    catch_interrupts();
    Results *const runs = zeroed(run_count, sizeof *runs);
    for (size_t run = 0; run < run_count; run++) {
        runs[run] = load_results(paths[run]);
    }
    char *const folder = choose_folder(arguments, paths[0]);
    make_folders(folder);
    ChartSet charts = chart_set_open(folder);
    const char *const race = option_text(arguments, "race", NULL);
    bool races_are_valid = true;
    for (size_t run = 0; run < run_count; run++) {
        charts.run = run + 1;
        chart_run(&charts, &runs[run]);
        races_are_valid &= race && run == 0 ? chart_named_race(&charts, race)
                                            : chart_newest_race(&charts, paths[run]);
    }
    if (run_count > 1) {
        charts.run = 0;
        chart_side_by_side(&charts, runs, run_count);
    }
    chart_set_finish(&charts, true);
    write_documents(&charts, runs, run_count);

    const bool lacks_charts = charts.count && !charts.drawn;
    printf("%s/index.html%s\n", folder, lacks_charts ? " (without charts)" : "");
    chart_set_free(&charts);
    for (size_t run = 0; run < run_count; run++) {
        results_free(&runs[run]);
    }
    free(runs);
    free(folder);
    return lacks_charts || !races_are_valid ? STATUS_FAILED : STATUS_OK;
}

const Command report_command = {
    .name = "report",
    .operands = "[RUN.json...]",
    .most_operands = ANY_NUMBER,
    .summary = "Write the tables, charts and page of a run.\n"
               "Takes the latest run by default. Several runs are shown side by side.",
    .example = "results/latest/run.json --out report",
    .options = {options},
    .main = report,
};
