/* A study whose true costs are known, to check that a quiet time is still the whole cost. Each
 * variant runs the same chain of multiplications, in a way that might fool the timing.
 * scripts/verdict-experiment holds what it reads against the truth. */
#include <gridbench.h>

#include <signal.h>
#include <stdlib.h>
#include <sys/time.h>
#include <time.h>

enum { STEPS = 8000 };

static bool run_chain(gb_call *call, int64_t units) {
    uint64_t value = 3;
    for (int64_t step = 0; step < units * STEPS; step++) {
        value *= value;
        __asm__ volatile("" : "+r"(value));
    }
    *(uint64_t *)call->output = value & 1; /* which is the same for any number of steps */
    return true;
}

static bool usual(gb_call *call) {
    return run_chain(call, *(const int64_t *)call->data);
}

static bool sometimes_slow(gb_call *call) {
    static int32_t calls;
    return run_chain(call, ++calls % 100 == 0 ? 101 : 1);
}

static bool sleeps(gb_call *call) {
    return nanosleep(&(struct timespec){.tv_nsec = 5000000}, NULL) == 0 && run_chain(call, 1);
}

static int64_t nanoseconds_now(void) {
    struct timespec now;
    (void)clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * 1000000000 + now.tv_nsec;
}

static bool watches_the_clock(gb_call *call) {
    for (const int64_t end = nanoseconds_now() + 5000000; nanoseconds_now() < end;) {
    }
    return run_chain(call, 1);
}

static volatile sig_atomic_t has_rung;

static void ring(int signal_number) {
    (void)signal_number;
    has_rung = true;
}

static bool awaits_its_timer(gb_call *call) {
    has_rung = false;
    if (signal(SIGALRM, ring) == SIG_ERR ||
        setitimer(ITIMER_REAL, &(struct itimerval){.it_value.tv_usec = 5000}, NULL) != 0) {
        return false;
    }
    while (!has_rung) {
    }
    return run_chain(call, 1);
}

/* A block this large is mapped anew in each call. */
static bool allocates(gb_call *call) {
    char *volatile block = malloc(64 << 20);
    const bool succeeded = block && run_chain(call, 1000);
    free(block);
    return succeeded;
}

static void *generate(const gb_case *of, uint64_t seed, const void *data) {
    (void)of, (void)seed, (void)data;
    return calloc(1, 1);
}

int main(int argc, char **argv) {
    static const int64_t once = 1, often = 5000;
    static const gb_variant variants[] = {
        {"usual", "1 times", usual, .data = &once},
        {"a loop 5,000 times as long", "5000 times", usual, .data = &often},
        {"every hundredth call does 100 more", "2 times", .run = sometimes_slow},
        {"a call that allocates", "1000 times", .run = allocates},
        {"a call that sleeps", "5 ms", .run = sleeps},
        {"a call that watches the clock", "5 ms", .run = watches_the_clock},
        {"a call that waits for its own timer", "5 ms", .run = awaits_its_timer}};
    static const gb_case cases[] = {{.rows = 1}};
    const gb_study study = {.name = "costs",
                            .variants = variants,
                            .variant_count = sizeof variants / sizeof *variants,
                            .cases = cases,
                            .case_count = 1,
                            .generate = generate,
                            .output_size = sizeof(uint64_t)};
    return gb_main(argc, argv, &study, 1);
}
