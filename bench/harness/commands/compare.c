#include "bench/harness/base/files.h"
#include "bench/harness/base/interrupts.h"
#include "bench/harness/base/text/style.h"
#include "bench/harness/base/text/units.h"
#include "bench/harness/commands/commands.h"
#include "bench/harness/commands/interleave.h"
#include "bench/harness/results/analysis.h"
#include "bench/harness/results/change.h"
#include "bench/harness/results/formats.h"

#include <unistd.h>

static const Option options[] = {
    {"threshold", "PERCENT", "fail on a significant slowdown above this (default: 10)"},
    {"drift", "PERCENT", "a change that the machine alone may cause (default: 5; programs: 2)"},
    {"format", "FORMAT", "console or markdown"},
    {0},
};

/* Code alignment and memory layout differ between two programs, however they are interleaved. */
static const double layout_drift = 0.02;

/* Between two runs. It is never estimated from the changes, which would excuse real ones. */
static const double machine_drift = 0.05;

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

static void warn_of_differences(const Results runs[2]) {
    static const char *const keys[][2] = {
        {"cpu_model", "machines"}, {"cpu_family", "machines"}, {"cpu_model_number", "machines"},
        {"num_cpus", "machines"},  {"compiler", "builds"},     {"library_build_type", "builds"},
        {"seed", "inputs"}};
    for (size_t key = 0; key < sizeof keys / sizeof keys[0]; key++) {
        char *values[2];
        for (size_t side = 0; side < 2; side++) {
            values[side] =
                json_dumps(json_object_get(runs[side].context, keys[key][0]), JSON_ENCODE_ANY);
        }
        if (values[0] && values[1] && !same_text(values[0], values[1])) {
            say("warning: the %s differ: %s was %s and is %s", keys[key][1], keys[key][0],
                values[0], values[1]);
        }
        free(values[0]);
        free(values[1]);
    }
}

static const char *verdict(Estimate change, double threshold) {
    if (is_regression(change, threshold)) {
        return "REGRESSION";
    }
    return verdict_of((Estimate){1 / change.value, 1 / change.high, 1 / change.low}, 0.1);
}

typedef struct {
    Table table;
    size_t common, failures;
} Comparison;

static void add_unmatched(Comparison *comparison, const Record *record, bool is_new) {
    const Label time = time_text(record->metrics.real_time);
    table_add(&comparison->table, "%s", record->name);
    table_add(&comparison->table, "%s", is_new ? "" : time.text);
    table_add(&comparison->table, "%s", is_new ? time.text : "");
    table_add(&comparison->table, "%s", "");
    table_add(&comparison->table, "%s", "");
    if (record->fate == FAILED) {
        table_add(&comparison->table, "FAILED in new: %s", record->reason);
        comparison->failures++;
    } else {
        table_add(&comparison->table, "timed only in %s", is_new ? "new" : "old");
    }
}

static Comparison compare_runs(const Results runs[2], bool paired, double drift, double threshold) {
    Comparison comparison = {.table =
                                 table_start("benchmark,>old,>new,>change,>95% interval,verdict")};
    Table *const table = &comparison.table;
    FOR_RECORDS(old, all_records(&runs[0])) {
        const Record *const new = find_timed(all_records(&runs[1]), old->name);
        if (old->fate == TIMED && new) {
            const Estimate change = time_change(old, new, paired, drift);
            table_add(table, "%s", old->name);
            table_add(table, "%s", time_text(old->metrics.real_time).text);
            table_add(table, "%s", time_text(new->metrics.real_time).text);
            table_add(table, "%+.1f%%", 100 * (change.value - 1));
            table_add(table, "%+.1f%% to %+.1f%%", 100 * (change.low - 1), 100 * (change.high - 1));
            table_add(table, "%s", verdict(change, threshold));
            comparison.common++;
            comparison.failures += is_regression(change, threshold);
        } else if (old->fate == TIMED) {
            add_unmatched(&comparison, old, false);
        }
    }
    FOR_RECORDS(new, all_records(&runs[1])) {
        if (new->fate == FAILED ||
            (new->fate == TIMED && !find_timed(all_records(&runs[0]), new->name))) {
            add_unmatched(&comparison, new, true);
        }
    }
    return comparison;
}

static void load_files(const Arguments *arguments, Results runs[2]) {
    for (const Option *option = selection_options; option->name; option++) {
        if (option_text(arguments, option->name, NULL)) {
            die(STATUS_BAD_USAGE, "--%s applies only when comparing two programs", option->name);
        }
    }
    runs[0] = load_results(arguments->operands[0]);
    runs[1] = load_results(arguments->operands[1]);
}

static Status compare(const Arguments *arguments) {
    const double threshold = option_number(arguments, "threshold", 10, 0, 1e6) / 100;
    double drift = option_number(arguments, "drift", NAN, 0, 1000) / 100;
    const Style *style =
        option_choice(arguments, "format", "console,markdown") ? &markdown_style : &console_style;
    const bool paired = is_program(arguments->operands[0]);
    if (paired != is_program(arguments->operands[1])) {
        die(STATUS_BAD_USAGE,
            "'%s' is a program and '%s' is not: give two result files or two programs",
            arguments->operands[!paired], arguments->operands[paired]);
    }
    catch_interrupts();
    Results runs[2];
    (paired ? interleave_programs : load_files)(arguments, runs);
    warn_of_differences(runs);
    if (isnan(drift)) {
        drift = paired ? layout_drift : machine_drift;
    }
    Comparison comparison = compare_runs(runs, paired, drift, threshold);
    clear_progress();
    table_finish(&comparison.table, stdout, style);
    results_free(&runs[0]);
    results_free(&runs[1]);
    if (comparison.common == 0 && comparison.failures == 0) {
        die(STATUS_BAD_USAGE, "the two runs have no benchmark in common");
    }
    write_paragraph(
        stdout, style,
        "%zu compared, allowing %.1f%% for drift; %zu failed or slower by more than %g%%.",
        comparison.common, 100 * drift, comparison.failures, 100 * threshold);
    return comparison.failures ? STATUS_FAILED : STATUS_OK;
}

const Command compare_command = {
    .name = "compare",
    .operands = "OLD NEW",
    .least_operands = 2,
    .most_operands = 2,
    .summary = "Show what changed, and fail on a regression.\n"
               "OLD and NEW are two result files, or two programs to time interleaved.\n"
               "The options that choose benchmarks apply to programs.",
    .example = "old.json new.json --threshold 5",
    .options = {options, selection_options},
    .main = compare,
};
