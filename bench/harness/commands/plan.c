/* Which entries each case has. */
#include "bench/harness/commands/selection.h"

#include "bench/harness/base/system.h"
#include "bench/harness/base/text/units.h"

#include <instruction_sets.h>
#include <math.h>
#include <regex.h>
#include <sys/param.h>

const Option selection_options[] = {
    {"suite", "quick|full", "which sizes and shapes (default: quick)"},
    {"problem", "P,...", "only these problems"},
    {"variant", "A,B,...", "only these variants; the first is the baseline"},
    {"isa", "I,...", "only these builds of vector variants (default: all that run)"},
    {"size", "S,...", "these sizes, each N or RxC, in place of the suite's"},
    {"shape", "S,...", "these shapes of input"},
    {"threads", "T,...", "for threaded variants (default: 1, 2, 4, ... up to the CPUs)"},
    {"input", "FILE", "time this input, not generated ones; repeatable"},
    {"pool", "N,...", "rotate through N inputs; 1 keeps the data in cache (default: by size)"},
    {"seed", "K", "for the generated inputs (default: 1)"},
    {"budget", "SECONDS", "skip a variant that needs longer for one case"},
    {"benchmark_filter", "REGEX", "only names that match; a leading - negates"},
    {"benchmark_min_time", "TIME",
     "of each sample: 0.5, 0.5s, or 100x calls (default: 0.005 to 0.08)"},
    {"benchmark_repetitions", "N", "rounds, each in fresh processes (default: 10)"},
    {0},
};

typedef struct {
    Scope scope;
    Names variants, isas;
    int32_t *threads;
    size_t thread_count;
    regex_t filter;
    bool negated;
} Selection;

static void choose_threads(Selection *selection, const Arguments *arguments) {
    Names given = option_list(arguments, "threads");
    FOR_NAMES(count, given) {
        APPEND(selection->threads, selection->thread_count,
               (int32_t)parse_integer("threads", count, 1, MOST_THREADS));
    }
    const int32_t most = MIN(cpu_count(), MOST_THREADS);
    for (int32_t threads = 1; given.count == 0 && threads < 2 * most; threads *= 2) {
        APPEND(selection->threads, selection->thread_count, MIN(threads, most));
    }
}

static void compile_filter(Selection *selection, const char *filter) {
    selection->negated = filter[0] == '-';
    const char *const pattern = same_text(filter, "all") ? "" : filter + selection->negated;
    const int error = regcomp(&selection->filter, pattern, REG_EXTENDED | REG_NOSUB);
    if (error) {
        char reason[128];
        regerror(error, &selection->filter, reason, sizeof reason);
        die(STATUS_BAD_USAGE, "--benchmark_filter: '%s' is no regular expression: %s", filter,
            reason);
    }
}

static void choose_names(Selection *selection, const Arguments *arguments, const Plan *plan) {
    Names variants = {0}, isas = names_split(INSTRUCTION_SET_NAMES), runnable = {0};
    names_add(&runnable, "baseline");
    FOR_CASES(planned, plan) {
        FOR_VARIANTS(variant, planned->study) {
            names_add_once(&variants, variant->name);
            names_add_once(&isas, variant_isa(variant));
            names_add_once(variant->unavailable ? &isas : &runnable, variant_isa(variant));
        }
    }
    selection->variants = option_names(arguments, "variant", &variants);
    FOR_VARIANTS(variant, plan->cases[0].study) {
        if (selection->variants.count && is_users_kind(variant->kind)) {
            names_add_once(&selection->variants,
                           variant->name); /* the option chooses among the rungs */
        }
    }
    FOR_NAMES(isa, selection->isas) {
        require_known("instruction set", isa, &isas);
        if (!names_contain(&runnable, isa)) {
            die(STATUS_UNFIT, "no %s build runs on this CPU", isa);
        }
    }
}

/* A variant with no other build than the first variant's is scalar, and runs whatever --isa says.
 */
static bool isa_is_chosen(const Selection *selection, const gb_study *study,
                          const gb_variant *variant) {
    bool scalar = true;
    FOR_BUILDS(build, study, variant) {
        scalar &= same_text(variant_isa(build), "baseline") ||
                  same_text(build->isa, study->variants[0].isa);
    }
    return !variant->unavailable &&
           (scalar || is_users_kind(variant->kind) || !selection->isas.count ||
            names_contain(&selection->isas, variant_isa(variant)));
}

static void add_entry(PlannedCase *planned, const Selection *selection, Runner runner) {
    size_t copies = 1;
    FOR_EACH(other, planned->entries, planned->entry_count) {
        copies +=
            other->runner.variant == runner.variant && other->runner.threads == runner.threads;
    }
    const gb_case *const of = &planned->of;
    const char *const copy = copies > 1 ? arena_printf("#%zu", copies) : "";
    char *const name =
        arena_printf("%s/%s%s/%s/%s%s%s%s/threads:%d", planned->study->name, runner.variant->name,
                     copy, variant_isa(runner.variant), of->shape ? of->shape : "",
                     of->shape ? "/" : "", size_text(of->rows, of->columns),
                     of->pool ? arena_printf("/pool:%zu", of->pool) : "", runner.threads);
    if ((regexec(&selection->filter, name, 0, NULL, 0) == 0) == selection->negated) {
        return;
    }
    APPEND(planned->entries, planned->entry_count, ((Entry){runner, .name = name}));
}

static bool is_widest(const Selection *selection, const gb_study *study,
                      const gb_variant *variant) {
    FOR_BUILDS(build, study, variant) {
        if (build > variant && isa_is_chosen(selection, study, build)) {
            return false;
        }
    }
    return true;
}

/* With a NULL name, adds every variant. A chart of sizes shows each idea's widest build, alone. */
static void add_builds(PlannedCase *planned, const Selection *selection, const char *name) {
    const gb_study *const study = planned->study;
    const Scope scope = selection->scope;
    const bool is_point = planned->of.chart_only;
    const bool widest_only = is_point || (scope.widest_only && !selection->isas.count);
    ptrdiff_t last = -1;
    FOR_VARIANTS(variant, study) {
        const gb_variant *const build =
            scope.for_valgrind ? build_for_valgrind(study, variant) : variant;
        if ((name && !same_text(variant->name, name)) ||
            !isa_is_chosen(selection, study, variant) || build - study->variants == last ||
            (widest_only && !is_widest(selection, study, variant)) ||
            (is_point && variant->only_threads)) {
            continue;
        }
        const bool has_teams = variant->threaded && !scope.one_thread;
        for (size_t index = 0; index < (has_teams && !is_point ? selection->thread_count : 1);
             index++) {
            add_entry(planned, selection,
                      (Runner){study, build, has_teams ? selection->threads[index] : 1});
        }
        last = build - study->variants;
    }
}

/* Sizes within 5% of the first are kept with it: a study lists them to be held against it. */
static bool is_headline(const PlannedCase *planned) {
    return (!planned->of.chart_only || planned->study->cases[0].chart_only) &&
           fabs((double)planned->of.rows / (double)planned->study->cases[0].rows - 1) < 0.05 &&
           (!planned->of.columns ||
            fabs((double)planned->of.columns / (double)planned->study->cases[0].columns - 1) <
                0.05);
}

void refuse_empty_plan(const Arguments *arguments) {
    const char *const filter = option_text(arguments, "benchmark_filter", "");
    if (*filter) {
        die(STATUS_BAD_USAGE, "no benchmark matches '%s'; --benchmark_list_tests shows the names",
            filter);
    }
    die(STATUS_UNFIT, "none of these variants has a build that this CPU runs");
}

Plan make_plan(const Arguments *arguments, Scope scope) {
    scope.headline &= !has_option(arguments, "size") && !has_option(arguments, "input") &&
                      !has_option(arguments, "suite");
    Selection selection = {scope, .isas = option_list(arguments, "isa")};
    choose_threads(&selection, arguments);
    compile_filter(&selection, option_text(arguments, "benchmark_filter", ""));
    Plan plan = choose_cases(arguments);
    choose_names(&selection, arguments, &plan);

    FOR_CASES(planned, &plan) {
        const bool is_wanted = !scope.headline || is_headline(planned);
        for (size_t index = 0; is_wanted && (index == 0 || index < selection.variants.count);
             index++) {
            add_builds(planned, &selection,
                       selection.variants.count ? selection.variants.items[index] : NULL);
        }
        planned->may_be_empty = is_wanted && scope.every_case;
    }
    drop_empty_cases(&plan);
    plan.other_programs = scope.other_programs;
    if (plan.count == 0 && scope.other_programs == 0) {
        refuse_empty_plan(arguments);
    }
    regfree(&selection.filter);
    return plan;
}

void drop_empty_cases(Plan *plan) {
    size_t kept = 0;
    FOR_CASES(planned, plan) {
        if (planned->entry_count || planned->may_be_empty) {
            plan->cases[kept++] = *planned;
        }
    }
    plan->count = kept;
}
