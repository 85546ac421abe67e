/* Ticks reach code that computes, and disturb no other. */
#include "bench/harness/base/ticks.h"
#include "tests/unit.h"

#include <signal.h>
#include <sys/mman.h>
#include <time.h>
#include <unistd.h>

static volatile int32_t ticks;

static void count_tick(void) {
    ticks++;
}

/* cmocka has handlers of its own, as a sanitizer has. */
static void open_or_skip(void) {
    for (int number = 1; number < SIGRTMIN; number++) {
        (void)signal(number, SIG_DFL);
    }
    ticks = 0;
    if (!open_ticks(count_tick, 200e-6)) {
        print_message("This kernel or CPU has no Syscall User Dispatch.\n");
        skip();
    }
    let_ticks_in();
}

static void compute_until(int32_t count) {
    while (ticks < count) {
    }
}

TEST(memory_is_mapped_without_ending_the_ticks) {
    open_or_skip();
    char *const block = mmap(NULL, 4096, PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    *block = 1;
    const int misuse = munmap(block + 1, 1);
    const int use = munmap(block, 4096);
    compute_until(3);
    keep_ticks_out();
    assert_int_equal(misuse, -1);
    assert_int_equal(use, 0);
    assert_false(have_ticks_stopped());
    assert_int_equal(close_ticks(), 3);
}

TEST(a_sleep_is_not_cut_short) {
    open_or_skip();
    compute_until(2);
    const int result = nanosleep(&(struct timespec){.tv_nsec = 5000000}, NULL);
    keep_ticks_out();
    (void)close_ticks();
    assert_int_equal(result, 0);
    assert_true(have_ticks_stopped());
}

TEST(code_that_follows_the_clock_ends_the_ticks) {
    open_or_skip();
    while (!have_ticks_stopped() && ticks < 50) {
        (void)clock_gettime(CLOCK_MONOTONIC, &(struct timespec){0});
    }
    keep_ticks_out();
    (void)close_ticks();
    assert_true(have_ticks_stopped());
}

static void ignore(int number) {
}

TEST(a_process_with_handlers_gets_none) {
    open_or_skip();
    keep_ticks_out();
    (void)close_ticks();
    (void)signal(SIGUSR1, ignore);
    assert_false(open_ticks(count_tick, 200e-6));
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(memory_is_mapped_without_ending_the_ticks),
                                       cmocka_unit_test(a_sleep_is_not_cut_short),
                                       cmocka_unit_test(code_that_follows_the_clock_ends_the_ticks),
                                       cmocka_unit_test(a_process_with_handlers_gets_none)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
