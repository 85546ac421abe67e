#include "kernels/core/search.h"

#include <sched.h>

void search_init(Search *search, int32_t threads) {
    *search = (Search){.threads = threads, .solution = {.score = NO_SCORE}, .best = NO_SCORE};
}

static void lock(Search *search) {
    while (atomic_exchange_explicit(&search->locked, true, memory_order_acquire)) {
        sched_yield();
    }
}

static void unlock(Search *search) {
    atomic_store_explicit(&search->locked, false, memory_order_release);
}

void search_offer(Search *search, int64_t score, uint64_t moves) {
    if (score <= search_best(search)) {
        return;
    }
    lock(search);
    if (score > search_best(search)) {
        search->solution = (Solution){score, moves};
        atomic_store_explicit(&search->best, score, memory_order_relaxed);
    }
    unlock(search);
}

static int64_t claim_from_cluster(Search *search) {
    lock(search);
    int64_t best = search_best(search);
    const int64_t task = search->cluster->claim(search->cluster, &best);
    search->best = best;
    search->next_task = task + 1;
    unlock(search);
    return task;
}

bool search_claim(Search *search, int64_t task_count, int64_t *task) {
    if (search->cancelled) {
        return false;
    }
    if (search->task_count != task_count) {
        search->task_count = task_count;
    }
    *task = search->cluster ? claim_from_cluster(search) : search->next_task++;
    return *task < task_count;
}

bool search_regroup(Search *search, bool flag) {
    search->next_task = 0;
    return search->cluster ? search->cluster->regroup(search->cluster, flag) : flag;
}

Outcome search_in_parallel(Search *search, Outcome (*worker)(const void *job, Search *search),
                           const void *job) {
    if (search->threads == 1) {
        return worker(job, search); /* spares a short solve the start of the OpenMP runtime */
    }
    bool failed = false;
#pragma omp parallel num_threads(search->threads) reduction(|| : failed)
    if (worker(job, search) != SOLVED) {
        failed = true;
        search->cancelled = true;
    }
    return failed ? OUT_OF_MEMORY : SOLVED;
}
