#include "bench/app/catalogue.h"
#include "bench/app/commands/commands.h"
#include "bench/app/verifier.h"
#include "bench/harness/base/files.h"
#include "bench/harness/base/interrupts.h"
#include "bench/harness/base/options.h"
#include "bench/harness/commands/selection.h"
#include "kernels/core/shapes.h"

#include <errno.h>
#include <inttypes.h>

static const Option options[] = {
    {"problem", "P,...", "only these problems"},
    {"variant", "A,B,...", "only these variants"},
    {"budget", "SECONDS", "skip a variant that needs longer for one case (default: 2)"},
    {"seed", "K", "for the generated inputs (default: 1)"},
    {0},
};

static bool has_score(const void *solution, const void *answer) {
    return ((const Solution *)solution)->score == *(const int64_t *)answer;
}

static int64_t parse_answer(const char *text, const char *name) {
    text += byte_order_mark_length(text);
    char *end = NULL;
    errno = 0;
    const int64_t answer = strtoll(text, &end, 10);
    if (errno || end == text || end[strspn(end, " \t\r\n")]) {
        die(STATUS_BAD_USAGE, "the answer file of %s must hold one integer", name);
    }
    return answer;
}

/* Beyond it, a search that cannot prune may take thousands of times as long as is usual. */
static bool has_contest_size(const Instance *instance) {
    const gb_case most = contest_size(instance->problem);
    return instance->rows <= most.rows && instance->columns <= most.columns;
}

/* `answer_text` may be NULL. Takes over the instance. */
static void check_known(Verifier *verifier, const gb_study *study, const char *name,
                        Instance *instance, const char *answer_text, bool is_built_in) {
    const int64_t answer = answer_text ? parse_answer(answer_text, name) : 0;
    const gb_case of = {instance->rows, .columns = instance->columns};
    verify_input(verifier, study,
                 (Check){name,
                         of,
                         instance,
                         {answer_text ? has_score : NULL, &answer},
                         .may_be_hard = !is_built_in || !has_contest_size(instance)});
    instance_destroy(instance);
}

static char *answer_path(const char *input_path) {
    return arena_printf("%.*s.out", (int)(strlen(input_path) - strlen(".in")), input_path);
}

static void check_built_in(Verifier *verifier, const gb_study *study) {
    for (const EmbeddedFile *file = known_inputs(study->data); file->path; file++) {
        check_known(verifier, study, file->path, parse_known_input(study->data, file),
                    embedded_text(known_cases, answer_path(file->path)), true);
    }
}

static Names inputs_in(const char *folder, const char *problem) {
    return list_folder(arena_printf("%s/%s", folder, problem), "*.in");
}

static void check_folder(Verifier *verifier, const gb_study *study, const ParseOptions *parsing,
                         const char *folder) {
    Names inputs = inputs_in(folder, study->name);
    FOR_NAMES(input, inputs) {
        char *const path = answer_path(input), *const answer = read_text(path);
        if (!answer && errno != ENOENT) {
            die(STATUS_BAD_USAGE, "%s: %s", path, strerror(errno));
        } else if (!answer) {
            say("%s has no .out file, so the variants are only held against each other", input);
        }
        check_known(verifier, study, input, require_instance(input, parsing), answer, false);
    }
}

/* Sizes that every variant finishes at once, and the study's first case. */
static void check_generated(Verifier *verifier, const gb_study *study, uint64_t random) {
    enum { SIZES_PER_SHAPE = 4 };
    const gb_case *const first = &study->cases[0];
    for (const char *const *shape = study->shapes; *shape; shape++) {
        for (int32_t draw = shape == study->shapes ? 0 : 1; draw <= SIZES_PER_SHAPE; draw++) {
            gb_case of = {
                random_between(&random, 2,
                               (int32_t)min64(first->rows + 1, first->rows < 100 ? 14 : 70)),
                random_between(&random, 2, (int32_t)min64(first->columns + 2, 150)),
                .shape = *shape};
            of.columns = study->refuse(&of, study->data) ? of.rows : of.columns;
            of = draw ? of : *first;
            const uint64_t seed = gb_random(&random) % 1000000;
            char *const name =
                arena_printf("%s --size %" PRId64 "x%" PRId64 " --shape %s --seed %" PRIu64,
                             study->name, of.rows, of.columns, of.shape, seed);
            void *const input = checked(study->generate(&of, seed, study->data));
            verify_input(verifier, study, (Check){name, of, .input = input});
            destroy_input(study, input);
        }
    }
}

static void require_cases(const char *folder) {
    size_t count = 0;
    for (const Problem *const *problem = problems; *problem; problem++) {
        count += inputs_in(folder, (*problem)->name).count;
    }
    if (count == 0) {
        die(STATUS_BAD_USAGE, "'%s' holds no case: expected PROBLEM/NAME.in and .out in it",
            folder);
    }
}

static Status verify(const Arguments *arguments) {
    Plan plan = make_plan(arguments, (Scope){.headline = true});
    Verifier verifier = {option_list(arguments, "variant"),
                         .budget = option_number(arguments, "budget", 2, 1e-6, 1e6)};
    const uint64_t seed = option_seed(arguments);
    for (size_t index = 0; index < arguments->operand_count; index++) {
        require_cases(arguments->operands[index]);
    }
    catch_interrupts();
    FOR_CASES(planned, &plan) {
        const gb_study *const study = planned->study;
        if (planned > plan.cases && planned[-1].study == study) {
            continue; /* the plan only says which problems, and may have several cases of each */
        }
        const ParseOptions parsing = {find_problem(study->name), .reader = fastest_reader()};
        if (parsing.problem && arguments->operand_count == 0) {
            check_built_in(&verifier, study);
        }
        for (size_t index = 0; parsing.problem && index < arguments->operand_count; index++) {
            check_folder(&verifier, study, &parsing, arguments->operands[index]);
        }
        check_generated(&verifier, study, seed);
    }
    printf("%zu checks on %zu cases: %zu failed, %zu skipped\n", verifier.checks, verifier.cases,
           verifier.failures, verifier.skips);
    return verifier.failures || verifier.checks == 0 ? STATUS_FAILED : STATUS_OK;
}

const Command verify_command = {
    .name = "verify",
    .operands = "[DIR...]",
    .most_operands = ANY_NUMBER,
    .summary = "Check every variant against known answers, and against the others.\n"
               "The known cases are DIR/PROBLEM/NAME.in and .out, or else the built-in ones.",
    .example = "--problem lab",
    .options = {options},
    .main = verify,
};
