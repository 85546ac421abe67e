/* For each query, the number of smaller keys. */
#include <gridbench.h>

void rank_all(const int32_t *sorted, size_t n, const int32_t *queries, size_t m, uint32_t *ranks);

typedef struct {
    size_t n, m;
    int32_t *keys;
    const int32_t *queries;
    uint32_t *ranks;
} Call;

static void make(gb_maker *maker, Call *call) {
    call->n = gb_size(maker, "n", 1, 1000);
    call->m = gb_size(maker, "m", 0, 4000);
    call->keys = GB_INPUT(maker, "keys", int32_t, call->n, 0, 100);
    for (size_t index = 1; index < call->n; index++) {
        call->keys[index] += call->keys[index - 1]; /* so they ascend */
    }
    call->queries = GB_INPUT(maker, "queries", int32_t, call->m, 0, 50 * call->n);
    call->ranks = GB_OUTPUT(maker, "ranks", uint32_t, call->m);
}

static void run(Call *call) {
    rank_all(call->keys, call->n, call->queries, call->m, call->ranks);
}

GB_EXERCISE(Call, make, run)
