#include "bench/harness/base/interrupts.h"
#include "bench/harness/base/options.h"
#include "bench/harness/commands/commands.h"
#include "bench/harness/report/charts.h"
#include "bench/harness/report/document.h"
#include "bench/harness/report/sweeps.h"
#include "bench/harness/results/analysis.h"
#include "bench/harness/results/formats.h"
#include "bench/harness/results/profile.h"

#include <unistd.h>

static const Option options[] = {
    {"out", "DIR", "where to write (default: beside the run)"},
    {"format", "F,...", "of the charts, beside the page's own SVG: svg, png or pdf"},
    {"problem", "P,...", "only these problems"},
    {"variant", "A,B,...", "only these variants; the first is the baseline"},
    {"race", "DIR", "hyperfine's files to chart (default: the run's newest race)"},
    {0},
};

char *choose_side_folder(const char *given, const char *prefix) {
    if (!given) {
        return make_unique_folder(access(LATEST_RUN, W_OK) == 0 ? LATEST_RUN : RESULTS_FOLDER,
                                  prefix);
    }
    make_folders(given);
    char *const probe = phrase("%s/%sprobe", given, prefix);
    require_writable(probe);
    return phrase("%s", given);
}

/* The folder that belongs to this run alone, or NULL for a file that was saved by name. */
static char *own_folder(const char *path) {
    char *const file = result_file_at(path);
    const int length = (int)(basename(file) - file);
    char *const folder = !same_text(basename(file), "run.json") ? NULL
                         : length                               ? phrase("%.*s", length - 1, file)
                                                                : phrase(".");
    return folder;
}

/* A report of a part, or of several runs, does not replace a run's own. */
static char *choose_folder(const Arguments *arguments, const char *first_run) {
    const char *const given = option_text(arguments, "out", NULL);
    if (given) {
        return phrase("%s", given);
    }
    const bool is_whole = arguments->operand_count <= 1 && !has_option(arguments, "problem") &&
                          !has_option(arguments, "variant");
    char *const folder = is_whole ? own_folder(first_run) : NULL;
    return folder ? folder : make_unique_folder(RESULTS_FOLDER, "report-");
}

static char *choose_formats(const Arguments *arguments) {
    Names known = {0};
    names_split(&known, "svg,png,pdf");
    Names formats = option_names(arguments, "format", &known);
    names_add_once(&formats, "svg");
    char *const list = names_join(&formats, " ");
    names_free(&formats);
    names_free(&known);
    return list;
}

/* Returns the problems that were named, if any. */
static Names narrow_runs(const Arguments *arguments, Results *runs, size_t count) {
    Names known_problems = {0}, known_variants = {0};
    for (size_t run = 0; run < count; run++) {
        FOR_RECORDS(record, all_records(&runs[run])) {
            names_add_once(&known_problems, record->problem);
            names_add_once(&known_variants, record->variant);
        }
    }
    const Names problems = option_names(arguments, "problem", &known_problems);
    Names variants = option_names(arguments, "variant", &known_variants);
    for (size_t run = 0; run < count && problems.count + variants.count; run++) {
        select_records(&runs[run], &problems, &variants);
        if (runs[run].count == 0) {
            die(STATUS_BAD_USAGE, "%s has none of these variants in these problems",
                runs[run].source);
        }
    }
    names_free(&variants);
    names_free(&known_problems);
    names_free(&known_variants);
    return problems;
}

static bool load_profiles(const char *folder, json_t *profile) {
    Names files = list_folder(folder, PROFILE_FILE),
          folders = list_folder(folder, PROFILE_PREFIX "*[0-9]");
    for (size_t index = 0; index < folders.count; index++) {
        names_add(&files, phrase("%s/" PROFILE_FILE, folders.items[index]));
    }
    bool valid = true;
    for (size_t index = 0; index < files.count; index++) {
        valid &= merge_profile(profile, files.items[index]);
    }
    names_free(&files);
    names_free(&folders);
    return valid;
}

/* Charts a run with the profiles and the newest race in its folder. False if one is damaged. */
static bool chart_with_extras(ChartSet *charts, Results *run, const char *named_race,
                              const Names *problems) {
    char *const folder = own_folder(run->source);
    run->profile = checked(json_array());
    bool valid = !folder || load_profiles(folder, run->profile);
    chart_run(charts, run);
    Names races = folder ? list_folder(folder, RACE_PREFIX "*[0-9]") : (Names){0};
    const char *const race = named_race || !races.count ? named_race : races.items[races.count - 1];
    const size_t before = charts->count;
    valid &= !race || chart_race(charts, race, run, problems);
    if (named_race && charts->count == before) {
        say("'%s' holds no results of a race", named_race);
        valid = false;
    }
    names_free(&races);
    return valid;
}

static void write_documents(const ChartSet *charts, const Results *runs, size_t run_count) {
    Output page = output_open_in(charts->folder, "index.html");
    write_document(page.stream, &html_style, runs, run_count, charts);
    output_commit(&page);
    Output markdown = output_open_in(charts->folder, "report.md");
    write_document(markdown.stream, &markdown_style, runs, run_count, charts);
    output_commit(&markdown);
    for (size_t run = 0; run < run_count; run++) {
        char *const name = phrase(run ? "summary-%zu.csv" : "summary.csv", run + 1);
        Output table = output_open_in(charts->folder, name);
        write_csv(table.stream, &runs[run], true);
        output_commit(&table);
    }
}

static Status report(const Arguments *arguments) {
    const size_t run_count = arguments->operand_count ? arguments->operand_count : 1;
    char *const formats = choose_formats(arguments);
    catch_interrupts();
    Results *const runs = zeroed(run_count, sizeof *runs);
    for (size_t run = 0; run < run_count; run++) {
        runs[run] = load_results(arguments->operand_count ? arguments->operands[run] : LATEST_RUN);
    }
    label_runs(runs, run_count);
    Names problems = narrow_runs(arguments, runs, run_count);
    char *const folder = choose_folder(arguments, runs[0].source);
    make_folders(folder);
    ChartSet charts = chart_set_open(folder);
    bool extras_are_valid = true;
    for (size_t run = 0; run < run_count; run++) {
        charts.run = run + 1;
        extras_are_valid &= chart_with_extras(
            &charts, &runs[run], run ? NULL : option_text(arguments, "race", NULL), &problems);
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
    chart_set_free(&charts);
    for (size_t run = 0; run < run_count; run++) {
        results_free(&runs[run]);
    }
    names_free(&problems);
    free(runs);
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
