/* A study whose right verdicts are known: `eleven` does exactly 10% more of the same work than
 * `ten`. scripts/verdict-experiment counts how often the harness finds them. */
#include "bench/app/studies/studies.h"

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
    static const int32_t ten = 10, eleven = 11;
    static const gb_variant variants[] = {
        {"ten", "solve the input ten times", solve_repeatedly, .data = &ten},
        {"eleven", "solve it once more", solve_repeatedly, .data = &eleven}};
    static const gb_case cases[] = {{10, 10, .shape = "uniform"}};
    gb_study study = problem_study(find_problem("rectangle"));
    study.variants = variants;
    study.variant_count = COUNT_OF(variants);
    study.cases = cases;
    study.case_count = COUNT_OF(cases);
    return gb_main(argc, argv, &study, 1);
}
