#include "kernels/rectangle/parts/runner.h"

#include <math.h>

/* Each thread opens a state of its own, which a short search cannot repay. */
enum { WORK_BEFORE_THREADS = 200000 };

enum { YOUTH = 1500000 }; /* the work after which a runner has lost half of its extra credit */

Runner runner_open(Entrant entrant, Grid *grid, Search *search, void **states) {
    return (Runner){.method = entrant.method,
                    .grid = grid,
                    .trust = entrant.trust,
                    .credit = entrant.credit,
                    .is_eager = !entrant.is_plain,
                    .dealer = {.search = search},
                    .states = states,
                    .work = entrant.method->opening_work * instance_cells(grid->instance)};
}

static void record_turn(Runner *runner, int64_t work, double done) {
    runner->work += work;
    const double pace = fmin(fmax(done - runner->done, 0) * (double)runner->work / (double)work, 1);
    runner->pace = runner->done > 0 ? (runner->pace + pace) / 2 : pace;
    runner->done = done;
}

static TurnEnd run_state(Runner *runner, int32_t thread, Turn *turn) {
    void **const state = &runner->states[thread];
    *state = *state ? *state : open_method(runner->method, runner->grid, &runner->dealer);
    return *state ? runner->method->take_turn(*state, turn) : NO_MEMORY;
}

TurnEnd runner_take_turn(Runner *runner, int64_t allowed) {
    if (!prepare_grid(runner->method, runner->grid)) {
        return NO_MEMORY;
    }
    const int32_t threads = runner->dealer.search->threads;
    if (threads == 1 || runner->method->has_one_state || runner->work < WORK_BEFORE_THREADS) {
        allowed += runner->next_step;
        Turn turn = {.work_left = allowed};
        const TurnEnd end = run_state(runner, 0, &turn);
        runner->next_step = turn.next_step;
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
        const TurnEnd end = run_state(runner, thread, &turn);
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

/* Before a step that cannot pause, a method's latest turns were cut short, and say nothing. */
static double expected_pace(const Runner *runner) {
    return runner->trust *
           (runner->next_step > 0 ? runner->done : 0.85 * runner->pace + 0.15 * runner->done);
}

/* Early paces say little, so a young runner gets up to three times its credit. */
static double credit_of(const Runner *runner) {
    return runner->credit * (1 + 2 / (1 + (double)runner->work / YOUTH));
}

/* A search may stall just before its end. So at least half of it is taken to lie ahead, and at
 * least half as much work as it has had. */
static double work_ahead(const Runner *runner) {
    const double work = (double)runner->work;
    const double rate = expected_pace(runner) / (work * fmax(1 - runner->done, 0.5)) +
                        credit_of(runner) / (work + (double)runner->next_step);
    return fmax(1 / rate, work / 2);
}

/* Once the race has done twice an eager runner's fee, the runner is taken to need four times it. */
static double work_to_enter(const Runner *runner, double race_work) {
    const double fee = (double)(runner->work + preparing_work(runner->method, runner->grid));
    return runner->is_eager && race_work > 2 * fee ? 4 * fee : fee / credit_of(runner);
}

Runner *find_leader(Runner *runners, int32_t count, double work) {
    Runner *leader = runners;
    double least = INFINITY;
    for (Runner *runner = runners; runner < runners + count; runner++) {
        const double ahead = has_started(runner) ? work_ahead(runner) : work_to_enter(runner, work);
        if (ahead < least && !runner->is_withdrawn) {
            least = ahead;
            leader = runner;
        }
    }
    return leader;
}

double plain_work_ahead(const Runner *runner) {
    return (double)runner->work * (1 - runner->done) / fmax(runner->done, 0x1p-40);
}
