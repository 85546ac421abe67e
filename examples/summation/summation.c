/* A study of your own: two ways to add up doubles. They round differently, so agree() allows a
 * tolerance. One overwrites its input, so reset() restores it, outside the timer. */
#include <gridbench.h>

#include <stdlib.h>
#include <string.h>

typedef struct {
    size_t count;
    double values[]; /* `count` terms, then a copy of them for reset() */
} Terms;

static void *generate(const gb_case *of, uint64_t seed, const void *data) {
    (void)data;
    const size_t count = (size_t)of->rows;
    Terms *const terms = malloc(sizeof *terms + 2 * count * sizeof(double));
    for (size_t index = 0; terms && index < count; index++) {
        terms->count = count;
        terms->values[index] = terms->values[count + index] = (double)gb_random(&seed) * 0x1p-64;
    }
    return terms;
}

static void reset(void *input) {
    Terms *const terms = input;
    memcpy(terms->values, terms->values + terms->count, terms->count * sizeof(double));
}

static bool agree(const void *input, const void *expected, const void *actual) {
    (void)input;
    return gb_close(*(const double *)expected, *(const double *)actual, 1e-9, 0);
}

static bool in_order(gb_call *call) {
    const Terms *const terms = call->input;
    double sum = 0;
    for (size_t index = 0; index < terms->count; index++) {
        sum += terms->values[index];
    }
    *(double *)call->output = sum;
    return true;
}

static bool folding(gb_call *call) {
    Terms *const terms = call->input;
    for (size_t count = terms->count; count > 1; count -= count / 2) {
        for (size_t index = 0; index < count / 2; index++) {
            terms->values[index] += terms->values[index + count - count / 2];
        }
    }
    *(double *)call->output = terms->values[0];
    return true;
}

int main(int argc, char **argv) {
    static const gb_variant variants[] = {
        {.name = "in-order",
         .idea = "one sum, and each addition waits for the last",
         .run = in_order},
        {.name = "folding", .idea = "add the upper half onto the lower, in place", .run = folding}};
    static const gb_case cases[] = {{.rows = 10000}, {.rows = 1000}, {.rows = 100000}};
    const gb_study study = {.name = "summation",
                            .variants = variants,
                            .variant_count = 2,
                            .cases = cases,
                            .case_count = 3,
                            .generate = generate,
                            .output_size = sizeof(double),
                            .agree = agree,
                            .reset = reset};
    return gb_main(argc, argv, &study, 1);
}
