/* The sum of a list that is built once and read later. */
#include "list.h"

#include <gridbench.h>
#include <memory>

struct Call {
    size_t n;
    const uint32_t *values;
    uint64_t *sum;
    std::unique_ptr<List> list;
};

static void make(gb_maker *maker, Call *call) {
    call->n = gb_size(maker, "n", 0, 100000);
    call->values = GB_INPUT(maker, "values", uint32_t, call->n, 0, 1000000);
    call->sum = GB_OUTPUT(maker, "sum", uint64_t, 1);
}

static void prepare(Call *call) {
    call->list = std::make_unique<List>(call->values, call->n);
}

static void run(Call *call) {
    *call->sum = call->list->sum();
}

static void finish(Call *call) {
    call->list.reset();
}

GB_STAGED_EXERCISE(Call, make, prepare, run, finish)
