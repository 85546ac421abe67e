#include "bench/harness/results/sampling.h"

#include "bench/harness/base/clock.h"
#include "bench/harness/base/interrupts.h"
#include "bench/harness/base/text/units.h"

size_t sample_until_decided(Sampling sampling, double first_seconds) {
    const double allowed = fmax(30, 3 * first_seconds);
    const double deadline = wall_seconds() + allowed;
    size_t look = 1;
    while (wall_seconds() < deadline && !interrupted() &&
           sampling.wants_samples(sampling.state, look)) {
        if (look == 1) {
            say("a change is too near the threshold to tell, so it is timed for up to %s more",
                duration_text(allowed));
        }
        look++;
        if (!sampling.add_samples(sampling.state)) {
            break;
        }
    }
    return look;
}

/* The times from the shared core stay in step with other records', whichever of them are quiet. */
static void add_samples(Record *record, const Record *more) {
    Record shared = on_shared_core(record);
    const Record more_shared = on_shared_core(more);
    for (size_t index = 0; index < more_shared.sample_count; index++) {
        add_times(&shared, more_shared.real_times[index], more_shared.cpu_times[index]);
        if (shared.waiting_times) {
            add_waiting_time(&shared, more->waiting_times ? more->waiting_times[index] : 0);
        }
    }
    if (record->quiet && more->quiet) {
        for (size_t index = 0; index < more->sample_count; index++) {
            add_times(record, more->real_times[index], more->cpu_times[index]);
        }
    } else if (!record->quiet) {
        *record = more->quiet ? *more : shared;
    }
    if (record->quiet) {
        record->shared_times = shared.real_times;
        record->shared_count = shared.sample_count;
    }
    summarise_again(record);
}

void merge_samples(Record *records, size_t count, Span more) {
    FOR_RECORDS(fresh, more) {
        FOR_EACH(record, records, count) {
            if (record->status != TIMED || !same_text(record->name, fresh->name) ||
                !same_case(record, fresh)) {
                continue;
            }
            if (fresh->status == FAILED) {
                *record = *fresh;
            } else if (fresh->status == TIMED) {
                add_samples(record, fresh);
            }
        }
    }
}
