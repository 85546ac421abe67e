#include "bench/harness/measure/quiet/probe.h"

#include "bench/harness/base/clock.h"

#include <math.h>
#include <signal.h>
#include <stdint.h>
#include <time.h>

/* Assembly keeps the compiler and its flags out of both loops. A step of the chain takes 6 cycles
 * on every core: x86's multiplication takes 3, and Arm's addition 1. */
#ifdef __x86_64__
#define ADD(sum) "add %0, " sum "\n"
#define CHAIN_STEP "imul %1, %1\nimul %1, %1\n"
#define COUNT_DOWN "dec %0\njnz 1b\n"
#else
#define ADD(sum) "add " sum ", " sum ", %0\n"
#define CHAIN_STEP ADD("%1") ADD("%1") ADD("%1") ADD("%1") ADD("%1") ADD("%1")
#define COUNT_DOWN "subs %0, %0, 1\nb.ne 1b\n"
#endif
#define ADD_ALL ADD("%1") ADD("%2") ADD("%3") ADD("%4") ADD("%5") ADD("%6")
#define LOOP(body) ".p2align 6\n1:\n" body COUNT_DOWN

enum { STEPS = 1 << 10, CYCLES_OF_A_STEP = 6 };

/* Result files keep this loop's time as their yardstick, so it must stay as it is. */
static void add_independently(void) {
    uint64_t steps = STEPS;
    uint64_t sums[6] = {0};
    __asm__ volatile(LOOP(ADD_ALL ADD_ALL ADD_ALL ADD_ALL ADD_ALL ADD_ALL)
                     : "+r"(steps), "+r"(sums[0]), "+r"(sums[1]), "+r"(sums[2]), "+r"(sums[3]),
                       "+r"(sums[4]), "+r"(sums[5])
                     :
                     : "cc");
}

static void follow_chain(uint64_t steps) {
    uint64_t value = 3;
    __asm__ volatile(LOOP(CHAIN_STEP) : "+r"(steps), "+r"(value) : : "cc");
}

ProbeReading read_probe(void) {
    const double start = wall_seconds();
    add_independently();
    const double middle = wall_seconds();
    follow_chain(STEPS);
    return (ProbeReading){.additions = middle - start, .chain = wall_seconds() - middle};
}

/* An interruption only slows an attempt. */
double measure_clock(void) {
    enum { LONG_CHAIN = 8 * STEPS };
    double best = 0;
    for (int32_t attempt = 0; attempt < 3; attempt++) {
        const double start = wall_seconds();
        follow_chain(LONG_CHAIN);
        best = fmax(best, LONG_CHAIN * CYCLES_OF_A_STEP / (wall_seconds() - start));
    }
    return best;
}

static volatile sig_atomic_t ticks_seen;

static void count_tick(int signal_number) {
    (void)signal_number;
    ticks_seen++;
}

/* The gap that the next tick leaves between readings of the clock, or NAN if none comes. */
static double gap_of_next_tick(void) {
    const sig_atomic_t seen = ticks_seen;
    const double start = wall_seconds();
    for (double before = start, now = start; now < start + 0.1;) {
        const double earlier = before;
        before = now;
        now = wall_seconds();
        if (ticks_seen != seen) {
            return wall_seconds() - earlier;
        }
    }
    return NAN;
}

double measure_tick_cost(void) {
    const struct timespec period = {.tv_nsec = 500000};
    struct sigevent event = {.sigev_notify = SIGEV_SIGNAL, .sigev_signo = SIGRTMAX};
    struct sigaction usual;
    timer_t timer;
    if (timer_create(CLOCK_MONOTONIC, &event, &timer) != 0) {
        return NAN;
    }
    (void)sigaction(SIGRTMAX, &(struct sigaction){.sa_handler = count_tick}, &usual);
    (void)timer_settime(timer, 0, &(struct itimerspec){period, period}, NULL);
    const double first = gap_of_next_tick(); /* which finds the kernel's code out of the cache */
    const double second = isnan(first) ? NAN : gap_of_next_tick();
    (void)timer_delete(timer);
    (void)signal(SIGRTMAX, SIG_IGN); /* drops a late tick */
    (void)sigaction(SIGRTMAX, &usual, NULL);
    return second;
}
