/* The ranks as a Cluster. Rank 0 holds the next task's number and the best score, and every rank
 * updates them with one-sided atomics, so no rank has to stand by as a master. */
#pragma once

#include "kernels/core/search.h"

#include <mpi.h>

typedef struct {
    Cluster cluster;
    MPI_Win window;
    int rank;
} RankCluster;

/* Both are collective. */
RankCluster cluster_open(void);
void cluster_close(RankCluster *ranks);
