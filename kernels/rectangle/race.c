/* A race: no one exact search is fast on every grid, so they take turns and share the best score,
 * until one finishes. Each turn goes to the search that seems nearest its end, to judge by what it
 * got done in its latest turns. A search that gets nowhere still has a turn now and then.
 *
 * Two searches enter twice, as a shared part that was fitted to the grid may mislead them.
 *
 * Invariant: a search that finishes has proven that no mask beats the best score. The cost is that
 * of the fastest search, plus the turns of the others. */
#include "kernels/rectangle/parts/entrants.h"
#include "kernels/rectangle/parts/jumps.h"
#include "kernels/rectangle/parts/noise.h"

#include <math.h>

enum { SHORTEST_TURN = 10000, FIRST_TURN = 50000, SHORTEST_TRIAL = 20000000 };

/* For each cell. From 300 to 1,200 did about as well on the grids of scripts/hunt, on Zen 5. */
enum { SPIKES_HEAD_START = 1200, STEPS_HEAD_START = 400 };

/* From this side on it is faster than `bound` on random grids, as measured on Zen 5. Wider vectors
 * help `bound` far more. */
enum { RELAXATION_SIDE = VECTOR_BYTES == 64 ? 34 : VECTOR_BYTES == 32 ? 30 : 27 };

/* On random grids the winner is known, so the others get a far smaller share. */
static void back_the_favourite(Race *race) {
    const Runner *const favourite =
        &race->runners[race->fitted.instance->rows < RELAXATION_SIDE ? BOUND : RELAXATION];
    for (Runner *runner = race->runners; runner < race->runners + RUNNERS; runner++) {
        runner->credit = runner == favourite ? 0.3 : 0.002;
        runner->is_eager = runner == favourite;
    }
}

/* A grid of spikes or of steps often takes its own method less time than the others need to open.
 * So that method gets a head start, after meet, which opens fastest of all. It is not worth that
 * where bound's first turn has already got a tenth done. */
static TurnEnd give_head_start(Race *race) {
    const Instance *const instance = race->fitted.instance;
    const Jumps jumps = find_jumps(instance);
    if (jumps == OTHER_JUMPS) {
        return PAUSED;
    }
    const TurnEnd end = runner_take_turn(&race->runners[MEET], FIRST_TURN);
    Runner *const favourite = &race->runners[jumps == SPIKES ? DIAGONAL : FLOORS];
    const int64_t head_start = jumps == SPIKES ? SPIKES_HEAD_START : STEPS_HEAD_START;
    return end == PAUSED ? runner_take_turn(favourite, head_start * instance_cells(instance)) : end;
}

/* Bound starts, since it is the cheapest to open, and its first mask settles many grids. With MPI
 * `ranks`, it is only a trial, which pauses once it has seen enough to pick a method. */
static TurnEnd run_race(Race *race, Search *search, int32_t ranks) {
    TurnEnd end = runner_take_turn(&race->runners[BOUND], FIRST_TURN);
    if (end == PAUSED && looks_like_noise(race->fitted.instance)) {
        back_the_favourite(race);
    } else if (end == PAUSED && race->runners[BOUND].done < 0.1) {
        end = give_head_start(race);
    }
    while (end == PAUSED) {
        take_stock(race, search);
        if (ranks > 1 &&
            race->work > fmax(plain_work_ahead(race->likeliest) / 16 / ranks, SHORTEST_TRIAL)) {
            break;
        }
        Runner *const leader = find_leader(race->runners, RUNNERS, race->work);
        const int64_t allowed = max64(leader->work / (has_started(leader) ? 4 : 2), SHORTEST_TURN);
        end = runner_take_turn(leader, allowed);
    }
    return end;
}

/* If the race pauses, *likeliest is the entrant to go on with. */
static TurnEnd hold_race(const Instance *instance, Search *search, int32_t ranks,
                         const Entrant **likeliest) {
    void **const states = calloc(RUNNERS * (size_t)search->threads, sizeof *states);
    if (!states) {
        return NO_MEMORY;
    }
    Race race = {.fitted = {.instance = instance},
                 .plain = {.instance = instance, .is_plain = true}};
    for (int32_t index = 0; index < RUNNERS; index++) {
        Grid *const grid = entrants[index].is_plain ? &race.plain : &race.fitted;
        race.runners[index] =
            runner_open(entrants[index], grid, search, states + index * search->threads);
    }
    const TurnEnd end = run_race(&race, search, ranks);
    *likeliest = end == PAUSED ? &entrants[race.likeliest - race.runners] : NULL;
    for (int32_t index = 0; index < RUNNERS; index++) {
        runner_close(&race.runners[index]);
    }
    free(race.fitted.shared);
    free(race.plain.shared);
    free(states);
    return end;
}

/* MPI ranks can share only one method's tasks. So rank 0 holds a trial, and tells the others. */
static Outcome solve(const Instance *instance, Search *search) {
    const Cluster *const cluster = search->cluster;
    const Entrant *chosen = NULL;
    if ((!cluster || cluster->rank == 0) &&
        hold_race(instance, search, cluster ? cluster->size : 1, &chosen) == NO_MEMORY) {
        return OUT_OF_MEMORY;
    }
    for (int32_t index = 0; cluster && index < RUNNERS; index++) {
        if (search_regroup(search, chosen == &entrants[index])) {
            const Grid grid = {.instance = instance, .is_plain = entrants[index].is_plain};
            return run_on_grid(entrants[index].method, grid, search);
        }
    }
    return SOLVED;
}

static double operations(int64_t rows, int64_t columns) {
    return exp2(0.45 * (double)rows) * (double)(rows * columns);
}

const Variant VARIANT = {
    .idea = "let the exact searches take turns, and give the most to the one that is ahead",
    .kind = BETTER_ALGORITHM,
    .solve = solve,
    .operations = operations,
    .threaded = true,
    .builds_on = "bound",
};
