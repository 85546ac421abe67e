/* Cut vertices: given two walls, one depth-first search rates every third wall at once. A wall
 * saves its own cell, and each subtree below it that has no edge to anything higher.
 *
 * Invariant: every triple's first two walls are tried as a pair. O(cells^3). The search is in
 * infection.c. */
#include "kernels/lab/parts/infection.h"

Outcome lab_cut_vertex_worker(const void *instance, Search *search) {
    Infection infection;
    if (!infection_build(&infection, instance)) {
        return OUT_OF_MEMORY;
    }
    Visit *const visits = visits_allocate(&infection);
    if (visits && infection.count <= NEW_WALLS) {
        infection_seal(&infection, search);
    } else if (visits) {
        /* Task t pairs wall t with all later ones, and wall count-1-t likewise: equal work. */
        const int32_t count = infection.count;
        for (int64_t task; search_claim(search, (count + 1) / 2, &task);) {
            const int32_t firsts[] = {(int32_t)task, count - 1 - (int32_t)task};
            for (int32_t end = 0; end < 1 + (firsts[0] != firsts[1]); end++) {
                for (int32_t second = firsts[end] + 1; second < count; second++) {
                    (void)offer_third_wall(&infection, visits, firsts[end], second, search);
                }
            }
        }
    }
    const Outcome outcome = visits ? SOLVED : OUT_OF_MEMORY;
    free(visits);
    free(infection.vertices);
    return outcome;
}

static Outcome solve(const Instance *instance, Search *search) {
    return lab_cut_vertex_worker(instance, search);
}

const Variant VARIANT = {
    .idea = "every pair: one depth-first search finds the best third wall",
    .solve = solve,
    .operations = lab_pairs_times_cells,
};
