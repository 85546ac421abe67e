#include "bench/harness/measure/rounds.h"

#include <math.h>

/* A prime above any pool size, so that a slow variant meets a new input in each round. */
enum { POOL_STRIDE = 263 };

enum { MOST_SLICES = 32 };
static const double slice_seconds = 0.00125;

/* Enough calls to fill a sample, in whole passes over the pool where one fits. */
static int64_t calls_for(double call_seconds, const Method *method, const Pool *pool) {
    if (method->sample_calls) {
        return method->sample_calls;
    }
    const double calls =
        fmax(1, ceil(fmin(1e9, method->sample_seconds / fmax(call_seconds, 1e-10))));
    const double pass = (double)pool->count;
    return (int64_t)(calls * 2 >= pass && method->sample_seconds > 0 ? ceil(calls / pass) * pass
                                                                     : calls);
}

/* Runs checked calls until their time is a fair guide. Every file from --input is checked. */
static void warm_up(Contender *contender, Referee *referee, const Counters *counters,
                    const Method *method) {
    const Runner runner = contender->entry->runner;
    const double enough = fmin(method->sample_seconds, 0.01) / 4;
    int64_t calls = referee->pool->borrowed ? (int64_t)referee->pool->count : 1;
    do {
        contender->warm_seconds = take_sample(referee, counters, runner, calls, 0).seconds;
        calls *= 4;
    } while (contender->warm_seconds * (double)calls < 4 * enough && calls < 1 << 24 &&
             !fault_of(referee, runner.variant));
    contender->calls = calls_for(contender->warm_seconds, method, referee->pool);
}

/* Close rivals make the same calls on the same inputs, or a cold start would weigh differently on
 * them and tell identical code apart. */
static void match_closest_rival(Contender *contender, const Contender *earlier) {
    double closest = log(1.5);
    for (; earlier < contender; earlier++) {
        const bool is_twin = earlier->entry->runner.variant == contender->entry->runner.variant &&
                             earlier->entry->runner.threads == contender->entry->runner.threads;
        const double distance =
            is_twin ? 0 : fabs(log(earlier->warm_seconds / contender->warm_seconds));
        if (earlier->samples && distance < closest) {
            closest = distance;
            contender->calls = earlier->calls;
        }
    }
}

typedef struct {
    uint64_t key;
    Contender *contender;
} Turn;

/* A shuffle that two programs agree on, even where their lists of entries differ. */
static uint64_t turn_key(const char *name, size_t round, uint64_t seed) {
    uint64_t state = gb_random(&seed) + round;
    for (; *name; name++) {
        state = gb_random(&state) + (uint8_t)*name;
    }
    return gb_random(&state);
}

static int by_key(const void *a, const void *b) {
    const uint64_t left = ((const Turn *)a)->key, right = ((const Turn *)b)->key;
    return (left > right) - (left < right);
}

/* A shared machine changes speed within milliseconds. So a round goes through its contenders
 * several times, and each sample is the sum of its slices. */
static int64_t count_slices(const Method *method) {
    return method->sample_calls
               ? 1
               : (int64_t)fmax(1, fmin(MOST_SLICES, method->sample_seconds / slice_seconds));
}

static void play_slice(Turn *turns, size_t players, Arena arena, size_t round, int64_t slice) {
    const int64_t slices = count_slices(arena.method);
    for (Turn *turn = turns; turn < turns + players; turn++) {
        turn->key = turn_key(turn->contender->entry->name, round * MOST_SLICES + (size_t)slice,
                             arena.method->seed);
        turn->key = turn->key / MOST_SLICES + (uint64_t)slice * (UINT64_MAX / MOST_SLICES + 1);
    }
    qsort(turns, players, sizeof *turns, by_key);
    for (const Turn *turn = turns; turn < turns + players && !interrupted(); turn++) {
        Contender *const contender = turn->contender;
        const Runner runner = contender->entry->runner;
        /* Rounding to nearest puts a slow contender's only call in the middle of the round. */
        const int64_t first = (contender->calls * slice + slices / 2) / slices;
        const int64_t calls = (contender->calls * (slice + 1) + slices / 2) / slices - first;
        if (calls > 0 && !fault_of(arena.referee, runner.variant)) {
            arena.observer.before_sample(arena.observer.state, round, turn->key);
            const Sample part = take_sample(arena.referee, arena.counters, runner, calls,
                                            round * POOL_STRIDE + (size_t)first);
            add_sample(&contender->samples[round], &part, (double)calls / (double)contender->calls);
        }
    }
}

void play_rounds(Contender *contenders, size_t count, Arena arena) {
    Turn *const turns = zeroed(count, sizeof *turns);
    size_t players = 0;
    for (Contender *contender = contenders; contender < contenders + count && !interrupted();
         contender++) {
        if (contender->probe.end == PROBE_FINISHED) {
            warm_up(contender, arena.referee, arena.counters, arena.method);
            match_closest_rival(contender, contenders);
            contender->samples = zeroed(arena.method->rounds, sizeof(Sample));
            turns[players++].contender = contender;
        }
    }
    for (size_t round = 0; round < arena.method->rounds; round++) {
        for (int64_t slice = 0; slice < count_slices(arena.method); slice++) {
            play_slice(turns, players, arena, round, slice);
        }
    }
    free(turns);
}
