/* Meeting in the middle for one block of rows.
 *
 * The keys and the bytes must suit the norm that is sought. So rounds with ever larger halves come
 * first, which leave the other rows as in the best mask so far. The last round tries every mask. */
#pragma once

#include "kernels/rectangle/parts/pairs.h"

#define rounds_open PER_ISA(rectangle_rounds_open)
#define rounds_take_turn PER_ISA(rectangle_rounds_take_turn)
#define rounds_work_ahead PER_ISA(rectangle_rounds_work_ahead)
#define rounds_close PER_ISA(rectangle_rounds_close)

typedef struct {
    int32_t half_bits, spare_rows;
    bool is_last;
    double tree_work, pair_work;
    double done; /* the share of its pairs */
} Round;

typedef struct {
    Pairing pairing;
    Halves halves;
    enum { LISTING, BUILDING, PAIRING } stage;
    Round round, previous;
    Solution others; /* the best of the blocks before this one */
    Dealer
        *whole_game; /* gets the scores, and shares out the last round, if this block is the last */
    int32_t threads;
    Dealer dealer;
    Search search; /* its masks are of the block's own rows */
} Rounds;

/* False when memory runs out; close it even then. */
bool rounds_open(Rounds *rounds, const Instance *instance, uint64_t rows, Solution others,
                 Dealer *dealer, bool is_last_block);
TurnEnd rounds_take_turn(Rounds *rounds, Turn *turn);
void rounds_close(Rounds *rounds);

/* Assumes that each further row in the halves multiplies the work as those of the latest round did.
 */
double rounds_work_ahead(const Rounds *rounds);

/* The best mask of this block so far, on top of the others. */
static inline Solution rounds_best(const Rounds *rounds) {
    const Solution own = rounds->search.solution;
    return (Solution){rounds->others.score + own.score,
                      rounds->others.moves |
                          reordered(own.moves, rounds->pairing.block.source_row)};
}
