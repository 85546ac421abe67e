#include "kernels/rectangle/parts/screen.h"

/* On smaller grids, the set-up cost more than the narrower lanes saved (measured on Zen 5). */
static bool screening_pays(const SignMatrix *matrix) {
    if (matrix->rows < 13) {
        return false;
    }
    const LaneKind exact = lane_scan_kind(matrix);
    return exact == LANE_WIDE || (exact == LANE_32 && matrix->rows >= 17);
}

Screen screen_start(Game *game, int32_t inner_bits) {
    const bool pays = screening_pays(&game->matrix);
    if (pays) {
        game_offer_stripes(game);
    }
    return (Screen){game, inner_bits, .exact = !pays};
}

static bool prepare(Screen *screen) {
    if (!screen->scan && (screen->exact || coarse_open(&screen->coarse, screen->game, SCAN_16_TOTAL,
                                                       SCAN_16_COLUMN))) {
        screen->scan = lane_scan_open(
            screen->exact ? &screen->game->matrix : &screen->coarse.matrix, screen->inner_bits);
    }
    coarse_allow(&screen->coarse, bit(screen->inner_bits));
    return screen->scan != NULL;
}

/* The coarse filter gives up when too many masks need a recheck. The exact one never does. */
bool screen_scan(Screen *screen, int64_t task) {
    while (prepare(screen)) {
        Filter *const filter = screen->exact ? &screen->game->filter : &screen->coarse.filter;
        if (lane_scan_task(screen->scan, task, screen->game->search, filter)) {
            return true;
        }
        free(screen->scan);
        screen->scan = NULL;
        screen->exact = true;
    }
    return false;
}
