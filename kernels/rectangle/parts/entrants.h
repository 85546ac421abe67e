/* Who runs in the race of race.c, and how they stand. */
#pragma once

#include "kernels/rectangle/parts/runner.h"

enum { BOUND, RELAXATION, TOTALS, MEET, DIAGONAL, FLOORS, PLAIN_TOTALS, PLAIN_FLOORS, RUNNERS };

/* Bound's pace is steady, so it needs no allowances. The others speed up as the best score
 * improves, or finish suddenly. Diagonal needs much credit, since it shows no progress at all
 * while it solves its dolls. The figures were fitted to the times of 6,000 grids of scripts/hunt,
 * with 34 rows. */
static const Entrant entrants[RUNNERS] = {
    [BOUND] = {.method = &bound_method, .trust = 1, .credit = 0.005},
    [RELAXATION] = {.method = &relaxation_method, .trust = 2, .credit = 0.06},
    [TOTALS] = {.method = &totals_method, .trust = 8, .credit = 0.04},
    [MEET] = {.method = &meet_method, .trust = 1, .credit = 0.02},
    [DIAGONAL] = {.method = &diagonal_method, .trust = 2, .credit = 0.06},
    [FLOORS] = {.method = &floors_method, .trust = 4, .credit = 0.03},
    [PLAIN_TOTALS] = {.method = &totals_method, .trust = 6, .credit = 0.02, .is_plain = true},
    [PLAIN_FLOORS] = {.method = &floors_method, .trust = 3, .credit = 0.005, .is_plain = true},
};

typedef struct {
    Grid fitted, plain;
    Runner runners[RUNNERS];
    /* The likeliest to finish, of those that work in tasks. Floors only guesses its progress. */
    Runner *likeliest;
    double work;
} Race;

/* Whether it would only repeat another runner. */
static inline bool is_needless(const Race *race, const Runner *runner) {
    const SharedPart *const fitted = race->fitted.shared;
    if (runner->grid->is_plain) {
        return !fitted || has_plain_multiples(fitted);
    }
    return runner->method == &totals_method && fitted && count_totals(fitted) == 1;
}

static inline void take_stock(Race *race, Search *search) {
    race->work = 0;
    race->likeliest = race->runners;
    for (Runner *runner = race->runners; runner < race->runners + RUNNERS; runner++) {
        race->work += has_started(runner) ? (double)runner->work : 0;
        runner->is_withdrawn = is_needless(race, runner);
        if (runner->method != &floors_method &&
            plain_work_ahead(runner) < plain_work_ahead(race->likeliest)) {
            race->likeliest = runner;
        }
    }
    const double done = race->work / (race->work + plain_work_ahead(race->likeliest));
    search->task_count = INT64_C(1) << 40; /* for the progress line */
    search->next_task = max64(search->next_task, (int64_t)(done * 0x1p40));
}
