/* Counts the queries that are among the keys. All are below 16 n. */
#include <gridbench.h>

uint64_t count_members(const uint32_t *keys, size_t n, const uint32_t *queries, size_t m);

typedef struct {
    size_t n, m;
    const uint32_t *keys, *queries;
    uint64_t *count;
} Call;

static void make(gb_maker *maker, Call *call) {
    call->n = gb_size(maker, "n", 1, 200000);
    call->m = gb_size(maker, "m", 0, 1000000);
    call->keys = GB_INPUT(maker, "keys", uint32_t, call->n, 0, 16 * call->n - 1);
    call->queries = GB_INPUT(maker, "queries", uint32_t, call->m, 0, 16 * call->n - 1);
    call->count = GB_OUTPUT(maker, "count", uint64_t, 1);
}

static void run(Call *call) {
    *call->count = count_members(call->keys, call->n, call->queries, call->m);
}

GB_EXERCISE(Call, make, run)
