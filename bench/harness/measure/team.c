#include "bench/harness/measure/team.h"

#include "bench/harness/base/clock.h"
#include "bench/harness/base/system.h"

#include <math.h>
#include <omp.h>
#include <pthread.h>
#include <sys/param.h>
#include <unistd.h>

/* Only a team that starts on the first CPU is sure to fill the cores before their siblings. */
void claim_cpus(int32_t threads, int32_t home_cpu) {
    use_cpus(threads > 1 ? 0 : home_cpu, threads);
}

Team team_open(int32_t threads, int32_t home_cpu) {
    const Team team = {.wanted = threads,
                       .home_cpu = home_cpu,
                       .members = arena_calloc((size_t)threads, sizeof(TeamMember))};
    team.members->waiting_clock = open_waiting_clock(gettid());
    omp_set_num_threads(threads);
    return team;
}

void ready_team(Team *team) {
    const int32_t threads = team->wanted;
    if (threads == 1) {
        claim_cpus(1, team->home_cpu);
        team->obtained = 1;
        return;
    }
    const bool places_itself = omp_get_proc_bind() != omp_proc_bind_false;
    pin_to_cpu(0);
    if (!places_itself) {
        claim_cpus(threads, 0); /* or the variant's own threads would inherit this one CPU */
    }
    const bool pins = !team->obtained && !places_itself && threads <= allowed_cpus()->count;
    int32_t obtained = 0;
#pragma omp parallel num_threads(threads) reduction(+ : obtained)
    {
        obtained++;
        TeamMember *const member = &team->members[omp_get_thread_num()];
        (void)pthread_getcpuclockid(pthread_self(), &member->cpu_clock);
        if (!member->waiting_clock) {
            member->waiting_clock = open_waiting_clock(gettid());
        }
        if (pins && omp_get_thread_num() > 0) {
            pin_to_cpu(omp_get_thread_num());
        }
    }
    team->obtained = obtained;
}

int32_t team_cpus(const Team *team) {
    return MIN(team->wanted, allowed_cpus()->count);
}

/* The process's clock sees a running thread's time only at each tick, or once that thread's own
 * clock is read. */
double team_cpu_seconds(const Team *team) {
    for (int32_t thread = 1; thread < team->obtained; thread++) {
        (void)clock_gettime(team->members[thread].cpu_clock, &(struct timespec){0});
    }
    return cpu_seconds();
}

Waits team_waits(const Team *team) {
    Waits waits = {.least = INFINITY};
    FOR_EACH(member, team->members, team->obtained) {
        const double before = member->waited;
        member->waited = seconds_waited(member->waiting_clock);
        waits.least = fmin(waits.least, member->waited - before);
        waits.longest = fmax(waits.longest, member->waited - before);
    }
    return waits;
}
