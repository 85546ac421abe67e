/* The context of one solve: its threads, its share of the work, the best score and its progress.
 *
 * A variant splits its work into numbered tasks. A plain loop over them asks search_takes() about
 * each. A search that prunes takes them from search_claim() instead, which balances the load
 * between threads and MPI ranks, and shares their best score. Both report progress. */
#pragma once

#include "kernels/core/arithmetic.h"

#include <stdatomic.h>

/* Below every real score, yet safe to double. */
#define NO_SCORE (-(INT64_C(1) << 61))

typedef enum { SOLVED, OUT_OF_MEMORY } Outcome;

typedef struct {
    int64_t score;
    uint64_t moves; /* what the problem needs to build a witness: a row mask, or packed walls */
} Solution;

/* Other processes that share the search. */
typedef struct Cluster {
    int32_t rank, size;
    /* Returns the next task, and trades *best for the best score of any process. */
    int64_t (*claim)(struct Cluster *cluster, int64_t task_count, int64_t *best);
    /* Waits for every process, restarts the task numbers, and returns whether any said true. */
    bool (*regroup)(struct Cluster *cluster, bool flag);
} Cluster;

typedef struct {
    int32_t threads;
    Cluster *cluster;     /* NULL for a lone process */
    Solution solution;    /* the best found by this process */
    _Atomic int64_t best; /* the best known anywhere */
    atomic_bool cancelled;
    _Atomic int64_t task_count; /* 0 where progress is unknown */
    /* On their own cache line: every claim writes here, while `best` is mostly read. */
    _Alignas(64) _Atomic int64_t next_task;
    _Atomic int64_t vector_operations;
} Search;

void search_init(Search *search, int32_t threads);

static inline int64_t search_best(Search *search) {
    return atomic_load_explicit(&search->best, memory_order_relaxed);
}

/* The rare path of search_offer(). */
void search_improve(Search *search, Solution solution);

/* Keeps the solution if it beats the best known. Any thread may call it. */
static inline void search_offer(Search *search, int64_t score, uint64_t moves) {
    if (__builtin_expect(score > search_best(search), false)) {
        search_improve(search, (Solution){score, moves});
    }
}

/* Whether this process does the task: always, unless MPI ranks share the search. */
bool search_takes(Search *search, int64_t task, int64_t task_count);

/* Takes one of `task_count` tasks. False once they are gone or the search is cancelled. */
bool search_claim(Search *search, int64_t task_count, int64_t *task);

/* Ends one phase of tasks so that another can start. Returns whether any process passed true. */
bool search_regroup(Search *search, bool flag);

/* Runs `worker` once on each of the search's threads. */
Outcome search_in_parallel(Search *search, Outcome (*worker)(const void *job, Search *search),
                           const void *job);

static inline void search_count_vector_operations(Search *search, int64_t count) {
    if (search->threads == 1) { /* a locked addition would show in the shortest solves */
        const int64_t before =
            atomic_load_explicit(&search->vector_operations, memory_order_relaxed);
        atomic_store_explicit(&search->vector_operations, before + count, memory_order_relaxed);
        return;
    }
    atomic_fetch_add_explicit(&search->vector_operations, count, memory_order_relaxed);
}
