/* One thread's lane scan of a game: over the coarse copy while that pays, and exact after. */
#pragma once

#include "kernels/masks/lane_scan.h"
#include "kernels/rectangle/parts/coarse.h"

#define screen_start PER_ISA(rectangle_screen_start)
#define screen_scan PER_ISA(rectangle_screen_scan)

typedef struct {
    Game *game;
    int32_t inner_bits;
    bool exact; /* the coarse copy is not, or no longer, worth using */
    Coarse coarse;
    LaneScan *scan;
} Screen;

/* Decides whether to screen, and if so offers a first score to screen against. */
Screen screen_start(Game *game, int32_t inner_bits);

/* Scans one task. If too many of its masks need a recheck, it is redone in exact lanes. False when
 * memory runs out. */
bool screen_scan(Screen *screen, int64_t task);

static inline void screen_close(Screen *screen) {
    free(screen->scan);
    coarse_close(&screen->coarse);
}
