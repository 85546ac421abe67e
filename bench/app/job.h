/* One solve, as the plain and the MPI command both do it. */
#pragma once

#include "bench/app/catalogue.h"
#include "bench/harness/base/command.h"

typedef struct {
    Instance *instance;
    const Build *build;
    int32_t threads;
} Job;

extern const Option solve_options[];

/* A variant with an idea of its own starts a team only where that pays. A team is as large as the
 * CPU quota is worth, unless the environment says otherwise. */
int32_t default_threads(const Variant *variant, bool threads_pay, int32_t all_threads);

/* Reads the input and picks the variant. `all_threads` is the default where threads pay. */
Job prepare_job(const Arguments *arguments, int32_t all_threads);

/* With `watched`, a long solve shows progress on a terminal, and Ctrl-C ends the program with the
 * best score so far. `cluster` may be NULL. False when memory runs out. */
bool run_job(const Job *job, Cluster *cluster, bool watched, Solution *solution);

/* By the fastest variant on one thread. */
Solution solve_quietly(const Instance *instance);
