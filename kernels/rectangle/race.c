/* A race: no one exact search is fast on every grid, so they take turns and share the best score,
 * until one finishes. Each turn goes to the search that seems nearest its end, to judge by what it
 * got done in its latest turns. A search that gets nowhere still has a turn now and then.
 *
 * Invariant: a search that finishes has proven that no mask beats the best score. The cost is that
 * of the fastest search, plus the turns of the others. */
#include "kernels/rectangle/parts/runner.h"

#include <math.h>

enum { BOUND, RELAXATION, MEET, DIAGONAL, FLOORS, RUNNERS };
static const Method *const methods[RUNNERS] = {&bound_method, &relaxation_method, &meet_method,
                                               &diagonal_method, &floors_method};

enum { SHORTEST_TURN = 10000, LONGEST_HEAD_START = 1000000, SHORTEST_TRIAL = 20000000 };

enum { RELAXATION_SIDE = 30 }; /* from here on it is faster than `bound` on random grids */

typedef struct {
    Grid grid;
    Runner runners[RUNNERS];
    Runner
        *likeliest; /* to finish, of those that work in tasks; floors only guesses its progress */
    Runner *favourite;  /* the winner on random grids */
    double work, usual; /* so far, and on a random grid */
} Race;

static double usual_work(int32_t side) {
    return exp2(side < RELAXATION_SIDE ? 0.65 * side + 2 : 0.45 * side + 8.4);
}

static void take_stock(Race *race, Search *search) {
    race->work = 0;
    race->likeliest = race->runners;
    for (Runner *runner = race->runners; runner < race->runners + RUNNERS; runner++) {
        race->work += has_started(runner) ? (double)runner->work : 0;
        if (runner != &race->runners[FLOORS] &&
            plain_work_ahead(runner) < plain_work_ahead(race->likeliest)) {
            race->likeliest = runner;
        }
    }
    const double done = race->work / (race->work + plain_work_ahead(race->likeliest));
    search->task_count = INT64_C(1) << 40; /* for the progress line */
    search->next_task = max64(search->next_task, (int64_t)(done * 0x1p40));
}

static Runner *choose_leader(Race *race) {
    /* While the best score is poor, the relaxation runs several times slower than it will. So the
     * favourite is trusted, and keeps its fair share, for as long as a random grid would take. */
    const bool is_early = race->work < race->usual;
    race->favourite->trust = is_early && race->favourite->method == &relaxation_method ? 5 : 1;
    if (is_early && (double)race->favourite->work < race->work / (double)RUNNERS) {
        return race->favourite;
    }
    /* On an unusual grid, all get a start, and more benefit of the doubt. */
    const bool is_unusual = race->work > 2 * race->usual;
    const bool is_far_behind =
        race->work > race->usual / 4 && plain_work_ahead(race->likeliest) > 16 * race->usual;
    for (int32_t index = RUNNERS - 1; (is_unusual || is_far_behind) && index >= 0; index--) {
        if (!has_started(&race->runners[index])) {
            return &race->runners[index];
        }
    }
    return find_leader(race->runners, RUNNERS, is_unusual ? 1.0 / 32 : 1.0 / 192);
}

/* With MPI `ranks`, it is only a trial, which pauses once it has seen enough to pick a method. */
static TurnEnd run_race(Race *race, Search *search, int32_t ranks) {
    Runner *leader = race->favourite;
    int64_t allowed = (int64_t)fmin(race->usual / 4, LONGEST_HEAD_START);
    TurnEnd end;
    while ((end = runner_take_turn(leader, &race->grid, max64(allowed, SHORTEST_TURN))) == PAUSED) {
        take_stock(race, search);
        if (ranks > 1 &&
            race->work > fmax(plain_work_ahead(race->likeliest) / 16 / ranks, SHORTEST_TRIAL)) {
            break;
        }
        leader = choose_leader(race);
        allowed = has_started(leader) ? leader->work / 4 : leader->work / 2;
    }
    return end;
}

/* If the race pauses, *likeliest is the method to go on with. */
static TurnEnd hold_race(const Instance *instance, Search *search, int32_t ranks,
                         const Method **likeliest) {
    void **const states = calloc(RUNNERS * (size_t)search->threads, sizeof *states);
    if (!states) {
        return NO_MEMORY;
    }
    Race race = {.grid = {.instance = instance}, .usual = usual_work(instance->rows)};
    race.favourite = &race.runners[instance->rows < RELAXATION_SIDE ? BOUND : RELAXATION];
    for (int32_t index = 0; index < RUNNERS; index++) {
        race.runners[index] = (Runner){
            .method = methods[index],
            .dealer = {.search = search},
            .trust = 1,
            .states = states + index * search->threads,
            .work = (methods[index]->opening_work + 270 * methods[index]->uses_shared_part) *
                    instance_cells(instance)};
    }
    const TurnEnd end = run_race(&race, search, ranks);
    *likeliest = end == PAUSED ? race.likeliest->method : NULL;
    for (int32_t index = 0; index < RUNNERS; index++) {
        runner_close(&race.runners[index]);
    }
    free(race.grid.shared);
    free(states);
    return end;
}

/* MPI ranks can share only one method's tasks. So rank 0 holds a trial, and tells the others. */
static Outcome solve(const Instance *instance, Search *search) {
    const Cluster *const cluster = search->cluster;
    const Method *chosen = NULL;
    if ((!cluster || cluster->rank == 0) &&
        hold_race(instance, search, cluster ? cluster->size : 1, &chosen) == NO_MEMORY) {
        return OUT_OF_MEMORY;
    }
    for (int32_t index = 0; cluster && index < RUNNERS; index++) {
        if (search_regroup(search, chosen == methods[index])) {
            return run_alone(methods[index], instance, search);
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
