#include "bench/app/submissions/race/race.h"

#include "bench/app/submissions/check/test_run.h"
#include "bench/harness/base/clock.h"
#include "bench/harness/base/files.h"
#include "bench/harness/base/system.h"
#include "bench/harness/results/formats.h"

#include <sys/param.h>

const char *race_input_path(void) {
    return scratch_path("race-input.txt");
}

void set_race_input(const Racers *racers, const void *input) {
    FILE *const stream = start_input(race_input_path());
    racers->exercise->write_text(racers->exercise, input, stream);
    finish_input(stream, race_input_path());
}

Record *add_racer(Racers *racers, const char *name, Names command) {
    Record record = blank_record(racers->exercise->name, name);
    record.rows = racers->of.rows;
    record.columns = racers->of.columns;
    record.threads_unknown = true;
    racers->commands = array_grow(racers->commands, racers->count, sizeof command);
    racers->commands[racers->count] = command;
    APPEND(racers->records, racers->count, record);
    return &racers->records[racers->count - 1];
}

Names fed_command(const Racers *racers, const Confinement *confinement, Names words) {
    return fed(confinement, COMMAND(arena_printf("--limit=%g", racers->limit)), race_input_path(),
               words);
}

void reject_racer(Record *record, Verdict verdict) {
    record->status = FAILED;
    record->reason = verdict_name(verdict);
}

void leave_out_racer(Record *record) {
    record->status = SKIPPED;
    record->reason = "over the budget";
}

int64_t measure_peak_memory(Racers *racers) {
    const double start = wall_seconds();
    FOR_EACH(record, racers->records, racers->count) {
        const Names *const usual = &racers->commands[record - racers->records];
        Launch weigher = {COMMAND(usual->items[0], usual->items[1], "--peak-memory"),
                          .timeout = racers->limit};
        names_extend(&weigher.words, usual->items + 2); /* its own options of `feed` */
        if (record->status != TIMED) {
            continue;
        }
        const TestResult result = run_command_for(&weigher, 0);
        record->metrics.peak_memory_bytes = *result.printed ? strtod(result.printed, NULL) : NAN;
        if (result.finding.verdict == TIME_OUT || result.seconds > 0.95 * racers->limit) {
            leave_out_racer(record);
        }
    }
    return (int64_t)fmax(2, fmin(15, 0.8 * (double)racers->count / (wall_seconds() - start)));
}

/* hyperfine splits a command by a shell's rules of quoting, and expands nothing. */
static char *quoted_command(const Names *command) {
    Names words = {0};
    FOR_NAMES(word, *command) {
        names_add(&words, arena_printf("'%s'", escaped(word, "'", "'\\%c'")));
    }
    return names_join(&words, " ");
}

/* Before version 1.13, hyperfine takes --shell=none for the name of a shell. */
static void explain_failure(const Process *failed) {
    Process version = {.words = COMMAND("hyperfine", "--version")};
    if (!run_tool(&version, "hyperfine")) {
        return;
    }
    const char *const number = version.output.text + strcspn(version.output.text, "0123456789");
    if (*number && strverscmp(number, "1.13") < 0) {
        say("whole processes need hyperfine 1.13 or later, but this one is %.*s",
            (int)strcspn(number, "\n"), number);
    } else {
        say("hyperfine failed:\n%s", failed->errors.text);
    }
}

static void time_by_own_clock(const Names *command, Results *round) {
    Process process = {.words = *command};
    run_programs(&process, 1, NULL);
    Record record = blank_record("", "");
    record.metrics.real_time = process.seconds * 1e9;
    record.metrics.cpu_time = process.cpu_seconds * 1e9;
    record.status = has_succeeded(&process) ? TIMED : FAILED;
    APPEND(round->records, round->count, record);
}

/* Gives one record for each index in `order`. hyperfine's warnings advise flags that our user
 * cannot pass, so they show only if it fails. A round in which gridbench was suspended is made
 * again. */
static bool run_round(const Racers *racers, const size_t *order, size_t count, bool warms_up,
                      Results *round) {
    const char *const json = scratch_path("hyperfine.json");
    Process hyperfine = {.was_suspended = true};
    for (int32_t attempt = 0; attempt < 4 && hyperfine.was_suspended; attempt++) {
        hyperfine = (Process){.words = COMMAND("hyperfine", "--shell=none", "--style=none",
                                               "--ignore-failure", "--runs=1",
                                               arena_printf("--warmup=%d", warms_up),
                                               arena_printf("--export-json=%s", json))};
        for (size_t index = 0; index < count; index++) {
            NAMES_ADD(&hyperfine.words, arena_printf("--command-name=%zu", index),
                      quoted_command(&racers->commands[order[index]]));
        }
        run_programs(&hyperfine, 1, NULL);
    }
    *round = (Results){0};
    if (hyperfine.start_error && racers->may_lack_hyperfine) {
        for (size_t index = 0; index < count; index++) {
            time_by_own_clock(&racers->commands[order[index]], round);
        }
    } else if (!has_succeeded(&hyperfine)) {
        explain_failure(&hyperfine);
    } else if (read_results(json, round) || round->count != count) {
        say("hyperfine did not leave a whole file of results");
    }
    return round->count == count;
}

/* On a machine with no CPU to spare, a long run waits for one again and again, and a short one
 * hardly does. hyperfine cannot tell that from sleeping, so one more run finds how long the command
 * sleeps. Its threads then count one after another, as they would on the CPUs that are left. */
static void leave_out_waiting(const Names *command, double *seconds_asleep, Record *run) {
    if (isnan(*seconds_asleep)) {
        Process process = {.words = *command, .limit = 1e6};
        run_programs(&process, 1, NULL);
        *seconds_asleep = process.seconds_asleep;
    }
    if (run->metrics.cpu_time > 0) {
        run->metrics.real_time =
            fmin(run->metrics.real_time, run->metrics.cpu_time + 1e9 * *seconds_asleep);
    }
}

static void add_round(Record *record, const Record *run, double limit) {
    if (run->status == FAILED) {
        const bool overran =
            run->metrics.cpu_time >= 0.9e9 * limit || run->metrics.real_time >= 10e9 * limit;
        record->fault.kind = overran ? FAULT_HANG : FAULT_CRASH;
        reject_racer(record, verdict_for_fault(record->fault.kind));
    }
    add_times(record, run->metrics.real_time, run->metrics.cpu_time);
    summarise_samples(record);
    record->process.user_time +=
        (run->process.user_time - record->process.user_time) / record->repetitions;
    record->process.system_time +=
        (run->process.system_time - record->process.system_time) / record->repetitions;
}

/* Adds the samples to `records`, which stand for the racers. */
static bool run_rounds(const Racers *racers, Record *records, int64_t rounds) {
    const double short_run =
        20e6; /* nanoseconds; a run this short gets one before it, to warm up */
    size_t *const order = arena_calloc(racers->count, sizeof *order);
    double *const seconds_asleep = arena_calloc(racers->count, sizeof *seconds_asleep);
    FOR_EACH(seconds, seconds_asleep, racers->count) {
        *seconds = NAN;
    }
    bool succeeded = true;
    bool warms_up = false;
    uint64_t random = 0;
    for (int64_t round = 0; succeeded && round < rounds; round++) {
        size_t left = 0;
        for (size_t index = 0; index < racers->count; index++) {
            if (records[index].status == TIMED) { /* Fisher and Yates's shuffle, inside out */
                const size_t place = gb_random(&random) % (left + 1);
                order[left++] = order[place];
                order[place] = index;
            }
        }
        show_progress("timing %zu commands, round %lld of %lld", left, (long long)round + 1,
                      (long long)rounds);
        Results runs = {0};
        succeeded = left == 0 || run_round(racers, order, left, warms_up, &runs);
        const bool is_crowded = other_running_tasks() >= cpu_count();
        double total = 0;
        for (size_t index = 0; succeeded && index < runs.count; index++) {
            if (is_crowded && runs.records[index].status == TIMED) {
                leave_out_waiting(&racers->commands[order[index]], &seconds_asleep[order[index]],
                                  &runs.records[index]);
            }
            add_round(&records[order[index]], &runs.records[index], racers->limit);
            total += runs.records[index].metrics.real_time;
        }
        warms_up = round == 0 ? total < short_run * (double)left : warms_up;
    }
    clear_progress();
    return succeeded;
}

bool time_racers(Racers *racers, int64_t rounds) {
    if (!run_rounds(racers, racers->records, rounds)) {
        return false;
    }
    const Exercise *const exercise = racers->exercise;
    void *const smallest = checked(
        exercise->draw(exercise, (TestSet){.stage = FULL_INPUTS, .count = 1, .seed = 1}, 0));
    set_race_input(racers, smallest);
    exercise->destroy(smallest);
    Record *const starts = arena_calloc(racers->count, sizeof *starts);
    for (size_t index = 0; index < racers->count; index++) {
        starts[index].status = racers->records[index].status;
    }
    const bool succeeded = run_rounds(racers, starts, MIN(rounds, 3));
    for (size_t index = 0; index < racers->count; index++) {
        racers->records[index].process.start_up_time =
            starts[index].status == TIMED ? starts[index].metrics.real_time : 0;
    }
    return succeeded;
}
