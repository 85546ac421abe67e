/* The threads that make one runner's calls, and the CPUs that they are held to. */
#pragma once

#include <stdint.h>
#include <time.h>

typedef struct {
    clockid_t cpu_clock;
    int waiting_clock;
    double waited; /* at the latest look */
} TeamMember;

typedef struct {
    int32_t wanted;   /* threads */
    int32_t obtained; /* 0 before ready_team() */
    int32_t home_cpu; /* of a lone thread */
    TeamMember *members;
} Team;

/* From now on this thread, and any that it starts, has only as many CPUs as the team is to have
 * threads. So code that starts threads of its own gains nothing from CPUs that its row does not
 * claim. */
void claim_cpus(int32_t threads, int32_t home_cpu);

Team team_open(int32_t threads, int32_t home_cpu);

/* Moves to the home CPU, and has the other threads spinning on cores of their own. */
void ready_team(Team *team);

/* The CPUs that the team can use at once. */
int32_t team_cpus(const Team *team);

double team_cpu_seconds(const Team *team);

/* The seconds that the threads have waited for a CPU since the last look. */
typedef struct {
    double least, longest;
} Waits;
Waits team_waits(const Team *team);
