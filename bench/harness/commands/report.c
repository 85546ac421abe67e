#include "bench/harness/base/options.h"
#include "bench/harness/commands/commands.h"
#include "bench/harness/report/charts.h"
#include "bench/harness/report/document.h"
#include "bench/harness/results/formats.h"

#include <libgen.h>

static const Option options[] = {
    {"out", "DIR", "where to write (default: beside the run)"},
    {"race", "DIR", "hyperfine's files to chart (default: the run's newest race)"},
    {0},
};

/* The folder that belongs to this run alone, or NULL for a file that was saved by name. */
static char *own_folder(const char *path) {
    char *const file = result_file_at(path);
    char *const folder =
        same_text(base_name(file), "run.json") ? format_text("%s", dirname(file)) : NULL;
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

static bool chart_newest_race(Gallery *gallery, const char *run) {
    char *const folder = own_folder(run);
    Names races = folder ? list_folder(folder, RACE_PREFIX "*[0-9]") : (Names){0};
    const bool valid = races.count == 0 || chart_race(gallery, races.items[races.count - 1]);
    names_free(&races);
    free(folder);
    return valid;
}

static bool chart_named_race(Gallery *gallery, const char *folder) {
    const size_t before = gallery->count;
    const bool valid = chart_race(gallery, folder);
    if (gallery->count == before) {
        say("'%s' holds no results of a race", folder);
    }
    return valid && gallery->count > before;
}

static void write_documents(const Gallery *gallery, const Results *runs, size_t run_count) {
    Output page = output_open_in(gallery->folder, "index.html");
    write_document(page.stream, STYLE_HTML, runs, run_count, gallery);
    output_commit(&page);
    Output markdown = output_open_in(gallery->folder, "report.md");
    write_document(markdown.stream, STYLE_MARKDOWN, runs, run_count, gallery);
    output_commit(&markdown);
    for (size_t run = 0; run < run_count; run++) {
        char *const name = format_text(run ? "summary-%zu.csv" : "summary.csv", run + 1);
        Output table = output_open_in(gallery->folder, name);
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
    Results *const runs = zeroed(run_count, sizeof *runs);
    for (size_t run = 0; run < run_count; run++) {
        runs[run] = load_results(paths[run]);
    }
    char *const folder = choose_folder(arguments, paths[0]);
    make_folders(folder);
    Gallery gallery = gallery_open(folder);
    const char *const race = option_text(arguments, "race", NULL);
    bool races_are_valid = true;
    for (size_t run = 0; run < run_count; run++) {
        gallery.run = run + 1;
        chart_run(&gallery, &runs[run]);
        races_are_valid &= race && run == 0 ? chart_named_race(&gallery, race)
                                            : chart_newest_race(&gallery, paths[run]);
    }
    if (run_count > 1) {
        gallery.run = 0;
        chart_side_by_side(&gallery, runs, run_count);
    }
    gallery_finish(&gallery, true);
    write_documents(&gallery, runs, run_count);

    const bool lacks_charts = gallery.count && !gallery.drawn;
    printf("%s/index.html%s\n", folder, lacks_charts ? " (without charts)" : "");
    gallery_free(&gallery);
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
