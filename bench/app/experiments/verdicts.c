/* A study whose right verdicts are known: `same` is identical to `base`, and `more` does exactly 3%
 * more of the same work. With WORK in the environment, every variant does that much in place of
 * 100. scripts/verdict-experiment counts how often the harness finds these. */
#include "bench/app/studies/studies.h"

#include <stdlib.h>

static bool solve_repeatedly(gb_call *call) {
    const int32_t *const times = call->data;
    const gb_variant gray = problem_study_variant(find_build("rectangle", "gray", NULL)->variant);
    gb_call inner = *call;
    inner.data = gray.data;
    bool succeeded = true;
    for (int32_t done = 0; done < *times; done++) {
        succeeded &= gray.run(&inner);
    }
    return succeeded;
}

int main(int argc, char **argv) {
    const char *const work = getenv("WORK");
    const int32_t usual = work ? (int32_t)strtol(work, NULL, 10) : 100;
    const int32_t more = usual * 103 / 100;
    const gb_variant variants[] = {
        {"base", "solve the input 100 times", solve_repeatedly, .data = &usual},
        {"same", "the same again", solve_repeatedly, .data = &usual},
        {"more", "solve it 103 times", solve_repeatedly, .data = &more}};
    static const gb_case cases[] = {{8, 8, .shape = "uniform"}};
    gb_study study = problem_study(find_problem("rectangle"));
    study.variants = variants;
    study.variant_count = COUNT_OF(variants);
    study.cases = cases;
    study.case_count = COUNT_OF(cases);
    return gb_main(argc, argv, &study, 1);
}
