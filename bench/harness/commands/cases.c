/* Which cases a run has. */
#include "bench/harness/base/text/units.h"
#include "bench/harness/commands/selection.h"

static void add_case(Plan *plan, const gb_study *study, gb_case of) {
    char *const name = case_name(study->name, &of);
    FOR_CASES(planned, plan) {
        if (same_text(planned->name, name)) {
            return;
        }
    }
    APPEND(plan->cases, plan->count,
           ((PlannedCase){study, of, .name = name, .pool_size = of.pool}));
}

static void add_shapes(const gb_study *study, Names *shapes) {
    for (const char *const *shape = study->shapes; shape && *shape; shape++) {
        names_add_once(shapes, *shape);
    }
    FOR_EACH(of, study->cases, study->case_count) {
        if (of->shape) {
            names_add_once(shapes, of->shape);
        }
    }
}

/* Adds one size in each chosen shape that the study has, or else in its own. */
static void add_size(Plan *plan, const gb_study *study, gb_case of, const Names *shapes) {
    Names known = {0};
    add_shapes(study, &known);
    FOR_NAMES(shape, *shapes) {
        of.shape = shape;
        if (names_contain(&known, of.shape)) {
            add_case(plan, study, of);
        }
    }
    if (shapes->count == 0) {
        add_case(plan, study, of);
    }
}

/* A size that a study refuses is an error if the user chose that study. */
static void add_study(Plan *plan, const gb_study *study, const Arguments *arguments, bool chosen) {
    Names sizes = option_list(arguments, "size"), shapes = option_list(arguments, "shape");
    FOR_NAMES(size, sizes) {
        gb_case of = parse_size("size", size, study->cases[0].columns != 0);
        of.shape = study->cases[0].shape;
        const char *const broken = study->refuse ? study->refuse(&of, study->data) : NULL;
        if (broken && chosen) {
            die(STATUS_BAD_USAGE, "%s cannot have size %s: %s", study->name, size, broken);
        } else if (broken) {
            say("leaving out %s at size %s: %s", study->name, size, broken);
        } else {
            add_size(plan, study, of, &shapes);
        }
    }
    const bool full = option_choice(arguments, "suite", "quick,full") == 1;
    for (size_t index = 0; sizes.count == 0 && index < study->case_count; index++) {
        if ((full || !study->cases[index].full_only) &&
            !(study->cases[index].pool && has_option(arguments, "pool"))) {
            add_size(plan, study, study->cases[index], &shapes);
        }
    }
}

/* Files of one size form one pool. */
static void add_input(Plan *plan, const gb_study *study, const char *path) {
    if (!study->load) {
        die(STATUS_BAD_USAGE, "%s takes no --input", study->name);
    }
    gb_case of = {.rows = 1};
    char error[1024] = "";
    void *const input = study->load(path, &of, error, sizeof error, study->data);
    if (!input) {
        die(STATUS_BAD_USAGE, "%s", error);
    }
    of.shape = "input";
    add_case(plan, study, of);
    PlannedCase *pool = plan->cases;
    while (pool->of.rows != of.rows || pool->of.columns != of.columns) {
        pool++;
    }
    APPEND(pool->inputs, pool->input_count,
           arena_adopt(input, study->destroy ? study->destroy : free));
}

static void add_inputs(Plan *plan, const gb_study *study, const Arguments *arguments) {
    if (has_option(arguments, "size") || has_option(arguments, "shape") ||
        has_option(arguments, "pool")) {
        die(STATUS_BAD_USAGE,
            "--input replaces generated inputs, so it takes no --size, --shape or --pool");
    }
    Names paths = option_values(arguments, "input");
    FOR_NAMES(path, paths) {
        add_input(plan, study, path);
    }
}

static size_t parse_pool(const char *text) {
    return (size_t)parse_integer("pool", text, 1, 1000000);
}

/* Each case, with each of the pools. */
static Plan sweep_pools(const Plan *plan, const Names *pools) {
    Plan swept = {0};
    FOR_CASES(planned, plan) {
        FOR_NAMES(pool, *pools) {
            gb_case of = planned->of;
            of.pool = parse_pool(pool);
            add_case(&swept, planned->study, of);
        }
    }
    return swept;
}

Plan choose_cases(const Arguments *arguments) {
    const Program *const program = arguments->program;
    Plan plan = {0};
    Names problems = {0}, shapes = {0}, wanted_shapes = option_list(arguments, "shape");
    FOR_STUDIES(study, program) {
        names_add(&problems, study->name);
    }
    Names wanted = option_names(arguments, "problem", &problems);
    const bool has_inputs = has_option(arguments, "input");
    if (has_inputs && (wanted.count ? wanted.count : problems.count) != 1) {
        die(STATUS_BAD_USAGE, "--input needs one --problem");
    }
    FOR_STUDIES(study, program) {
        if (!names_allow(&wanted, study->name)) {
            continue;
        }
        add_shapes(study, &shapes);
        if (has_inputs) {
            add_inputs(&plan, study, arguments);
        } else {
            add_study(&plan, study, arguments, wanted.count > 0 || problems.count == 1);
        }
    }
    FOR_NAMES(shape, wanted_shapes) {
        require_known("shape", shape, &shapes);
    }
    if (plan.count == 0) {
        die(STATUS_BAD_USAGE, "no case matches these options");
    }
    const Names pools = option_list(arguments, "pool");
    if (pools.count == 1) {
        FOR_CASES(planned, &plan) {
            planned->pool_size = parse_pool(pools.items[0]);
        }
    }
    return pools.count > 1 ? sweep_pools(&plan, &pools) : plan;
}
