#include "bench/harness/base/ticks.h"

#ifdef __x86_64__

#include <errno.h>
#include <linux/futex.h>
#include <signal.h>
#include <string.h>
#include <sys/auxv.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <time.h>
#include <ucontext.h>
#include <unistd.h>

#define TICK_SIGNAL (SIGRTMAX - 1)

/* From <linux/prctl.h>, which has them only since 5.11. */
enum { SET_DISPATCH = 59, DISPATCH_OFF = 0, DISPATCH_ON = 1 };
enum { MAKE_CALLS = 0, REPORT_CALLS = 1 };

/* The kernel reads this byte at each system call. */
static volatile char selector = MAKE_CALLS;
static volatile bool have_stopped;
static volatile int64_t calls_made;
static void (*tick_function)(void);
static timer_t timer;

void let_ticks_in(void) {
    selector = have_stopped ? MAKE_CALLS : REPORT_CALLS;
}

void keep_ticks_out(void) {
    selector = MAKE_CALLS;
}

static bool set_timer(double interval) {
    const struct timespec period = {.tv_nsec = (long)(1e9 * interval)};
    return timer_settime(timer, 0, &(struct itimerspec){period, period}, NULL) == 0;
}

static void stop_ticks(void) {
    have_stopped = true;
    (void)set_timer(0);
}

/* The C library reads the clock in the vDSO, a few pages of the kernel's code. Other code uses the
 * instruction RDTSC or RDTSCP, which is so slow that an interrupt mostly comes just after it. */
static bool is_reading_clock(uintptr_t next_instruction) {
    enum { PAGE = 4096, VDSO_BYTES = 2 * PAGE };
    const char *const code = (const char *)next_instruction; // NOLINT(performance-no-int-to-ptr)
    return next_instruction - getauxval(AT_SYSINFO_EHDR) < VDSO_BYTES ||
           (next_instruction % PAGE >= 3 &&
            (memcmp(code - 2, "\x0F\x31", 2) == 0 || memcmp(code - 3, "\x0F\x01\xF9", 3) == 0));
}

static void handle_tick(const greg_t *registers) {
    if (is_reading_clock((uintptr_t)registers[REG_RIP])) {
        stop_ticks();
    } else {
        tick_function();
    }
}

/* OpenMP wakes its threads at the end of each loop, even where it has none. */
static bool never_sleeps(int number, const greg_t *registers) {
    return number == SYS_mmap || number == SYS_munmap || number == SYS_mremap ||
           number == SYS_brk || number == SYS_madvise ||
           (number == SYS_futex && registers[REG_RSI] == FUTEX_WAKE_PRIVATE);
}

static void handle_system_call(int number, greg_t *registers) {
    enum { INSTRUCTION_BYTES = 2 };
    if (never_sleeps(number, registers)) {
        const long result =
            syscall(number, registers[REG_RDI], registers[REG_RSI], registers[REG_RDX],
                    registers[REG_R10], registers[REG_R8], registers[REG_R9]);
        registers[REG_RAX] = result == -1 ? -errno : result;
        calls_made++;
    } else {
        stop_ticks();
        registers[REG_RAX] = number;
        registers[REG_RIP] -= INSTRUCTION_BYTES;
    }
}

static void handle(int signal_number, siginfo_t *info, void *context) {
    if (selector == MAKE_CALLS) {
        return;
    }
    keep_ticks_out();
    const int error = errno;
    greg_t *const registers = ((ucontext_t *)context)->uc_mcontext.gregs;
    if (signal_number == SIGSYS) {
        handle_system_call(info->si_syscall, registers);
    } else {
        handle_tick(registers);
    }
    errno = error;
    let_ticks_in();
}

/* A system call in another handler, with SIGSYS blocked, would kill the process. */
static bool are_signals_untouched(void) {
    sigset_t blocked;
    if (sigprocmask(SIG_BLOCK, NULL, &blocked) != 0 || sigismember(&blocked, SIGSYS) ||
        sigismember(&blocked, TICK_SIGNAL)) {
        return false;
    }
    for (int number = 1; number <= SIGRTMAX; number++) {
        struct sigaction action;
        if (sigaction(number, NULL, &action) == 0 && action.sa_handler != SIG_DFL &&
            action.sa_handler != SIG_IGN && action.sa_sigaction != handle) {
            return false;
        }
    }
    return true;
}

/* The code may have little stack to spare, so the handlers get their own. */
static bool install_handlers(void) {
    static char stack[1 << 17];
    static bool has_timer;
    struct sigaction action = {.sa_sigaction = handle,
                               .sa_flags = SA_SIGINFO | SA_RESTART | SA_ONSTACK};
    (void)sigfillset(&action.sa_mask);
    struct sigevent event = {
        .sigev_notify = SIGEV_THREAD_ID, .sigev_signo = TICK_SIGNAL, ._sigev_un._tid = gettid()};
    has_timer = has_timer || timer_create(CLOCK_MONOTONIC, &event, &timer) == 0;
    return has_timer &&
           sigaltstack(&(stack_t){.ss_sp = stack, .ss_size = sizeof stack}, NULL) == 0 &&
           sigaction(SIGSYS, &action, NULL) == 0 && sigaction(TICK_SIGNAL, &action, NULL) == 0;
}

/* A handler returns through a system call in the C library's "restorer", which must be let pass. */
bool open_ticks(void (*on_tick)(void), double interval) {
    enum { RESTORER_BYTES = 16 };
    struct sigaction installed;
    tick_function = on_tick;
    have_stopped = false;
    calls_made = 0;
    return are_signals_untouched() && install_handlers() &&
           sigaction(SIGSYS, NULL, &installed) == 0 &&
           prctl(SET_DISPATCH, DISPATCH_ON, installed.sa_restorer, RESTORER_BYTES, &selector) ==
               0 &&
           set_timer(interval);
}

bool have_ticks_stopped(void) {
    return have_stopped;
}

int64_t close_ticks(void) {
    (void)set_timer(0);
    (void)prctl(SET_DISPATCH, DISPATCH_OFF, 0, 0, 0);
    return calls_made;
}

#else

bool open_ticks(void (*on_tick)(void), double interval) {
    (void)on_tick;
    (void)interval;
    return false;
}

void let_ticks_in(void) {
}

void keep_ticks_out(void) {
}

bool have_ticks_stopped(void) {
    return false;
}

int64_t close_ticks(void) {
    return 0;
}

#endif
