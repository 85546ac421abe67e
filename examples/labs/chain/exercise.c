/* The sum of some floats. */
#include <gridbench.h>

float sum(const float *values, size_t n);

typedef struct {
    size_t n;
    const float *values;
    float *total;
} Call;

static void make(gb_maker *maker, Call *call) {
    call->n = gb_size(maker, "n", 0, 2048);
    call->values = GB_INPUT(maker, "values", float, call->n, -1, 1);
    call->total = GB_OUTPUT(maker, "total", float, 1);
}

static void run(Call *call) {
    *call->total = sum(call->values, call->n);
}

GB_EXERCISE(Call, make, run)
