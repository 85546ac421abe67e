/* The screen on threads. Each builds its own few kilobytes of tables, so they share only the task
 * counter and the best score.
 *
 * Invariant: each task is claimed by exactly one thread. O(2^N * N / lanes / threads). */
#include "kernels/rectangle/parts/screen.h"

static Outcome solve(const Instance *instance, Search *search) {
    return search_in_parallel(search, screen_worker, instance);
}

const Variant VARIANT = {
    .idea = "the screen, with the masks dealt out to threads",
    .solve = solve,
    .operations = masks_times_line,
    .threaded = true,
};
