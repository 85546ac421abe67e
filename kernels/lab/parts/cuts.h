/* The ways to enclose one vertex with at most three walls. */
#pragma once

#include "kernels/lab/parts/infection.h"

enum { MOST_CUTS_PER_VERTEX = 3 };

typedef struct {
    int32_t walls[NEW_WALLS];
    uint8_t sides[NEW_WALLS]; /* of each wall: a bit for each neighbour that is enclosed */
    int32_t wall_count;
    int32_t enclosed; /* weight, not counting the walls */
    int32_t promise;  /* left to the caller */
} Cut;

typedef struct CutFinder CutFinder;

/* `weights` are for a graph without pockets, in which no region has fewer than two walls. A region
 * of two is then worth adding to any that overlaps it, so none starts inside one found before.
 * Without them, each vertex weighs 1. NULL when memory runs out. Release with free(). */
CutFinder *cut_finder_create(const Infection *infection, const int32_t *weights);

/* Finds each cut between `inside` and all lower-numbered vertices (which may be walls themselves)
 * that no other cut beats by enclosing a superset with no more walls. Returns how many. `inside`
 * must not be exposed. Where one wall can do it, that wall must be a lower vertex. */
int32_t find_cuts(CutFinder *finder, int32_t inside, Cut cuts[MOST_CUTS_PER_VERTEX]);
