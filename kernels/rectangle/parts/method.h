/* An exact search that can pause, so that race.c can let several of them take turns.
 *
 * A turn is measured in work, never in time, so a run on one thread repeats exactly. A unit of work
 * is about a nanosecond on an AMD Zen 3. */
#pragma once

#include "kernels/rectangle/parts/shared_part.h"

/* What several methods, and all their threads, read. */
typedef struct {
    const Instance *instance;
    bool is_plain;      /* as find_shared_part() takes it */
    SharedPart *shared; /* NULL until a method needs it. Release with free() */
} Grid;

/* Hands one search's tasks to its threads. */
typedef struct {
    Search *search;
    bool is_alone; /* no other search runs, so its tasks also go to MPI ranks, and show progress */
    _Atomic int64_t next_task;
} Dealer;

typedef struct {
    int64_t work_left; /* a method takes its work off, and pauses once none is left */
    double done;       /* it leaves here the share of the whole search that this thread has done */
    int64_t next_step; /* the work of a step that cannot pause, if it has paused before one */
} Turn;

typedef enum { PAUSED, FINISHED, NO_MEMORY } TurnEnd;

typedef struct {
    size_t state_bytes; /* each thread has a state, which starts as zeros */
    /* False when memory runs out. The state is closed even then. */
    bool (*open)(void *state, const Grid *grid, Dealer *dealer);
    TurnEnd (*take_turn)(void *state, Turn *turn);
    void (*close)(void *state);
    int64_t opening_work; /* for each cell of the grid */
    bool uses_shared_part;
    bool has_one_state; /* it starts threads itself, or needs none */
} Method;

#define bound_method PER_ISA(rectangle_bound_method)
#define relaxation_method PER_ISA(rectangle_relaxation_method)
#define meet_method PER_ISA(rectangle_meet_method)
#define diagonal_method PER_ISA(rectangle_diagonal_method)
#define totals_method PER_ISA(rectangle_totals_method)
#define floors_method PER_ISA(rectangle_floors_method)

#ifdef ISA
extern const Method bound_method, relaxation_method, meet_method, diagonal_method, floors_method,
    totals_method;
#endif

/* Takes one of `count` tasks. False once they are gone. */
static inline bool deal_task(Dealer *dealer, int64_t count, int64_t *task) {
    if (dealer->is_alone) {
        return search_claim(dealer->search, count, task);
    }
    *task = dealer->next_task++;
    return *task < count;
}

/* Shuffles the numbers below `count`, a power of two, so that the first few tasks are a fair sample
 * of all. Multiplying by an odd number gives each remainder once. */
static inline int64_t scattered(int64_t task, int64_t count) {
    const int64_t stride = (int64_t)(0.618 * (double)count) | 1;
    return (task + 1) * stride & (count - 1);
}

/* Finds what the method needs of the grid, before any thread opens it. False when memory runs out.
 */
bool prepare_grid(const Method *method, Grid *grid);

/* The work that prepare_grid() would still take. */
static inline int64_t preparing_work(const Method *method, const Grid *grid) {
    const int64_t work = (grid->is_plain ? 100 : 320) * instance_cells(grid->instance);
    return method->uses_shared_part && !grid->shared ? work : 0;
}

/* NULL when memory runs out. */
void *open_method(const Method *method, const Grid *grid, Dealer *dealer);
void close_method(const Method *method, void *state);

/* Runs one method from start to end. The grid has no shared part yet. */
Outcome run_on_grid(const Method *method, Grid grid, Search *search);

static inline Outcome run_alone(const Method *method, const Instance *instance, Search *search) {
    return run_on_grid(method, (Grid){.instance = instance}, search);
}
