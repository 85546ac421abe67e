/* gridbench-mpi. Only rank 0 reads options and input, so a mistake in either is reported once. The
 * other ranks wait for its request. */
#include "bench/app/answer.h"
#include "bench/app/job.h"
#include "bench/app/mpi/cluster.h"
#include "bench/harness/base/clock.h"
#include "bench/harness/base/options.h"

#include <omp.h>
#include <unistd.h>

typedef struct {
    int32_t build; /* its place in the registry, or NO_MORE_WORK */
    int32_t threads, header[MOST_HEADER_FIELDS];
} Request;

enum { NO_MORE_WORK = -1 };

static int32_t threads_per_rank;

static void share_request(Request *request) {
    MPI_Bcast(request, sizeof *request, MPI_BYTE, 0, MPI_COMM_WORLD);
}

static void stop_ranks(void) {
    share_request(&(Request){.build = NO_MORE_WORK});
    MPI_Finalize();
}

/* The lowest rank for which `failed` holds, or -1. */
static int first_failure(bool failed) {
    int rank = 0;
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    int first = failed ? rank : INT32_MAX;
    MPI_Allreduce(MPI_IN_PLACE, &first, 1, MPI_INT, MPI_MIN, MPI_COMM_WORLD);
    return first == INT32_MAX ? -1 : first;
}

static Solution best_of_all(Solution own) {
    struct {
        long score;
        int rank;
    } best = {own.score, 0};
    MPI_Comm_rank(MPI_COMM_WORLD, &best.rank);
    MPI_Allreduce(MPI_IN_PLACE, &best, 1, MPI_LONG_INT, MPI_MAXLOC, MPI_COMM_WORLD);
    MPI_Bcast(&own, sizeof own, MPI_BYTE, best.rank, MPI_COMM_WORLD);
    return own;
}

/* Collective. All ranks run one build, since the tasks are numbered by its vector width. */
static Solution solve_together(const Job *job, bool leads, Claims *claims) {
    Instance *const instance = job->instance;
    const int unfit = first_failure(!isa_available(job->build->isa)),
              starved = first_failure(!instance);
    if (leads && unfit >= 0) {
        die(STATUS_UNFIT, "rank %d does not run %s code; choose a narrower --isa", unfit,
            job->build->isa);
    } else if (leads && starved >= 0) {
        die(STATUS_FAILED, "rank %d is out of memory", starved);
    }
    Solution solution = {.score = NO_SCORE};
    if (unfit >= 0 || starved >= 0 || !instance) {
        return solution;
    }
    for (int32_t layer = 0; layer < instance->problem->layer_count; layer++) {
        MPI_Bcast(instance->layers[layer], (int)layer_bytes(instance, layer), MPI_BYTE, 0,
                  MPI_COMM_WORLD);
    }
    RankCluster ranks = cluster_open();
    if (!run_job(job, &ranks.cluster, leads, &solution)) {
        say("rank %d is out of memory", ranks.cluster.rank);
        MPI_Abort(MPI_COMM_WORLD, STATUS_FAILED); /* the others may be waiting for this one */
    }
    cluster_close(&ranks);
    *claims = ranks.claims;
    return best_of_all(solution);
}

static void serve_requests(void) {
    Request request;
    for (share_request(&request); request.build != NO_MORE_WORK; share_request(&request)) {
        const Build *const build = &builds[request.build];
        const Job job = {instance_from_header(find_problem(build->ladder), request.header), build,
                         request.threads};

        (void)solve_together(&job, false, &(Claims){0});
        instance_destroy(job.instance);
    }
    MPI_Finalize();
}

static Status solve(const Arguments *arguments) {
    const AnswerForm form = choose_answer_form(arguments);
    const bool timed = option_switch(arguments, "time");
    const Job job = prepare_job(arguments, threads_per_rank);
    const Instance *const instance = job.instance;
    const double start = wall_seconds();
    Solution solution;
    Claims claims = {0};
    if (instance->problem->distributed) {
        Request request = {(int32_t)(job.build - builds), .threads = job.threads};
        instance_header(instance, request.header);
        share_request(&request);
        solution = solve_together(&job, true, &claims);
    } else {
        say("%s is no search over masks, so one rank solves it", instance->problem->name);
        if (!run_job(&job, NULL, true, &solution)) {
            die(STATUS_FAILED, "out of memory");
        }
    }
    if (timed) {
        say("solved in %.6f s, after MPI's start-up", wall_seconds() - start);
    }
    if (timed && claims.count) {
        say("rank 0 answered %lld claims, in %.1f µs each", (long long)claims.count,
            1e6 * claims.seconds / (double)claims.count);
    }
    print_answer(instance, solution, form);
    instance_destroy(job.instance);
    return STATUS_OK;
}

/* Ranks that mpirun has not bound to CPUs of their own share their machine's. */
static int32_t count_threads(void) {
    MPI_Comm machine = MPI_COMM_NULL;
    int neighbours = 1;
    MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &machine);
    MPI_Comm_size(machine, &neighbours);
    MPI_Comm_free(&machine);
    const int32_t share = max32(1, (int32_t)sysconf(_SC_NPROCESSORS_ONLN) / neighbours);
    int32_t threads =
        getenv("OMP_NUM_THREADS") ? omp_get_max_threads() : min32(omp_get_max_threads(), share);
    MPI_Allreduce(MPI_IN_PLACE, &threads, 1, MPI_INT32_T, MPI_MIN, MPI_COMM_WORLD);
    return threads;
}

static const Option options[] = {{"time", NULL, "say how long the search took"}, {0}};

static const Command solve_command = {
    .name = "solve",
    .operands = "PROBLEM [FILE]",
    .least_operands = 1,
    .most_operands = 2,
    .summary = "Print the answer for one input, sharing the search among the ranks of mpirun.",
    .example = "rectangle grid.txt",
    .options = {solve_options, options},
    .main = solve,
};

int main(int argc, char **argv) {
    int support = 0, rank = 0;
    MPI_Init_thread(&argc, &argv, MPI_THREAD_SERIALIZED, &support);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    threads_per_rank = count_threads();
    if (rank != 0) {
        serve_requests();
        return STATUS_OK;
    }
    on_fatal_error(stop_ranks);
    if (support < MPI_THREAD_SERIALIZED) {
        die(STATUS_FAILED, "this MPI library does not allow calls from threads");
    }
    const Status status =
        dispatch(argc, argv, (const Command *[]){&solve_command, NULL}, NULL, &(Program){0});
    stop_ranks();
    return (int)status;
}
