#include "bench/harness/base/interrupts.h"
#include "bench/harness/base/options.h"
#include "bench/harness/commands/commands.h"
#include "bench/harness/report/charts.h"
#include "bench/harness/report/document.h"

#include "bench/harness/commands/narrowing.h"
#include "bench/harness/results/analysis.h"
#include "bench/harness/results/formats.h"
#include "bench/harness/results/race_files.h"

#include <unistd.h>

static const Option options[] = {
    {"out", "DIR", "where to write (default: beside the run)"},
    {"format", "F,...", "of the charts, beside the page's own SVG: svg, png or pdf"},
    {"slides", NULL, "draw the charts at 16:9 with large type; a PNG is 1920 by 1080"},
    {"title", "TEXT", "the heading of the page and of the ladder's chart"},
    {"problem", "P,...", "only these problems"},
    {"variant", "A,B,...", "only these variants; the first is the baseline"},
    {"race", "DIR", "hyperfine's files to chart (default: the run's newest race)"},
    {0},
};

/* The folder that belongs to this run alone, or NULL for a file that was saved by name. */
static char *own_folder(const char *path) {
    char *const file = result_file_at(path);
    const int length = (int)(basename(file) - file);
    return !same_text(basename(file), "run.json") ? NULL
           : length                               ? arena_printf("%.*s", length - 1, file)
                                                  : arena_printf(".");
}

/* A report of a part, of several runs, or as slides does not replace a run's own. */
static char *choose_folder(const Arguments *arguments, const char *first_run) {
    const char *const given = option_text(arguments, "out", NULL);
    if (given) {
        return arena_printf("%s", given);
    }
    const bool is_whole = arguments->operand_count <= 1 && !has_option(arguments, "problem") &&
                          !has_option(arguments, "variant") && !has_option(arguments, "slides");
    char *const folder =
        is_whole && access(result_file_at(first_run), F_OK) == 0 ? own_folder(first_run) : NULL;
    return folder ? folder : make_unique_folder(RESULTS_FOLDER, "report-");
}

static char *choose_formats(const Arguments *arguments) {
    Names known = names_split("svg,png,pdf");
    Names formats = option_names(arguments, "format", &known);
    names_add_once(&formats, !formats.count && option_switch(arguments, "slides") ? "png" : "svg");
    names_add(&formats, "phone");
    names_add_once(&formats, "svg");
    return names_join(&formats, " ");
}

static bool load_profiles(const char *folder, Profile *profile) {
    Names files = list_folder(folder, PROFILE_FILE),
          folders = list_folder(folder, PROFILE_PREFIX "*[0-9]");
    FOR_NAMES(side, folders) {
        names_add(&files, arena_printf("%s/" PROFILE_FILE, side));
    }
    bool valid = true;
    FOR_NAMES(file, files) {
        valid &= merge_profile(profile, file);
    }
    return valid;
}

/* A run with the profiles and the newest race in its folder, which may hold only those. False if
 * one of them is damaged. */
static bool load_with_extras(const char *path, const char *named_race, Results *run) {
    const bool has_run = !is_folder(path) || access(result_file_at(path), F_OK) == 0;
    *run = has_run ? load_results(path) : (Results){arena_json(json_object()), .source = path};
    const char *const folder = own_folder(path);
    bool valid = !folder || load_profiles(folder, &run->profile);
    Names races = folder ? list_folder(folder, RACE_PREFIX "*[0-9]") : (Names){0};
    const char *const race = named_race    ? named_race
                             : races.count ? races.items[races.count - 1]
                             : !has_run && !same_text(path, RESULTS_FOLDER) ? folder
                                                                            : NULL;
    valid &= !race || load_race(race, run);
    if (!has_run && run->raced_count + run->profile.count == 0) {
        die(STATUS_BAD_USAGE, "'%s' holds no run, race or profile; try 'run' first", path);
    }
    if (named_race && run->raced_count == 0) {
        say("'%s' holds no results of a race", named_race);
        return false;
    }
    return valid;
}

static void write_documents(const ChartSet *charts, const Results *runs, size_t run_count) {
    Output page = output_open_in(charts->folder, "index.html", PAGE_FILE);
    write_document(page.stream, &html_style, WHOLE_REPORT, runs, run_count, charts);
    output_commit(&page);
    for (ReportParts part = SUMMARY; part <= DETAILS; part++) {
        Output markdown = output_open_in(
            charts->folder, part == SUMMARY ? "report.md" : DETAILS_FILE, MARKDOWN_FILE);
        write_document(markdown.stream, &markdown_style, part, runs, run_count, charts);
        output_commit(&markdown);
    }
    for (size_t run = 0; run < run_count; run++) {
        char *const name = arena_printf(run ? "summary-%zu.csv" : "summary.csv", run + 1);
        Output table = output_open_in(charts->folder, name, RESULT_FILE);
        write_csv(table.stream, &runs[run], true);
        output_commit(&table);
    }
}

static Status report(const Arguments *arguments) {
    const size_t run_count = arguments->operand_count ? arguments->operand_count : 1;
    char *const formats = choose_formats(arguments);
    catch_interrupts();
    Results *const runs = arena_calloc(run_count, sizeof *runs);
    const char *const race = option_text(arguments, "race", NULL);
    const char *const latest = is_folder(LATEST_RUN)       ? LATEST_RUN
                               : race                      ? race
                               : is_folder(RESULTS_FOLDER) ? RESULTS_FOLDER
                                                           : LATEST_RUN "/run.json";
    bool extras_are_valid = true;
    for (size_t run = 0; run < run_count; run++) {
        extras_are_valid &=
            load_with_extras(arguments->operand_count ? arguments->operands[run] : latest,
                             run ? NULL : race, &runs[run]);
    }
    label_runs(runs, run_count);
    narrow_runs(arguments, runs, run_count);

    char *const folder = choose_folder(arguments, runs[0].source);
    ChartSet charts = chart_set_open(folder);
    charts.title = option_text(arguments, "title", NULL);
    charts.as_slides = option_switch(arguments, "slides");
    for (charts.run = 1; charts.run <= run_count; charts.run++) {
        chart_run(&charts, &runs[charts.run - 1]);
    }
    charts.run = 0;
    FOR_SPANS(problem, first_problem, run_count > 1 ? all_records(&runs[0]) : (Span){0}) {
        chart_side_by_side(&charts, runs, run_count, first_case(problem));
    }
    chart_set_finish(&charts, formats);
    write_documents(&charts, runs, run_count);
    stop_if_interrupted();

    const bool lacks_charts = charts.count && !charts.drawn;
    printf("%s/index.html%s\n", folder, lacks_charts ? " (without charts)" : "");
    return lacks_charts || !extras_are_valid ? STATUS_FAILED : STATUS_OK;
}

const Command report_command = {
    .name = "report",
    .operands = "[RUN.json...]",
    .most_operands = ANY_NUMBER,
    .summary = "Write the tables, charts and page of a run.\n"
               "Takes the latest run by default. Several runs are shown side by side.",
    .example = "results/latest/run.json --out report --format png",
    .options = {options},
    .main = report,
};
