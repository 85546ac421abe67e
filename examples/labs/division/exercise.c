/* Divides many values by one divisor. */
#include <gridbench.h>

void divide(const uint16_t *values, size_t n, uint16_t divisor, uint16_t *quotients);

typedef struct {
    size_t n;
    const uint16_t *values, *divisor;
    uint16_t *quotients;
} Call;

static void make(gb_maker *maker, Call *call) {
    call->n = gb_size(maker, "n", 0, 2048);
    call->values = GB_INPUT(maker, "values", uint16_t, call->n, 0, 65535);
    call->divisor = GB_INPUT(maker, "divisor", uint16_t, 1, 1, 1000);
    call->quotients = GB_OUTPUT(maker, "quotients", uint16_t, call->n);
}

static void run(Call *call) {
    divide(call->values, call->n, *call->divisor, call->quotients);
}

GB_EXERCISE(Call, make, run)
