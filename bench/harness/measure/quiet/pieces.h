/* From the pieces of a sample to its time on a quiet core. Nothing here reads a clock.
 *
 * A sample's calls are cut into pieces of about 200 microseconds, with a look at the core before
 * and after each. A piece that had a neighbour can be timed again. But a slow piece is more likely
 * to meet a neighbour than a quick one, so the quiet pieces alone would make rare, slow calls seem
 * rarer than they are. So the first timing of every piece decides how much work of each kind the
 * sample holds, and the quiet timings only say how long such work takes. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct {
    int64_t calls;
    double first; /* seconds of a call, when the piece was first timed */
    double quiet; /* the same on a quiet core, or 0 */
} Piece;

typedef struct {
    double seconds; /* of a call; NAN while too few pieces have a quiet time */
    size_t wanted;  /* in that case, a piece to time again */
} QuietTime;

/* `previous` is the piece that it last asked for. */
QuietTime quiet_time_of(const Piece *pieces, size_t count, size_t previous);

/* Whether an entry's quiet times can stand for it: it has one in each of the `rounds` that are
 * planned, or at least `fewest` that agree closely. The first `count` are given, with 0 for none.
 */
bool are_enough_quiet_times(const double *seconds, size_t count, size_t rounds, size_t fewest);
