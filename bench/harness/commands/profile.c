#include "bench/harness/base/clock.h"
#include "bench/harness/base/files.h"
#include "bench/harness/base/interrupts.h"
#include "bench/harness/commands/commands.h"
#include "bench/harness/commands/simulate.h"
#include "bench/harness/measure/measure.h"
#include "bench/harness/profile/bottleneck.h"
#include "bench/harness/profile/explanation.h"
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

static Status loop(const Arguments *arguments, Plan *plan) {
    PlannedCase *const planned = &plan->cases[0];
    const double seconds = option_number(arguments, "loop", 0, 0.001, 1e6);

    const Runner runner = planned->entries[0].runner;
    /* Of a study's own cases, the first is meant. */
    const bool names_cases = has_option(arguments, "size") || has_option(arguments, "shape") ||
                             has_option(arguments, "input") || has_option(arguments, "suite");
    if ((names_cases && plan->count > 1) || plan->cases[plan->count - 1].study != planned->study ||
        planned->entries[planned->entry_count - 1].runner.variant != runner.variant) {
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
    ready_team(&sampler.team);
    int64_t done = 0;
    Sample sample = {.seconds_with_reset = 1};
    for (const double end = wall_seconds() + seconds; wall_seconds() < end;) {
        const int64_t calls = (int64_t)fmax(1, 0.01 / fmax(sample.seconds_with_reset, 1e-9));
        if (!take_sample(&sampler, calls, (size_t)done % pool.count, 0, &sample)) {
            die(STATUS_FAILED, "%s failed", runner.variant->name);
        }
        done += calls;
    }
    say("%s: %lld calls", planned->entries[0].name, (long long)done);
    pool_close(&pool);
    return STATUS_OK;
}

static void show_case(void *unused, const TimedCase *timed, uint64_t turn) {
    (void)unused, (void)turn;
    show_progress("timing %s, round %zu", timed->planned->name, timed->rounds_done + 1);
}

/* The first variant that the user names is the base of the others, as in `run`. */
static const char *base_for(const Arguments *arguments, const PlannedCase *planned,
                            const gb_variant *variant) {
    const gb_variant *const first = planned->entries[0].runner.variant;
    if (has_option(arguments, "variant") || same_text(variant->kind, USERS_KIND)) {
        return same_text(variant->name, first->name) ? "" : valid_text(first->name);
    }
    return valid_text(variant->builds_on);
}

static void assess(ProfileEntry *entry, const Evidence *evidence, Shares measured) {
    const Shares shares = capped_by_counts(measured, evidence);
    const Bottleneck bottleneck = find_bottleneck(evidence, &shares);
    entry->bottleneck = bottleneck.name;
    entry->explanation = bottleneck.sentence;
    entry->memory_share = shares.memory;
    entry->branch_share = shares.branches;
    entry->core_share = 1 - shares.memory - shares.branches;
    entry->lower_limits = isnan(shares.branches) ? ""
                          : shares.leaves_l1     ? "memory_share,branch_share"
                                                 : "branch_share";
}

static Profile count_all(const Arguments *arguments, const Plan *plan, const Results *results,
                         bool *complete) {
    Simulation *const jobs = arena_calloc(results->count, sizeof *jobs);
    Shares *const shares = arena_calloc(results->count, sizeof *shares);
    Profile profile = {.entries = arena_calloc(results->count, sizeof(ProfileEntry))};
    FOR_CASES(planned, plan) {
        FOR_EACH(entry, planned->entries, planned->entry_count) {
            const gb_variant *const variant = entry->runner.variant;
            const gb_variant *const narrower = build_for_valgrind(planned->study, variant);
            const gb_variant *const build = valgrind_runs(narrower) ? narrower : NULL;
            const Record *const record = find_timed(all_records(results), valid_text(entry->name));
            if (!record) {
                say("%s: leaving out %s, which was not timed", planned->name, variant->name);
                continue;
            }
            if (!build) {
                say("%s has no hot loop to show, since Valgrind runs no AVX-512; build it for AVX2",
                    variant->name);
            }
            show_progress("experiments on %s", entry->name);
            shares[profile.count] =
                run_experiments(planned, entry->runner, record, option_seed(arguments));
            jobs[profile.count] = (Simulation){planned, build, .timing = record};
            profile.entries[profile.count++] =
                (ProfileEntry){*record,
                               case_text(record),
                               study_text(results, record->problem, "unit", NULL),
                               record->metrics.items_per_second * record->metrics.real_time / 1e9,
                               !isfinite(record->metrics.instructions),
                               base_for(arguments, planned, variant),
                               .assembly_isa = build ? variant_isa(build) : ""};
        }
    }
    *complete = profile.count > 0 && simulate_all(arguments, jobs, profile.count);
    for (size_t index = 0; index < profile.count; index++) {
        ProfileEntry *const entry = &profile.entries[index];
        entry->unit = valid_text(entry->unit);
        const Evidence evidence = gather_evidence(
            entry, &jobs[index].trace, jobs[index].calls, jobs[index].l3_misses,
            arguments->program->sources, number_in(results->context, "memory_bandwidth"));
        assess(entry, &evidence, shares[index]);
        *complete &= *entry->assembly || !jobs[index].variant;
    }
    FOR_PROFILE(entry, &profile) {
        entry->explanation =
            arena_printf("%s%s%s", explain_step(entry, profile_of(&profile, entry, entry->base)),
                         entry->explanation, explain_conflicts(&profile, entry));
    }
    return profile;
}

void save_profile(const char *folder, const Profile *profile) {
    Output output = output_open_in(folder, PROFILE_FILE, RESULT_FILE);
    write_profile_json(output.stream, profile);
    output_commit(&output);
    say("the profile is in %s/" PROFILE_FILE, folder);
}

Scope profile_scope(bool headline) {
    return (Scope){headline, true, true, .for_valgrind = !has_counters()};
}

bool profile_plan(const Arguments *arguments, const Plan *plan, Profile *profile) {
    Method method = brief_method(arguments, plan, FEWEST_FOR_INTERVAL);
    method.measures_clock = true;
    catch_interrupts();
    Run run = run_open(arguments->program, plan, method);
    for (size_t pass = 0; pass < method.rounds; pass++) {
        run_pass(&run, pass, (Observer){.before_slice = show_case});
        stop_if_interrupted();
    }
    Results results = run_results(&run);
    bool complete = false;
    *profile = count_all(arguments, plan, &results, &complete);

    complete &= !run.found_fault;
    run_close(&run);
    return complete;
}

static Status count_and_show(const Arguments *arguments, const Plan *plan) {
    Profile profile;
    const bool as_json = option_switch(arguments, "json"),
               complete = profile_plan(arguments, plan, &profile);
    if (profile.count) {
        save_profile(choose_side_folder(option_text(arguments, "out", NULL), PROFILE_PREFIX),
                     &profile);
    }
    restore_output();
    clear_progress();
    if (as_json) {
        write_profile_json(stdout, &profile);
    } else {
        print_profile(&profile, has_option(arguments, "variant"));
    }
    return complete ? STATUS_OK : STATUS_FAILED;
}

static Status profile(const Arguments *arguments) {
    if (has_option(arguments, "simulate")) {
        return be_simulated(arguments);
    }
    divert_output();
    const bool loops = has_option(arguments, "loop");
    Plan plan =
        make_plan(arguments, loops ? (Scope){true, .widest_only = true} : profile_scope(true));
    const Status status = loops ? loop(arguments, &plan) : count_and_show(arguments, &plan);
    restore_output();
    return status;
}

const Command profile_command = {
    .name = "profile",
    .operands = "",
    .summary =
        "Show what limits each variant: memory, branches or the core, and its hot loop.\n"
        "Takes each problem's headline case by default. Name variants to see their assembly.",
    .example = "--problem lab --variant naive,bitboard",
    .options = {selection_options, options},
    .main = profile,
};
