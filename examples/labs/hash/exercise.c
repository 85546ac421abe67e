/* The hash of one block. Its length is fixed, so the exercise has no size. */
#include <gridbench.h>

uint32_t hash_block(const uint8_t block[4096]);

typedef struct {
    const uint8_t *block;
    uint32_t *hash;
} Call;

static void make(gb_maker *maker, Call *call) {
    call->block = GB_INPUT(maker, "block", uint8_t, 4096, 0, 255);
    call->hash = GB_OUTPUT(maker, "hash", uint32_t, 1);
}

static void run(Call *call) {
    *call->hash = hash_block(call->block);
}

GB_EXERCISE(Call, make, run)
