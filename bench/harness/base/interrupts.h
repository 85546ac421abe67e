/* Stopping on SIGINT, SIGTERM or SIGHUP, within two seconds and with nothing left behind. */
#pragma once

#include <stdbool.h>

/* From now on those signals set a flag, so that a command can keep what it has. If it has not ended
 * soon after, as when a user's generator is slow, it is ended with abandon(). */
void catch_interrupts(void);
void release_interrupts(void);
bool interrupted(void);

/* Ends the program if there was an interrupt. */
void stop_if_interrupted(void);

/* Kills the children and removes the temporary files. Safe in a signal handler. */
void abandon(void);
