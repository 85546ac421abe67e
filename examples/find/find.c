/* The place of the first byte that is not ASCII, or n if there is none. */
#include <gridbench.h>

size_t find_non_ascii(const uint8_t *text, size_t n);

typedef struct {
    size_t n;
    const uint8_t *text;
    size_t *place;
} Call;

static void make(gb_maker *maker, Call *call) {
    call->n = gb_size(maker, "n", 0, 65536);
    call->text = GB_INPUT(maker, "text", uint8_t, call->n, 0, 255);
    call->place = GB_OUTPUT(maker, "place", size_t, 1);
}

static void run(Call *call) {
    *call->place = find_non_ascii(call->text, call->n);
}

GB_EXERCISE(Call, make, run)
