/* The size of a rotation's tree, from a sample of its paths. */
#pragma once

#include "kernels/flipmaze/parts/tree.h"

#define estimate_nodes PER_ISA(flipmaze_estimate_nodes)

typedef struct {
    uint64_t guide; /* a good mask, whose path is always sampled */
    uint64_t random;
    double spent; /* what the sampling has cost, in nodes of a search */
} Sampling;

/* For the tree's current rotation and quotas. The estimate is right on average. */
double estimate_nodes(Tree *tree, Sampling *sampling);
