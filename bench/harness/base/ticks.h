/* Interrupting code that only computes, at regular ticks, in a way that it cannot notice.
 *
 * Theory of operation. A timer sends a signal, whose handler calls a function of the caller's. That
 * would cut a sleep short, and time that passed in the handler would fool code that follows a
 * clock. So Linux is asked to report each system call before it is made (Syscall User Dispatch).
 * One that cannot sleep, as when malloc maps memory, is made on the code's behalf. At any other,
 * the ticks stop for good, and the code then makes the call as usual. A tick that finds the code
 * reading a clock stops them too. This needs x86-64 and Linux 5.11. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* Readies the timer, which at first ticks in vain. False if it cannot, or if the process has
 * signal handlers of its own or blocks signals. */
bool open_ticks(void (*on_tick)(void), double interval);

/* The code between these two gets the ticks. They make no system call, so they can be timed. */
void let_ticks_in(void);
void keep_ticks_out(void);

/* Whether the code has done more than compute, since the ticks were opened. */
bool have_ticks_stopped(void);

/* Returns how many system calls were made for the code, each some microseconds slower. */
int64_t close_ticks(void);
