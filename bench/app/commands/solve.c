#include "bench/app/answer.h"
#include "bench/app/commands/commands.h"
#include "bench/app/job.h"

#include <omp.h>

static Status solve(const Arguments *arguments) {
    const AnswerForm form = choose_answer_form(arguments);
    const Job job = prepare_job(arguments, omp_get_max_threads());
    Solution solution;
    if (!run_job(&job, NULL, true, &solution)) {
        die(STATUS_FAILED, "out of memory in the variant %s", job.build->name);
    }
    print_answer(job.instance, solution, form);
    instance_destroy(job.instance);
    return STATUS_OK;
}

const Command solve_command = {
    .name = "solve",
    .operands = "PROBLEM [FILE]",
    .least_operands = 1,
    .most_operands = 2,
    .summary = "Print the answer for one input.\nReads standard input without FILE.",
    .example = "lab grid.txt --explain",
    .options = {solve_options},
    .main = solve,
};
