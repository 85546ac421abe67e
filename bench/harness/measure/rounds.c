#include "bench/harness/measure/rounds.h"

#include "bench/harness/base/clock.h"
#include "bench/harness/base/interrupts.h"
#include "bench/harness/measure/calibrate.h"
#include "bench/harness/measure/quiet/floor.h"
#include "bench/harness/measure/quiet/lookout.h"
#include "bench/harness/measure/shuffle.h"

#include <math.h>

bool is_settled(const TimedCase *timed, const TimedEntry *entry) {
    return entry->is_watchable && is_same_floor(timed->floor, current_outlook().floor) &&
           are_enough_quiet_times(entry->quiet_seconds, timed->rounds_done, timed->method.rounds,
                                  timed->method.fewest_quiet_rounds);
}

static bool is_unsettled(const TimedCase *timed, const TimedEntry *entry) {
    return is_timed(timed, entry) && entry->is_watchable && !is_settled(timed, entry);
}

bool needs_quiet_times(const TimedCase *timed) {
    FOR_ENTRIES(entry, timed) {
        if (is_unsettled(timed, entry)) {
            return true;
        }
    }
    return false;
}

static bool takes_part(const Round *round, const TimedEntry *entry) {
    return round->is_make_up
               ? is_unsettled(round->timed, entry) && entry->quiet_seconds[round->number] == 0
               : is_timed(round->timed, entry);
}

static double seconds_of(const Round *round) {
    double seconds = 0;
    FOR_ENTRIES(entry, round->timed) {
        seconds += takes_part(round, entry) ? entry_seconds(round->timed, entry) : 0;
    }
    return seconds;
}

double round_seconds(const TimedCase *timed) {
    return seconds_of(&(Round){.timed = (TimedCase *)timed});
}

/* What passed for quiet under a floor that was too high was not. */
static void forget_false_quiet(TimedCase *timed) {
    const double floor = current_outlook().floor;
    if (is_same_floor(timed->floor, floor)) {
        return;
    }
    FOR_ENTRIES(entry, timed) {
        if (entry->samples && timed->floor > 0) {
            memset(entry->quiet_seconds, 0, timed->method.rounds * sizeof *entry->quiet_seconds);
        }
    }
    timed->floor = floor;
}

static bool is_running(const TimedCase *timed, const TimedEntry *entry) {
    return entry->pieces && is_timed(timed, entry) && !interrupted();
}

static void sweep(Round *round) {
    TimedCase *const timed = round->timed;
    const int32_t home_cpu = round->observer.case_by_case ? 0 : current_cpu();
    FOR_ENTRIES(entry, timed) {
        if (takes_part(round, entry) && !interrupted()) {
            start_entry(round, entry, home_cpu);
        }
    }
    Turn *const turns = checked(calloc(timed->planned->entry_count, sizeof *turns));
    for (int64_t slice = 0; slice < round->slices; slice++) {
        shuffle_turns(timed, slice, round->slices, turns);
        FOR_EACH(turn, turns, timed->planned->entry_count) {
            if (is_running(timed, turn->entry)) {
                take_turn(round, turn->entry, slice, turn->key);
            }
        }
    }
    free(turns);
}

/* The entries take turns here too, and each moves on through its pieces. So a piece that is timed
 * again does not find its inputs in the cache, or its branches learnt. */
static void find_quiet_times(Round *round) {
    TimedCase *const timed = round->timed;
    for (bool goes_on = true; goes_on;) {
        goes_on = false;
        FOR_ENTRIES(entry, timed) {
            if (!is_running(timed, entry) || !entry->is_watchable ||
                entry->quiet_seconds[round->number] > 0) {
                continue;
            }
            const QuietTime quiet =
                quiet_time_of(entry->pieces, entry->piece_count, entry->last_wanted);
            if (!isnan(quiet.seconds)) {
                entry->quiet_seconds[round->number] = fmax(quiet.seconds, 1e-12);
            } else if (round->patience > 0 && !is_settled(timed, entry)) {
                time_again(round, entry, quiet.wanted);
                goes_on = true;
            }
        }
    }
}

static void time_round(Round *round) {
    forget_false_quiet(round->timed);
    sweep(round);
    find_quiet_times(round);
    forget_false_quiet(round->timed);
    FOR_ENTRIES(entry, round->timed) {
        end_entry(entry);
    }
}

double run_round(TimedCase *timed, Observer observer, double patience) {
    Round round = {.timed = timed,
                   .observer = observer,
                   .number = timed->rounds_done,
                   .slices = slices_of(timed),
                   .patience = patience};
    time_round(&round);
    timed->is_over = true;
    FOR_ENTRIES(entry, timed) {
        timed->is_over &= !is_timed(timed, entry);
    }
    if (!interrupted()) {
        timed->rounds_done++;
        recalibrate(timed);
    }
    return patience - round.patience;
}

double make_up_round(TimedCase *timed, Observer observer, double patience) {
    const double start = wall_seconds();
    forget_false_quiet(timed);
    Round round = {
        .timed = timed, .observer = observer, .is_make_up = true, .slices = slices_of(timed)};
    while (round.number < timed->rounds_done && seconds_of(&round) == 0) {
        round.number++;
    }
    if (round.number == timed->rounds_done || seconds_of(&round) >= patience) {
        return 0;
    }
    round.patience = patience - seconds_of(&round);
    time_round(&round);
    return wall_seconds() - start;
}
