#include "kernels/rectangle/parts/method.h"

bool prepare_grid(const Method *method, Grid *grid) {
    if (!method->uses_shared_part || grid->shared) {
        return true;
    }
    grid->shared = allocate(1, sizeof *grid->shared);
    if (grid->shared) {
        find_shared_part(grid->instance, grid->is_plain, grid->shared);
    }
    return grid->shared != NULL;
}

void *open_method(const Method *method, const Grid *grid, Dealer *dealer) {
    void *const state = allocate(1, method->state_bytes);
    if (!state) {
        return NULL;
    }
    memset(state, 0, method->state_bytes);
    if (!method->open(state, grid, dealer)) {
        close_method(method, state);
        return NULL;
    }
    return state;
}

void close_method(const Method *method, void *state) {
    if (state) {
        method->close(state);
        free(state);
    }
}

typedef struct {
    const Method *method;
    Grid grid;
} Job;

static Outcome run_to_the_end(const void *job_pointer, Search *search) {
    const Job *const job = job_pointer;
    Dealer dealer = {.search = search, .is_alone = true};
    void *const state = open_method(job->method, &job->grid, &dealer);
    const TurnEnd end =
        state ? job->method->take_turn(state, &(Turn){.work_left = INT64_MAX}) : NO_MEMORY;
    close_method(job->method, state);
    return end == FINISHED ? SOLVED : OUT_OF_MEMORY;
}

Outcome run_on_grid(const Method *method, Grid grid, Search *search) {
    Job job = {.method = method, .grid = grid};
    if (!prepare_grid(method, &job.grid)) {
        return OUT_OF_MEMORY;
    }
    const Outcome outcome = method->has_one_state
                                ? run_to_the_end(&job, search)
                                : search_in_parallel(search, run_to_the_end, &job);
    free(job.grid.shared);
    return outcome;
}
