#include "kernels/core/search.h"

#include <omp.h>
#include <stdlib.h>

void search_init(Search *search, int32_t threads) {
    /* One by one, since clearing the whole struct took a tenth of the shortest solves. */
    search->threads = threads;
    search->cluster = NULL;
    search->solution = (Solution){.score = NO_SCORE};
    atomic_init(&search->best, NO_SCORE);
    atomic_init(&search->cancelled, false);
    atomic_init(&search->task_count, 0);
    atomic_init(&search->next_task, 0);
    atomic_init(&search->vector_operations, 0);
    /* Tasks are long enough to hide a dynamic schedule's cost, and often uneven. Left alone,
     * schedule(runtime) would be dynamic with gcc and static with clang. */
    if (threads > 1 && !getenv("OMP_SCHEDULE")) {
        omp_set_schedule(omp_sched_dynamic, 1);
    }
}

static void keep_if_best(Search *search, Solution solution) {
    if (solution.score > search_best(search)) {
        search->solution = solution;
        atomic_store_explicit(&search->best, solution.score, memory_order_relaxed);
    }
}

void search_improve(Search *search, Solution solution) {
    if (search->threads == 1) {
        keep_if_best(search, solution); /* spares a short solve the start of the OpenMP runtime */
        return;
    }
#pragma omp critical(search)
    keep_if_best(search, solution);
}

bool search_takes(Search *search, int64_t task, int64_t task_count) {
    const Cluster *const cluster = search->cluster;
    if (cluster && task % cluster->size != cluster->rank) {
        return false;
    }
    atomic_store_explicit(&search->task_count, task_count, memory_order_relaxed);
    atomic_fetch_add_explicit(&search->next_task, cluster ? cluster->size : 1,
                              memory_order_relaxed);
    return true;
}

static int64_t claim_from_cluster(Search *search, int64_t task_count) {
    int64_t task = 0;
#pragma omp critical(search)
    {
        int64_t best = search_best(search);
        task = search->cluster->claim(search->cluster, task_count, &best);
        search->best = best;
        search->next_task = task + 1;
    }
    return task;
}

bool search_claim(Search *search, int64_t task_count, int64_t *task) {
    if (search->cancelled) {
        return false;
    }
    if (search->task_count != task_count) {
        search->task_count = task_count;
    }
    *task = search->cluster ? claim_from_cluster(search, task_count) : search->next_task++;
    return *task < task_count;
}

bool search_regroup(Search *search, bool flag) {
    search->next_task = 0;
    return search->cluster ? search->cluster->regroup(search->cluster, flag) : flag;
}

Outcome search_in_parallel(Search *search, Outcome (*worker)(const void *job, Search *search),
                           const void *job) {
    if (search->threads == 1) {
        return worker(job, search);
    }
    bool failed = false;
#pragma omp parallel num_threads(search->threads) reduction(|| : failed)
    if (worker(job, search) != SOLVED) {
        failed = true;
        search->cancelled = true;
    }
    return failed ? OUT_OF_MEMORY : SOLVED;
}
