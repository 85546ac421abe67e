/* The ranks as a Cluster, by plain messages, which every MPI can send over every network.
 *
 * Rank 0 deals out the tasks, and answers requests between tasks of its own. Each other rank asks
 * for its next batch as soon as it starts on one, so the answer travels while it works. A request
 * and its answer both carry the best score. Batches shrink towards the end, so that all ranks
 * finish together. */
#pragma once

#include "kernels/core/search.h"

#include <mpi.h>

typedef struct {
    int64_t first, end; /* tasks */
    int64_t best;
} Batch;

/* The requests that rank 0 answered between its own tasks, and what they cost it. */
typedef struct {
    int64_t count;
    double seconds;
} Claims;

typedef struct {
    Cluster cluster;
    Batch batch; /* in hand; on rank 0, all that is not dealt out yet */

    /* On rank 0 */
    double last_poll;
    int32_t finished_ranks;
    Claims claims;

    /* On the others */
    bool has_asked;
} RankCluster;

/* Closing is collective. */
RankCluster cluster_open(void);
void cluster_close(RankCluster *ranks);
