/* A rectangle instance as a sign matrix, with the filter that turns its norms into scores. */
#pragma once

#include "kernels/masks/sign_matrix.h"
#include "kernels/rectangle/rectangle.h"

#define game_open PER_ISA(rectangle_game_open)
#define game_offer_greedy PER_ISA(rectangle_game_offer_greedy)

typedef struct {
    Filter filter; /* takes exact norms */
    Search *search;
    SignMatrix matrix;
    int64_t total, floor;                   /* no norm is below the floor */
    uint8_t source_row[RECTANGLE_MAX_SIDE]; /* the instance's row behind each matrix row */
} Game;

/* With `sorted`, rows are ordered by magnitude, largest last. False when memory runs out. */
bool game_open(Game *game, const Instance *instance, Search *search, bool sorted);

/* Works out the norm of a mask of the matrix's rows, and keeps the mask if it is the best. */
static inline void game_offer(Game *game, uint64_t mask) {
    int64_t sums[RECTANGLE_MAX_SIDE];
    signed_sums(&game->matrix, 0, game->matrix.rows, mask, sums);
    (void)game->filter.inspect(&game->filter, mask, norm_of(sums, game->matrix.columns));
}

/* The cheapest first score: every other row. */
static inline void game_offer_stripes(Game *game) {
    game_offer(game, STRIPES % bit(game->matrix.rows - 1));
}

/* A first score, so that pruning starts at once: largest row first, each takes the sign that leaves
 * the smaller norm. Then single rows change their sign, as long as that helps. */
void game_offer_greedy(Game *game);

/* A norm at the floor ends the search. */
static inline bool game_is_settled(const Game *game) {
    return game->filter.needed(&game->filter) < 0;
}

static inline void game_close(Game *game) {
    free(game->matrix.entries);
}
