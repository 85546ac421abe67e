#include "kernels/rectangle/parts/runner.h"

#include <math.h>

/* Each thread opens a state of its own, which a short search cannot repay. */
enum { WORK_BEFORE_THREADS = 200000 };

static void record_turn(Runner *runner, int64_t work, double done) {
    runner->work += work;
    const double pace = fmin(fmax(done - runner->done, 0) * (double)runner->work / (double)work, 1);
    runner->pace = runner->done > 0 ? (runner->pace + pace) / 2 : pace;
    runner->done = done;
}

static TurnEnd run_state(Runner *runner, const Grid *grid, int32_t thread, Turn *turn) {
    void **const state = &runner->states[thread];
    *state = *state ? *state : open_method(runner->method, grid, &runner->dealer);
    return *state ? runner->method->take_turn(*state, turn) : NO_MEMORY;
}

TurnEnd runner_take_turn(Runner *runner, Grid *grid, int64_t allowed) {
    if (!prepare_grid(runner->method, grid)) {
        return NO_MEMORY;
    }
    const int32_t threads = runner->dealer.search->threads;
    if (threads == 1 || runner->method->has_one_state || runner->work < WORK_BEFORE_THREADS) {
        Turn turn = {.work_left = allowed};
        const TurnEnd end = run_state(runner, grid, 0, &turn);
        record_turn(runner, max64(allowed - turn.work_left, 1), turn.done);
        return end;
    }
    int64_t work = 1;
    double done = 0;
    bool has_paused = false;
    bool has_failed = false;
#pragma omp parallel for num_threads(threads) reduction(max : work) reduction(+ : done) reduction(|| : has_paused, has_failed)
    for (int32_t thread = 0; thread < threads; thread++) {
        Turn turn = {.work_left = allowed};
        const TurnEnd end = run_state(runner, grid, thread, &turn);
        has_paused = has_paused || end == PAUSED;
        has_failed = has_failed || end == NO_MEMORY;
        work = max64(work, allowed - turn.work_left);
        done += turn.done;
    }
    record_turn(runner, work, done);
    return has_failed ? NO_MEMORY : has_paused ? PAUSED : FINISHED;
}

void runner_close(Runner *runner) {
    for (int32_t thread = 0; thread < runner->dealer.search->threads; thread++) {
        close_method(runner->method, runner->states[thread]);
    }
}

/* A search may stall near its end, so at least half of it is taken to lie ahead. */
static double work_ahead(const Runner *runner, double benefit) {
    return (double)runner->work * fmax(1 - runner->done, 0.5) /
           (runner->trust * runner->pace + benefit);
}

Runner *find_leader(Runner *runners, int32_t count, double benefit) {
    Runner *leader = runners;
    for (Runner *runner = runners + 1; runner < runners + count; runner++) {
        leader = work_ahead(runner, benefit) < work_ahead(leader, benefit) ? runner : leader;
    }
    return leader;
}

double plain_work_ahead(const Runner *runner) {
    return (double)runner->work * (1 - runner->done) / fmax(runner->done, 0x1p-40);
}
