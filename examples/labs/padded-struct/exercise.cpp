/* The total pay of many records. Each submission lays out its own Record. */
#include "record.h"

#include <gridbench.h>
#include <vector>

struct Call {
    size_t n;
    const uint8_t *hours, *rates;
    int64_t *pay;
    std::vector<Record> records;
};

static void make(gb_maker *maker, Call *call) {
    call->n = gb_size(maker, "n", 0, 600000);
    call->hours = GB_INPUT(maker, "hours", uint8_t, call->n, 0, 60);
    call->rates = GB_INPUT(maker, "rates", uint8_t, call->n, 10, 200);
    call->pay = GB_OUTPUT(maker, "pay", int64_t, 1);
}

static void prepare(Call *call) {
    call->records.resize(call->n);
    for (size_t index = 0; index < call->n; index++) {
        call->records[index].hours = call->hours[index];
        call->records[index].rate = call->rates[index];
    }
}

static void run(Call *call) {
    int64_t pay = 0;
    for (const Record &record : call->records) {
        pay += int64_t{record.hours} * record.rate;
    }
    *call->pay = pay;
}

static void finish(Call *call) {
    call->records = std::vector<Record>();
}

GB_STAGED_EXERCISE(Call, make, prepare, run, finish)
