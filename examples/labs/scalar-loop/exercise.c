/* Adds an amount to each pixel, and stops at 255. */
#include <gridbench.h>

void brighten(const uint8_t *pixels, size_t n, uint8_t amount, uint8_t *bright);

typedef struct {
    size_t n;
    const uint8_t *pixels, *amount;
    uint8_t *bright;
} Call;

static void make(gb_maker *maker, Call *call) {
    call->n = gb_size(maker, "n", 0, 4096);
    call->pixels = GB_INPUT(maker, "pixels", uint8_t, call->n, 0, 255);
    call->amount = GB_INPUT(maker, "amount", uint8_t, 1, 0, 255);
    call->bright = GB_OUTPUT(maker, "bright", uint8_t, call->n);
}

static void run(Call *call) {
    brighten(call->pixels, call->n, *call->amount, call->bright);
}

GB_EXERCISE(Call, make, run)
