/* Interleaved rounds: each times every contender once, in a fresh order, so that whatever disturbs
 * the machine for a while disturbs them all. */
#pragma once

#include "bench/harness/measure/method.h"
#include "bench/harness/measure/sample.h"

typedef struct {
    const Entry *entry;
    Probe probe;
    double warm_seconds; /* of a call, while warming up */
    int64_t calls;       /* in each sample */
    Sample *samples;     /* one for each round; NULL for a contender that sits out */
} Contender;

/* Called before each slice of a sample. `turn` rises within a round. */
typedef struct {
    void (*before_sample)(void *state, size_t round, uint64_t turn);
    void *state;
} Observer;

typedef struct {
    Referee *referee;
    const Counters *counters;
    const Method *method;
    Observer observer;
} Arena;

/* Warms up, calibrates and times the contenders whose probe finished. Stops at an interrupt. */
void play_rounds(Contender *contenders, size_t count, Arena arena);
