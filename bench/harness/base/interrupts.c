#include "bench/harness/base/interrupts.h"

#include "bench/harness/base/files.h"
#include "bench/harness/base/system.h"

#include <signal.h>
#include <sys/time.h>
#include <unistd.h>

static const int stop_signals[] = {SIGINT, SIGTERM, SIGHUP};
static volatile sig_atomic_t was_interrupted;

void abandon(void) {
    end_children();
    remove_temporary_files();
}

static void give_up_waiting(int signal_number) {
    (void)signal_number;
    abandon();
    _exit(STATUS_INTERRUPTED);
}

static void note_interrupt(int signal_number) {
    (void)signal_number;
    if (!was_interrupted) {
        (void)sigaction(SIGALRM, &(struct sigaction){.sa_handler = give_up_waiting}, NULL);
        (void)setitimer(ITIMER_REAL, &(struct itimerval){.it_value = {1, 500000}}, NULL);
    }
    was_interrupted = 1;
}

static void handle_with(void (*handler)(int)) {
    struct sigaction hang_up;
    const bool under_nohup =
        sigaction(SIGHUP, NULL, &hang_up) == 0 && hang_up.sa_handler == SIG_IGN;
    for (size_t index = 0; index < COUNT_OF(stop_signals); index++) {
        if (stop_signals[index] != SIGHUP || !under_nohup) {
            const struct sigaction action = {.sa_handler = handler, .sa_flags = SA_RESTART};
            (void)sigaction(stop_signals[index], &action, NULL);
        }
    }
}

void catch_interrupts(void) {
    adopt_orphans();
    on_fatal_error(abandon);
    handle_with(note_interrupt);
}

void release_interrupts(void) {
    handle_with(SIG_DFL);
}

bool interrupted(void) {
    return was_interrupted;
}

void stop_if_interrupted(void) {
    if (was_interrupted) {
        die(STATUS_INTERRUPTED, "interrupted");
    }
}
