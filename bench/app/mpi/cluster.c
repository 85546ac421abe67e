#include "bench/app/mpi/cluster.h"

enum { NEXT_TASK, BEST_SCORE, SLOTS };

/* Returns what the slot held before. MPI's default error handler ends the job on any failure. */
static int64_t update(const RankCluster *ranks, MPI_Aint slot, MPI_Op operation, int64_t operand) {
    int64_t before = 0;
    MPI_Fetch_and_op(&operand, &before, MPI_INT64_T, 0, slot, operation, ranks->window);
    MPI_Win_flush(0, ranks->window);
    return before;
}

static int64_t claim(Cluster *cluster, int64_t task_count, int64_t *best) {
    (void)task_count;
    const RankCluster *const ranks = (const RankCluster *)cluster;
    *best = max64(*best, update(ranks, BEST_SCORE, MPI_MAX, *best));
    return update(ranks, NEXT_TASK, MPI_SUM, 1);
}

static bool regroup(Cluster *cluster, bool flag) {
    const RankCluster *const ranks = (const RankCluster *)cluster;
    MPI_Allreduce(MPI_IN_PLACE, &flag, 1, MPI_C_BOOL, MPI_LOR, MPI_COMM_WORLD);
    if (ranks->rank == 0) {
        (void)update(ranks, NEXT_TASK, MPI_REPLACE, 0);
    }
    MPI_Barrier(MPI_COMM_WORLD);
    return flag;
}

RankCluster cluster_open(void) {
    RankCluster ranks = {.cluster = {.claim = claim, .regroup = regroup}};
    MPI_Comm_rank(MPI_COMM_WORLD, &ranks.rank);
    ranks.cluster.rank = ranks.rank;
    MPI_Comm_size(MPI_COMM_WORLD, &ranks.cluster.size);
    int64_t *slots = NULL;
    MPI_Win_allocate(SLOTS * sizeof *slots, sizeof *slots, MPI_INFO_NULL, MPI_COMM_WORLD,
                     (void *)&slots, &ranks.window);
    MPI_Win_lock_all(0, ranks.window);
    if (ranks.rank == 0) {
        (void)update(&ranks, BEST_SCORE, MPI_REPLACE, NO_SCORE);
    }
    (void)regroup(&ranks.cluster, false);
    return ranks;
}

void cluster_close(RankCluster *ranks) {
    MPI_Win_unlock_all(ranks->window);
    MPI_Win_free(&ranks->window);
}
