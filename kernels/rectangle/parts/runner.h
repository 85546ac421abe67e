/* One method in a race: its turns, and what they say about the work that it still needs. */
#pragma once

#include "kernels/rectangle/parts/method.h"

typedef struct {
    const Method *method;
    Dealer dealer;
    void **states; /* one for each thread, opened on its first turn */
    int64_t work;  /* of its busiest thread. It starts at the work of opening, as an entry fee */
    double done;
    double pace;  /* the share that as much work again would get done, at the recent rate */
    double trust; /* in that pace. It is above 1 for a method that is known to speed up */
} Runner;

static inline bool has_started(const Runner *runner) {
    return runner->states[0] != NULL;
}

TurnEnd runner_take_turn(Runner *runner, Grid *grid, int64_t allowed);
void runner_close(Runner *runner);

/* The runner with the least work ahead. Each is credited with `benefit` more pace than it has
 * shown, so one that gets nowhere still gets about that share of the leader's work. */
Runner *find_leader(Runner *runners, int32_t count, double benefit);

/* The work ahead at the average rate so far, with no such credit. */
double plain_work_ahead(const Runner *runner);
