#include "bench/harness/results/profile.h"

#include "bench/harness/base/clock.h"
#include "bench/harness/base/files.h"
#include "bench/harness/base/interrupts.h"
#include "bench/harness/commands/commands.h"
#include "bench/harness/commands/simulate.h"
#include "bench/harness/measure/measure.h"
#include "bench/harness/report/views.h"
#include "bench/harness/results/analysis.h"

static const Option options[] = {
    {"json", NULL, "print an array with each variant's counts and assembly"},
    {"out", "DIR", "for " PROFILE_FILE " (default: a new folder in the latest run)"},
    {"loop", "SECONDS", "only call one variant again and again, for perf record"},
    {"simulate", "CALLS", NULL},
    {"case", "NAME", NULL},
    {0},
};

/* The build that stands in for this one under Valgrind, or NULL. */
static const gb_variant *simulated_build(const gb_study *study, const gb_variant *wanted) {
    const gb_variant *found = NULL;
    FOR_VARIANTS(variant, study) {
        if (variant <= wanted && same_text(variant->name, wanted->name) && !variant->unavailable &&
            valgrind_runs(variant)) {
            found = variant;
        }
    }
    return found;
}

/* Keeps each variant's widest build, or those that --isa names, at its first thread count. */
static void narrow_entries(PlannedCase *planned, bool keeps_builds, bool simulates,
                           bool keeps_threads) {
    Entry *const entries = planned->entries;
    Names dropped = {0};
    size_t kept = 0;
    for (size_t index = 0; index < planned->entry_count; index++) {
        Entry entry = entries[index];
        const gb_variant *const stand_in =
            simulates ? simulated_build(planned->study, entry.runner.variant) : NULL;
        entry.runner.variant = stand_in ? stand_in : entry.runner.variant;
        entry.runner.threads = keeps_threads ? entry.runner.threads : 1;
        const gb_variant *const previous = kept ? entries[kept - 1].runner.variant : NULL;
        if (previous == entry.runner.variant) {
            names_add(&dropped, entry.name);
            continue;
        }
        if (previous && !keeps_builds && same_text(previous->name, entry.runner.variant->name)) {
            names_add(&dropped, entries[--kept].name);
        }
        entries[kept++] = entry;
    }
    planned->entry_count = kept;
    names_free(&dropped);
}

static Status loop(const Arguments *arguments, Plan *plan) {
    PlannedCase *const planned = &plan->cases[0];
    const double seconds = option_number(arguments, "loop", 0, 0.001, 1e6);
    narrow_entries(planned, false, false, true);
    const Runner runner = planned->entries[0].runner;
    if (plan->count > 1 || planned->entry_count > 1) {
        die(STATUS_BAD_USAGE,
            "--loop takes one variant in one case: choose it with --problem and --variant");
    }
    if (!variant_takes(runner.variant, &planned->of)) {
        die(STATUS_UNFIT, "%s does not take this size", runner.variant->name);
    }
    Pool pool = pool_open(planned, option_seed(arguments), 0);
    if (pool.count == 0) {
        die(STATUS_FAILED, "out of memory for the inputs");
    }
    Sampler sampler = sampler_open(&pool, runner, current_cpu());
    ready_team(&sampler);
    int64_t done = 0;
    Sample sample = {.seconds_with_reset = 1};
    for (const double end = wall_seconds() + seconds; wall_seconds() < end;) {
        const int64_t calls = (int64_t)fmax(1, 0.01 / fmax(sample.seconds_with_reset, 1e-9));
        if (!take_sample(&sampler, calls, (size_t)done % pool.count, &sample)) {
            die(STATUS_FAILED, "%s failed", runner.variant->name);
        }
        done += calls;
    }
    say("%s: %lld calls", planned->entries[0].name, (long long)done);
    sampler_close(&sampler);
    pool_close(&pool);
    return STATUS_OK;
}

static void show_case(void *unused, const TimedCase *timed, uint64_t turn) {
    (void)unused, (void)turn;
    show_progress("timing %s, round %zu", timed->planned->name, timed->rounds_done + 1);
}

static json_t *describe_entry(const Results *results, const Record *record,
                              const SimulationJob *job) {
    const Metrics *const timed = &record->metrics;
    const bool simulated = !isfinite(timed->instructions);
    json_t *const entry = checked(
        json_pack("{ss ss ss so sb so ss ss sb sf ss}", "problem", record->problem, "variant",
                  record->variant, "isa", record->isa, "input", json_text(case_text(record)),
                  "simulated", simulated, "assembly", json_text(job->result.assembly),
                  "assembly_isa", variant_isa(job->variant), "builds_on", record->builds_on,
                  "only_threads", record->only_threads, "seconds", timed->real_time / 1e9, "unit",
                  study_text(results, record->problem, "unit", NULL)));
    json_put_number(entry, "instructions",
                    round(simulated ? job->result.instructions : timed->instructions));
    json_put_number(entry, "branches", round(simulated ? job->result.branches : timed->branches));
    json_put_number(entry, "mispredicts",
                    round(simulated ? job->result.mispredicts : timed->branch_misses));
    json_put_number(entry, "work", timed->items_per_second * timed->real_time / 1e9);
    return entry;
}

static void explain_steps(json_t *profile, const Results *results, const Record *const *records) {
    const double megahertz = number_in(results->context, "mhz_per_cpu");
    for (size_t index = 0; index < json_array_size(profile); index++) {
        json_t *const entry = json_array_get(profile, index);
        const json_t *const base = profile_of(profile, entry, records[index]->builds_on);
        Estimate gain = {NAN, NAN, NAN};
        for (size_t other = 0; other < json_array_size(profile); other++) {
            gain = json_array_get(profile, other) == base
                       ? speedup_over(records[other], records[index])
                       : gain;
        }
        char *const sentence =
            explain_step(entry, base, gain, records[index], megahertz > 0 ? megahertz / 1000 : 3);
        json_put(entry, "explanation", json_text(sentence));
    }
}

/* The results hold one record for each entry of the plan, unless a case had no memory. */
static json_t *count_all(const Arguments *arguments, const Plan *plan, const Results *results,
                         bool *complete) {
    SimulationJob *const jobs = zeroed(results->count, sizeof *jobs);
    const Record **const records = zeroed(results->count, sizeof(Record *));
    size_t count = 0;
    for (const PlannedCase *planned = plan->cases; planned < plan->cases + plan->count; planned++) {
        for (const Entry *entry = planned->entries; entry < planned->entries + planned->entry_count;
             entry++) {
            const Record *const record = find_timed(all_records(results), entry->name);
            const gb_variant *const build = simulated_build(planned->study, entry->runner.variant);
            if (record && build) {
                records[count] = record;
                jobs[count++] =
                    (SimulationJob){planned, build, .seconds = record->metrics.real_time / 1e9};
            } else {
                say("%s: leaving out %s, which %s", planned->name, entry->runner.variant->name,
                    record ? "has no build that Valgrind runs" : "was not timed");
            }
        }
    }
    *complete = simulate_all(arguments, jobs, count) && count > 0;
    json_t *const profile = checked(json_array());
    for (size_t index = 0; index < count; index++) {
        if (jobs[index].result.instructions > 0 || isfinite(records[index]->metrics.instructions)) {
            records[json_array_size(profile)] = records[index];
            json_push(profile, describe_entry(results, records[index], &jobs[index]));
        }
    }
    explain_steps(profile, results, records);
    free(jobs);
    free((void *)records);
    return profile;
}

static void save(const Arguments *arguments, const json_t *profile) {
    char *const folder = choose_side_folder(option_text(arguments, "out", NULL), PROFILE_PREFIX);
    Output output = output_open_in(folder, PROFILE_FILE);
    write_json_value(output.stream, profile, JSON_INDENT(1));
    output_commit(&output);
    say("the profile is in %s/" PROFILE_FILE, folder);
}

static Status count_and_show(const Arguments *arguments, Plan *plan) {
    Counters counters;
    const bool simulates = counters_open(&counters) != 0;
    counters_close(&counters);
    for (size_t index = 0; index < plan->count; index++) {
        narrow_entries(&plan->cases[index], has_option(arguments, "isa"), simulates, false);
    }
    Method method = choose_method(arguments, plan);
    method.rounds =
        (size_t)option_integer(arguments, "benchmark_repetitions", FEWEST_FOR_INTERVAL, 1, 100000);
    method.sample_seconds =
        option_text(arguments, "benchmark_min_time", NULL) ? method.sample_seconds : 0.01;
    catch_interrupts();
    Run run = run_open(arguments->program, plan, method);
    for (size_t pass = 0; pass < method.rounds; pass++) {
        run_pass(&run, pass, (Observer){.before_slice = show_case});
        stop_if_interrupted();
    }
    Results results = run_results(&run);
    bool complete = false;
    json_t *const profile = count_all(arguments, plan, &results, &complete);
    restore_output();
    clear_progress();
    if (json_array_size(profile)) {
        save(arguments, profile);
    }
    if (option_switch(arguments, "json")) {
        write_json_value(stdout, profile, JSON_INDENT(1));
    } else {
        write_profile(stdout, &console_style, profile, has_option(arguments, "variant"));
    }
    const bool succeeded = complete && !run.found_fault;
    json_decref(profile);
    results_free(&results);
    run_close(&run);
    return succeeded ? STATUS_OK : STATUS_FAILED;
}

static Status profile(const Arguments *arguments) {
    divert_output();
    Plan plan = make_plan(arguments);
    const bool is_simulated = has_option(arguments, "simulate");
    if (!is_simulated && !has_option(arguments, "suite")) {
        keep_headline_cases(&plan, arguments);
    }
    const Status status =
        (is_simulated                           ? be_simulated(arguments, &plan)
         : option_text(arguments, "loop", NULL) ? loop(arguments, &plan)
                                                : count_and_show(arguments, &plan));
    plan_free(&plan);
    restore_output();
    return status;
}

const Command profile_command = {
    .name = "profile",
    .operands = "",
    .summary =
        "Show why each variant is faster: its instructions, branches and hot loop.\n"
        "Takes each problem's headline case by default. Name variants to see their assembly.",
    .example = "--problem lab --variant naive,bitboard",
    .options = {selection_options, options},
    .main = profile,
};
