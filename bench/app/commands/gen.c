#include "bench/app/catalogue.h"
#include "bench/app/commands/commands.h"
#include "bench/harness/base/options.h"

static const Option options[] = {
    {"size", "N|RxC", "rows and columns"},
    {"shape", "S", "the kind of input; 'list' names them (default: the first)"},
    {"seed", "K", "picks one input of that kind (default: 1)"},
    {0},
};

static Status gen(const Arguments *arguments) {
    const Problem *const problem = require_problem(arguments->operands[0]);
    const char *const size = option_text(arguments, "size", NULL);
    if (!size) {
        die(STATUS_BAD_USAGE, "gen needs --size N or --size RxC");
    }
    const gb_case of = parse_size("size", size, true);
    const char *const broken = problem_check_size(problem, of.rows, of.columns);
    if (broken) {
        die(STATUS_BAD_USAGE, "%s cannot have size %s: %s", problem->name, size, broken);
    }
    const char *const shape = option_text(arguments, "shape", problem_shapes(problem)[0]);
    Names shapes = shape_names(problem);
    require_known("shape", shape, &shapes);

    Instance *const instance =
        checked(problem_generate(problem, (int32_t)of.rows, (int32_t)of.columns,
                                 problem_find_shape(problem, shape), option_seed(arguments)));
    write_instance(stdout, instance);
    instance_destroy(instance);
    return STATUS_OK;
}

const Command gen_command = {
    .name = "gen",
    .operands = "PROBLEM",
    .least_operands = 1,
    .most_operands = 1,
    .summary = "Print an input in the judge's format.\nThe same options give the same bytes on "
               "every machine.",
    .example = "lab --size 8x8 --shape rooms --seed 7",
    .options = {options},
    .main = gen,
};
