#include "kernels/rectangle/parts/screen.h"

/* On smaller grids, the set-up cost more than the narrower lanes saved (measured on Zen 5). */
static bool screening_pays(const SignMatrix *matrix) {
    if (matrix->rows < 13) {
        return false;
    }
    const LaneKind exact = lane_scan_kind(matrix);
    return exact == LANE_WIDE || (exact == LANE_32 && matrix->rows >= 17);
}

/* Painting every other row is a fair first score, and settles a grid of equal rows at once. */
static void offer_stripes(Game *game) {
    const SignMatrix *const matrix = &game->matrix;
    const uint64_t mask = 0x5555555555555555U & (bit(matrix->rows - 1) - 1);
    int64_t sums[RECTANGLE_MAX_SIDE];
    signed_sums(matrix, 0, matrix->rows, mask, sums);
    (void)game->filter.inspect(&game->filter, mask, norm_of(sums, matrix->columns));
}

Screen screen_start(Game *game, int32_t inner_bits) {
    const bool pays = screening_pays(&game->matrix);
    if (pays) {
        offer_stripes(game);
    }
    return (Screen){game, inner_bits, .exact = !pays};
}

bool screen_prepare(Screen *screen) {
    if (!screen->scan && (screen->exact || coarse_open(&screen->coarse, screen->game, SCAN_16_TOTAL,
                                                       SCAN_16_COLUMN))) {
        screen->scan = lane_scan_open(
            screen->exact ? &screen->game->matrix : &screen->coarse.matrix, screen->inner_bits);
    }
    coarse_allow(&screen->coarse, bit(screen->inner_bits));
    return screen->scan != NULL;
}
