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

typedef struct {
    Runner runners[RUNNERS];
    Runner
        *likeliest; /* to finish, of those that work in tasks; floors only guesses its progress */
    double work;
} Race;

/* About what a random grid takes. From 30 rows on, the relaxation is the faster on those. */
static double usual_work(int32_t side) {
    return exp2(side < 30 ? 0.65 * side + 2 : 0.45 * side + 8.4);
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

/* With MPI `ranks`, it is only a trial, which pauses once it has seen enough to pick a method. */
static TurnEnd run_race(Race *race, const Instance *instance, Search *search, int32_t ranks) {
    const double usual = usual_work(instance->rows);
    Runner *leader = &race->runners[instance->rows < 30 ? BOUND : RELAXATION];
    int64_t allowed = (int64_t)fmin(usual / 4, LONGEST_HEAD_START);
    TurnEnd end;
    while ((end = runner_take_turn(leader, instance, max64(allowed, SHORTEST_TURN))) == PAUSED) {
        take_stock(race, search);
        if (ranks > 1 &&
            race->work > fmax(plain_work_ahead(race->likeliest) / 16 / ranks, SHORTEST_TRIAL)) {
            break;
        }
        /* On random grids it starts several times too slowly, while the best score is still poor.
         */
        race->runners[RELAXATION].trust = instance->rows >= 30 && race->work < usual ? 5 : 1;
        /* Once the grid has proven unusual, the others get more benefit of the doubt. They all get
         * a start then, or as soon as the favourite is far behind its usual pace. */
        const bool is_unusual = race->work > 2 * usual;
        const bool is_far_behind =
            race->work > usual / 4 && plain_work_ahead(race->likeliest) > 16 * usual;
        leader = find_leader(race->runners, RUNNERS, is_unusual ? 1.0 / 32 : 1.0 / 192);
        for (int32_t index = 0; (is_unusual || is_far_behind) && index < RUNNERS; index++) {
            leader = has_started(&race->runners[index]) ? leader : &race->runners[index];
        }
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
    Race race = {0};
    for (int32_t index = 0; index < RUNNERS; index++) {
        race.runners[index] =
            (Runner){.method = methods[index],
                     .dealer = {.search = search},
                     .trust = 1,
                     .states = states + index * search->threads,
                     .work = methods[index]->opening_work * instance_cells(instance)};
    }
    const TurnEnd end = run_race(&race, instance, search, ranks);
    *likeliest = end == PAUSED ? race.likeliest->method : NULL;
    for (int32_t index = 0; index < RUNNERS; index++) {
        runner_close(&race.runners[index]);
    }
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
