/* One method in a race: its turns, and what they say about the work that it still needs. */
#pragma once

#include "kernels/rectangle/parts/method.h"

typedef struct {
    const Method *method;
    double trust; /* in its pace. It is above 1 for a method that tends to speed up */
    /* Pace that it need not show. Getting nowhere, it has about this share of the work. */
    double credit;
    bool is_plain; /* it searches with plain multiples */
} Entrant;

typedef struct {
    const Method *method;
    Grid *grid;
    double trust, credit;
    bool is_eager;     /* it enters as soon as the race can afford its opening */
    bool is_withdrawn; /* it gets no turns, since it would only repeat another runner */
    Dealer dealer;
    void **states; /* one for each thread, opened on its first turn */
    int64_t work;  /* of its busiest thread. It starts at the work of opening, as an entry fee */
    int64_t next_step; /* as in Turn */
    double done;
    double pace; /* the share that as much work again would get done, at the recent rate */
} Runner;

/* `states` has a NULL for each of the search's threads. */
Runner runner_open(Entrant entrant, Grid *grid, Search *search, void **states);

static inline bool has_started(const Runner *runner) {
    return runner->states[0] != NULL;
}

TurnEnd runner_take_turn(Runner *runner, int64_t allowed);
void runner_close(Runner *runner);

/* The runner that seems to have the least work ahead, once the race has done `work` in all. */
Runner *find_leader(Runner *runners, int32_t count, double work);

/* The work ahead at the average rate so far, without trust or credit. */
double plain_work_ahead(const Runner *runner);
