/* A filter: it keeps the values from 500 up, and returns their number. */
#include <gridbench.h>

size_t keep_large(const int32_t *values, size_t n, int32_t *kept);

typedef struct {
    size_t n, count;
    const int32_t *values;
    int32_t *kept;
} Call;

static void make(gb_maker *maker, Call *call) {
    call->n = gb_size(maker, "n", 0, 8192);
    call->values = GB_INPUT(maker, "values", int32_t, call->n, 0, 999);
    call->kept = GB_OUTPUT_UP_TO(maker, "kept", int32_t, call->n, &call->count);
}

static void run(Call *call) {
    call->count = keep_large(call->values, call->n, call->kept);
}

GB_EXERCISE(Call, make, run)
