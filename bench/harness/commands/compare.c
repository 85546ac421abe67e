#include "bench/harness/base/files.h"
#include "bench/harness/base/interrupts.h"
#include "bench/harness/commands/commands.h"
#include "bench/harness/commands/interleave.h"
#include "bench/harness/commands/narrowing.h"
#include "bench/harness/report/charts.h"
#include "bench/harness/report/views.h"
#include "bench/harness/results/analysis.h"
#include "bench/harness/results/formats.h"

#include <unistd.h>

static const Option options[] = {
    {"threshold", "PERCENT", "fail on a significant slowdown above this (default: 10)"},
    {"require-all", NULL,
     "also fail where NEW lacks a benchmark of OLD, or one has a single sample"},
    {"drift", "PERCENT", "a change that the machine alone may cause (default: 1 to 5)"},
    {"format", "FORMAT", "console, markdown or json"},
    {"out", "DIR", "keep each run, the comparison and its chart here"},
    {0},
};

static bool is_program(const char *path) {
    char start[4] = "";
    FILE *const stream =
        access(path, X_OK) == 0 && !is_device_or_pipe(path) ? fopen(path, "re") : NULL;
    const bool read = stream && fread(start, 1, sizeof start, stream) == sizeof start;
    if (stream) {
        (void)fclose(stream);
    }
    return read && (memcmp(start, "\177ELF", 4) == 0 || memcmp(start, "#!", 2) == 0);
}

static bool are_programs(const Arguments *arguments) {
    char *const *const operands = arguments->operands;
    const bool first = is_program(operands[0]);
    for (size_t index = 1; index < arguments->operand_count; index++) {
        if (is_program(operands[index]) != first) {
            die(STATUS_BAD_USAGE,
                "'%s' is a program and '%s' is not: give two result files or two programs",
                operands[first ? 0 : index], operands[first ? index : 0]);
        }
    }
    return first;
}

static void warn_of_differences(const Results *older, const Results *newer) {
    static const char *const keys[][2] = {
        {"cpu_model", "machines"}, {"cpu_family", "machines"}, {"cpu_model_number", "machines"},
        {"num_cpus", "machines"},  {"compiler", "builds"},     {"library_build_type", "builds"},
        {"seed", "inputs"}};
    for (size_t key = 0; key < COUNT_OF(keys); key++) {
        const char *const before = arena_adopt(
            json_dumps(json_object_get(older->context, keys[key][0]), JSON_ENCODE_ANY), free);
        const char *const after = arena_adopt(
            json_dumps(json_object_get(newer->context, keys[key][0]), JSON_ENCODE_ANY), free);
        if (before && after && !same_text(before, after)) {
            say("warning: the %s differ: %s was %s and is %s", keys[key][1], keys[key][0], before,
                after);
        }
    }
}

static void load_files(const Arguments *arguments, Results *runs) {
    for (const Option *option = selection_options; option->name; option++) {
        if (has_option(arguments, option->name) && !is_listed(option->name, "problem,variant")) {
            die(STATUS_BAD_USAGE, "--%s applies only when comparing programs", option->name);
        }
    }
    for (size_t index = 0; index < arguments->operand_count; index++) {
        runs[index] = load_results(arguments->operands[index]);
    }
    narrow_runs(arguments, runs, arguments->operand_count);
}

/* False if the chart could not be drawn. */
static bool keep(const char *folder, const Comparison *comparison) {
    for (size_t index = 0; index < comparison->run_count; index++) {
        Output output =
            output_open_in(folder, arena_printf("run-%zu.json", index + 1), RESULT_FILE);
        write_json(output.stream, &comparison->runs[index], false);
        output_commit(&output);
    }
    Output output = output_open_in(folder, "compare.json", RESULT_FILE);
    write_comparison_json(output.stream, comparison);
    output_commit(&output);
    ChartSet charts = chart_set_open(folder);
    chart_comparison(&charts, comparison);
    chart_set_finish(&charts, "svg");
    const bool drawn = charts.drawn;
    say("the results %sare in %s", drawn ? "and the chart " : "", folder);
    return drawn;
}

static Status compare(const Arguments *arguments) {
    const size_t count = arguments->operand_count;
    const size_t format = option_choice(arguments, "format", "console,markdown,json");
    const bool paired = are_programs(arguments);
    const Pairing usual = paired ? interleaved_programs : separate_runs;
    Criteria criteria = {
        .pairing = {.kind = usual.kind,
                    .drift = option_number(arguments, "drift", 100 * usual.drift, 0, 1000) / 100,
                    .quiet_drift =
                        option_number(arguments, "drift", 100 * usual.quiet_drift, 0, 1000) / 100},
        .threshold = option_number(arguments, "threshold", 10, 0, 1e6) / 100,
        .requires_all = option_switch(arguments, "require-all")};
    const char *const out = option_text(arguments, "out", NULL);
    char *const folder = out ? choose_side_folder(out, "") : NULL;
    catch_interrupts();
    Results *const runs = arena_calloc(count, sizeof *runs);
    if (paired) {
        interleave_programs(arguments, &criteria, runs);
    } else {
        load_files(arguments, runs);
    }
    label_runs(runs, count);
    if (count == 2) {
        warn_of_differences(&runs[0], &runs[1]);
    }
    const Comparison comparison = compare_runs(runs, count, criteria);
    clear_progress();
    if (format == 2) {
        write_comparison_json(stdout, &comparison);
    } else {
        write_comparison(stdout, format ? &markdown_style : &console_style, &comparison);
    }
    if (comparison.lone_samples) {
        say("one sample cannot tell a small change from noise, so %zu of these got no verdict; "
            "time both "
            "again with repetitions, as with --benchmark_repetitions=10",
            comparison.lone_samples);
    }
    const bool failed = comparison.failures > 0;
    if (!failed && comparison.compared == 0) {
        die(STATUS_BAD_USAGE, "the runs have no benchmark in common");
    }
    const bool kept = !folder || keep(folder, &comparison);
    stop_if_interrupted();
    return failed || !kept ? STATUS_FAILED : STATUS_OK;
}

const Command compare_command = {
    .name = "compare",
    .operands = "OLD NEW...",
    .least_operands = 2,
    .most_operands = ANY_NUMBER,
    .summary =
        "Show what changed against OLD, and fail on a regression.\n"
        "Takes result files, also Google Benchmark's and hyperfine's, or programs to time "
        "interleaved.\n"
        "--problem and --variant choose from files too; the other choices apply to programs.",
    .example = "old.json new.json --threshold 5",
    .options = {options, selection_options},
    .main = compare,
};
