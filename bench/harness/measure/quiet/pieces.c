#include "bench/harness/measure/quiet/pieces.h"

#include "bench/harness/base/statistics.h"
#include "bench/harness/base/support.h"

#include <math.h>

/* A neighbour slows code by a factor of two at most, so one of three is the code's own. */
static const double beyond_a_neighbour = 3;

/* The pieces that lack a quiet time may move the result by about this fraction. */
static const double allowed_error = 0.007;
static const double least_seconds = 1.5e-3;
enum { FEWEST_PIECES = 3 };

/* Code that is slow on every hundredth call does other work when a piece is timed again. */
static bool is_same_work(const Piece *piece) {
    const double usual_noise = 1.25;
    return piece->quiet < usual_noise * piece->first &&
           piece->first < beyond_a_neighbour * piece->quiet;
}

/* By how much a neighbour slowed the pieces that were timed again, or NAN if none shows it. */
static double neighbours_factor(const Piece *pieces, size_t count) {
    double first = 0;
    double quiet = 0;
    FOR_EACH(piece, pieces, count) {
        if (piece->quiet > 0 && piece->quiet != piece->first && is_same_work(piece)) {
            first += piece->first;
            quiet += piece->quiet;
        }
    }
    return quiet > 0 ? first / quiet : NAN;
}

static double typical_seconds(const Piece *pieces, size_t count) {
    double *const firsts = checked(calloc(count, sizeof *firsts));
    for (size_t index = 0; index < count; index++) {
        firsts[index] = pieces[index].first;
    }
    const double typical = median_of(firsts, count).value;
    free(firsts);
    return typical;
}

/* The usual pieces of a sample, or the slow ones. */
typedef struct {
    double pieces, calls;
    double quiet_pieces, quiet_calls, quiet_seconds, quiet_squares;
} Stratum;

static void add_piece(Stratum *stratum, const Piece *piece, double quiet) {
    const double calls = (double)piece->calls;
    stratum->pieces++;
    stratum->calls += calls;
    if (quiet > 0) {
        stratum->quiet_pieces++;
        stratum->quiet_calls += calls;
        stratum->quiet_seconds += calls * quiet;
        stratum->quiet_squares += calls * quiet * quiet;
    }
}

/* Whether its quiet pieces can speak for the others, by the standard error of their mean. */
static bool is_known(const Stratum *stratum) {
    if (stratum->quiet_pieces == stratum->pieces) {
        return true;
    }
    if (stratum->quiet_pieces < FEWEST_PIECES || stratum->quiet_seconds < least_seconds) {
        return false;
    }
    const double mean = stratum->quiet_seconds / stratum->quiet_calls;
    const double variance = stratum->quiet_squares / stratum->quiet_calls - mean * mean;
    const double unseen = 1 - stratum->quiet_pieces / stratum->pieces;
    return variance * unseen / (stratum->quiet_pieces - 1) < pow(allowed_error * mean, 2);
}

static double total_seconds(const Stratum *stratum) {
    return stratum->pieces > 0 ? stratum->calls * stratum->quiet_seconds / stratum->quiet_calls : 0;
}

QuietTime quiet_time_of(const Piece *pieces, size_t count, size_t previous) {
    enum { USUAL, SLOW };
    const double slow_from = beyond_a_neighbour * typical_seconds(pieces, count);
    const double factor = neighbours_factor(pieces, count);
    Stratum strata[2] = {0};
    bool needs_factor = false;
    FOR_EACH(piece, pieces, count) {
        const bool is_scaled = piece->quiet > 0 && !is_same_work(piece);
        needs_factor |= is_scaled && isnan(factor);
        add_piece(&strata[piece->first > slow_from], piece,
                  is_scaled ? piece->first / fmax(factor, 1) : piece->quiet);
    }
    /* Neighbouring pieces have neighbouring inputs, so those that speak for all are spread out. */
    const size_t start = previous + count * 5 / 8 + 1;
    for (size_t step = 0; step < count; step++) {
        const size_t index = (start + step) % count;
        if (pieces[index].quiet == 0 &&
            (needs_factor || !is_known(&strata[pieces[index].first > slow_from]))) {
            return (QuietTime){.seconds = NAN, .wanted = index};
        }
    }
    return (QuietTime){.seconds = (total_seconds(&strata[USUAL]) + total_seconds(&strata[SLOW])) /
                                  (strata[USUAL].calls + strata[SLOW].calls)};
}

bool are_enough_quiet_times(const double *seconds, size_t count, size_t rounds, size_t fewest) {
    const double widest_margin = 0.015;
    double *const known = checked(calloc(count + 1, sizeof *known));
    size_t found = 0;
    FOR_EACH(time, seconds, count) {
        if (*time > 0) {
            known[found++] = *time;
        }
    }
    bool is_enough = found == rounds;
    if (!is_enough && found >= fewest && found > 0) {
        const Estimate median = median_of(known, found);
        const double margin = isnan(median.low)
                                  ? margin_of_mean(standard_deviation(known, found), (double)found)
                                  : (median.high - median.low) / 2;
        is_enough = margin < widest_margin * median.value;
    }
    free(known);
    return is_enough;
}
