#include "bench/harness/commands/simulate.h"

#include "bench/harness/base/files.h"
#include "bench/harness/base/interrupts.h"
#include "bench/harness/base/process.h"
#include "bench/harness/base/system.h"
#include "bench/harness/base/text/units.h"

#include <math.h>
#include <sys/wait.h>
#include <unistd.h>

/* Short calls are counted on several inputs. A long one needs no warming up. */
static const double short_call = 0.002, long_call = 0.02;
enum { MOST_CALLS = 16 };

static int32_t calls_of(const SimulationJob *job) {
    const double most = job->planned->input_count ? (double)job->planned->input_count : MOST_CALLS;
    const bool is_large = case_elements(&job->planned->of) > 1e5;
    return is_large ? 1 : (int32_t)fmax(1, fmin(most, short_call / job->seconds));
}

static char *counts_path(size_t index) {
    char *const name = phrase("callgrind-%zu", index), *const path = scratch_path(name);
    return path;
}

static Names command_of(const Arguments *arguments, const SimulationJob *job, size_t index) {
    const PlannedCase *const planned = job->planned;
    char *const path = counts_path(index);
    Names words = callgrind_command(path);
    const char *const *const restart = arguments->program->restart;
    names_extend(&words, restart ? restart : (const char *[]){own_program(), "profile", NULL});
    names_add(&words, phrase("--simulate=%d", job->seconds < long_call ? calls_of(job) : 0));
    names_add(&words, phrase("--problem=%s", planned->study->name));
    names_add(&words, phrase("--variant=%s", job->variant->name));
    names_add(&words, phrase("--isa=%s", variant_isa(job->variant)));
    names_add(&words, phrase("--case=%s", planned->name));
    Names inputs = option_values(arguments, "input");
    FOR_NAMES(input, inputs) {
        names_add(&words, phrase("--input=%s", input));
    }
    if (!inputs.count) {
        NAMES_ADD(&words, phrase("--size=%s", size_text(planned->of.rows, planned->of.columns)),
                  phrase("--seed=%s", option_text(arguments, "seed", "1")),
                  planned->of.shape ? phrase("--shape=%s", planned->of.shape) : NULL);
    }
    names_free(&inputs);
    return words;
}

/* Counts do not depend on load, so the jobs share the CPUs. */
static bool run_jobs(const Arguments *arguments, const SimulationJob *jobs, size_t count) {
    Process *const processes = zeroed(count, sizeof *processes);
    for (size_t index = 0; index < count; index++) {
        processes[index].words = command_of(arguments, &jobs[index], index);
    }
    run_programs(processes, count, "counting under Valgrind");
    const int error = processes[0].start_error;
    if (error) {
        say_missing("valgrind", error, "valgrind");
    }
    free(processes);
    return !error;
}

bool simulate_all(const Arguments *arguments, SimulationJob *jobs, size_t count) {
    if (!run_jobs(arguments, jobs, count)) {
        return false;
    }
    bool all_counted = true, has_objdump = true;
    for (SimulationJob *job = jobs; job < jobs + count; job++) {
        char *const path = counts_path((size_t)(job - jobs));
        if (read_simulation(path, has_objdump, &job->result)) {
            has_objdump = job->result.assembly != NULL;
        } else {
            say("%s: Valgrind could not run %s", job->planned->name, job->variant->name);
            all_counted = false;
        }
        job->result.instructions /= calls_of(job);
        job->result.branches /= calls_of(job);
        job->result.mispredicts /= calls_of(job);
    }
    return all_counted && has_objdump;
}

/* 0 calls means one, with no warming up. */
Status be_simulated(const Arguments *arguments) {
    const size_t calls = (size_t)option_integer(arguments, "simulate", 0, 0, MOST_CALLS);
    Plan plan = choose_cases(arguments);
    bool succeeded = false;
    for (const PlannedCase *planned = plan.cases; planned < plan.cases + plan.count; planned++) {
        FOR_VARIANTS(variant, planned->study) {
            if (same_text(planned->name, option_text(arguments, "case", "")) &&
                same_text(variant->name, option_text(arguments, "variant", "")) &&
                same_text(variant_isa(variant), option_text(arguments, "isa", ""))) {
                succeeded =
                    make_counted_calls(planned, (Runner){planned->study, variant, 1},
                                       option_seed(arguments), calls ? calls : 1, calls > 0);
            }
        }
    }
    plan_free(&plan);
    return succeeded ? STATUS_OK : STATUS_FAILED;
}
