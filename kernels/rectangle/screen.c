/* Screen, then recheck: scan a 16-bit copy of the grid, with four times the lanes, and recompute
 * exactly only the masks that come within the rounding error of the best so far.
 *
 * Invariant: a mask is dropped only if coarse.h's bound proves that it cannot win. Outliers and
 * mixed magnitudes let too many through; the task is then redone, like all after it, in exact
 * lanes. O(2^N * N / lanes). */
#include "kernels/rectangle/parts/screen.h"

/* On a small grid, the set-up costs more than the narrower lanes save. */
static bool screening_pays(const SignMatrix *matrix) {
    if (matrix->rows < 13) {
        return false;
    }
    const LaneKind exact = lane_scan_kind(matrix);
    return exact == LANE_WIDE || (exact == LANE_32 && matrix->rows >= 17);
}

static bool start_screening(Screen *screen) {
    if (!coarse_open(&screen->coarse, screen->game, SCAN_16_TOTAL, SCAN_16_COLUMN)) {
        return false;
    }
    screen->scan = lane_scan_open(&screen->coarse.matrix, screen->inner_bits);
    return screen->scan != NULL;
}

Outcome screen_task(Screen *screen, int64_t task) {
    Game *const game = screen->game;
    if (!screen->exact) {
        if (!screen->scan && !start_screening(screen)) {
            return OUT_OF_MEMORY;
        }
        coarse_allow(&screen->coarse, bit(screen->inner_bits));
        if (lane_scan_task(screen->scan, task, game->search, &screen->coarse.sieve)) {
            return SOLVED;
        }
        free(screen->scan);
        screen->scan = NULL;
        screen->exact = true;
    }
    if (!screen->scan) {
        screen->scan = lane_scan_open(&game->matrix, screen->inner_bits);
    }
    if (!screen->scan) {
        return OUT_OF_MEMORY;
    }
    (void)lane_scan_task(screen->scan, task, game->search, &game->sieve);
    return SOLVED;
}

void screen_close(Screen *screen) {
    free(screen->scan);
    coarse_close(&screen->coarse);
}

/* Painting every other row is a fair first score, and settles a grid of equal rows at once. */
static void offer_stripes(Game *game) {
    const SignMatrix *const matrix = &game->matrix;
    const uint64_t mask = 0x5555555555555555U & (bit(matrix->rows - 1) - 1);
    int64_t sums[RECTANGLE_MAX_SIDE];
    signed_sums(matrix, 0, matrix->rows, mask, sums);
    (void)game->sieve.inspect(&game->sieve, mask, norm_of(sums, matrix->columns));
}

Outcome screen_worker(const void *instance, Search *search) {
    Game game;
    if (!game_open(&game, instance, search, false)) {
        return OUT_OF_MEMORY;
    }
    const int32_t side = game.matrix.rows;
    const MaskTasks tasks = split_masks(side - 1, VECTOR_TASK_BITS);
    Screen screen = {&game, tasks.inner_bits, .exact = !screening_pays(&game.matrix)};
    if (!screen.exact) {
        offer_stripes(&game);
    }
    Outcome outcome = SOLVED;
    for (int64_t task; outcome == SOLVED && !game_is_settled(&game) &&
                       search_claim(search, tasks.count, &task);) {
        outcome = screen_task(&screen, task);
    }
    screen_close(&screen);
    game_close(&game);
    return outcome;
}

static Outcome solve(const Instance *instance, Search *search) {
    return screen_worker(instance, search);
}

const Variant VARIANT = {
    .idea = "screen in 16-bit lanes, recheck the survivors exactly",
    .solve = solve,
    .operations = masks_times_line,
};
