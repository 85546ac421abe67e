/* Every region that a best solution may enclose, found in expected O(cells * log cells).
 *
 * A pocket, which one wall encloses, never needs a wall inside it: that wall does better at its
 * mouth. So each pocket becomes weight on the vertex at its mouth, and leaves the graph.
 *
 * Number the other vertices in any order that starts with the exposed ones, and charge each region
 * to its lowest vertex. Take a best solution that encloses the most vertices. If a region R of it
 * lay within a larger one W with the same lowest vertex and no more walls, then adding W would need
 * no more walls in all, since the size of a boundary is submodular. So each of its regions is one
 * of the few widest cuts between a vertex and all lower ones, which cuts.h finds.
 *
 * That search ends once it has met four lower vertices. In cycles.c's order they may all lie far
 * down a corridor. Here the order is random, so vertex i meets one every cells / i steps whatever
 * the floor plan, and these costs add up to a harmonic series. */
#pragma once

#include "kernels/lab/parts/cuts.h"

typedef struct {
    Infection graph;       /* without the pockets, and renumbered */
    int32_t *weights;      /* of each vertex: itself and its pockets */
    int32_t *by_weight;    /* the vertices, heaviest first */
    int32_t if_none_saved; /* the score */
    Cut *cuts;
    int32_t count;
    int32_t *first_link, *next_link; /* each vertex's list of the cuts that it is a wall of */
    int32_t *flooded, *stack, floods;
} Regions;

/* Needs exposed > 3, and takes over the infection's vertices. False when memory runs out. Free the
 * regions either way. */
bool regions_list(Regions *regions, const Infection *infection);
void regions_free(Regions *regions);

#define FOR_CUTS_AT(link, regions, wall)                                                           \
    for (int32_t link = (regions)->first_link[wall]; link >= 0; link = (regions)->next_link[link])

static inline const Cut *cut_of(const Regions *regions, int32_t link) {
    return &regions->cuts[link / NEW_WALLS];
}

/* The heaviest vertex that is neither of the two walls, nor in a listed region between them. */
int32_t heaviest_outside(Regions *regions, int32_t first, int32_t second);
