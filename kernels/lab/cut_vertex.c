/* Cut vertices: given two walls, one depth-first search rates every third wall at once. A wall
 * saves its own cell, and each subtree below it that has no edge to anything higher. That search
 * is offer_third_wall(), in parts/infection.c.
 *
 * Invariant: every triple's first two walls are tried as a pair. O(cells^3). */
#include "kernels/lab/parts/infection.h"

/* Pairs one wall with every later one. False when memory runs out. */
static bool try_first_wall(const Infection *infection, int32_t first, Search *search) {
    Visit *const visits = visits_allocate(infection);
    if (!visits) {
        return false;
    }
    for (int32_t second = first + 1; second < infection->count; second++) {
        (void)offer_third_wall(infection, visits, first, second, search);
    }
    free(visits);
    return true;
}

static Outcome solve(const Instance *instance, Search *search) {
    Infection infection;
    if (!infection_build(&infection, instance)) {
        return OUT_OF_MEMORY;
    }
    const int32_t count = infection.count > NEW_WALLS ? infection.count : 0;
    if (count == 0) {
        infection_seal(&infection, search);
    }
    bool allocated = true;
    for (int32_t first = 0; first < count; first++) {
        if (search_takes(search, first, count)) {
            allocated &= try_first_wall(&infection, first, search);
        }
    }
    free(infection.vertices);
    return allocated ? SOLVED : OUT_OF_MEMORY;
}

const Variant VARIANT = {
    .idea = "try every two walls, and let one depth-first search find the best third",
    .kind = BETTER_ALGORITHM,
    .solve = solve,
    .operations = lab_pairs_times_cells,
    .builds_on = "naive",
};
