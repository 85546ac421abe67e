/* Counts the odd values, on several threads that each keep a counter. */
#include <gridbench.h>

uint64_t count_odd(const uint8_t *values, size_t n);

typedef struct {
    size_t n;
    const uint8_t *values;
    uint64_t *count;
} Call;

static void make(gb_maker *maker, Call *call) {
    call->n = gb_size(maker, "n", 0, 1000000);
    call->values = GB_INPUT(maker, "values", uint8_t, call->n, 0, 255);
    call->count = GB_OUTPUT(maker, "count", uint64_t, 1);
}

static void run(Call *call) {
    *call->count = count_odd(call->values, call->n);
}

GB_EXERCISE(Call, make, run)
