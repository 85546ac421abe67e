/* One thread's lane scan of a game: over the coarse copy while that pays, and exact after. */
#pragma once

#include "kernels/masks/lane_scan.h"
#include "kernels/rectangle/parts/coarse.h"

#define screen_start PER_ISA(rectangle_screen_start)
#define screen_prepare PER_ISA(rectangle_screen_prepare)

typedef struct {
    Game *game;
    int32_t inner_bits;
    bool exact; /* the coarse copy is not, or no longer, worth using */
    Coarse coarse;
    LaneScan *scan;
} Screen;

/* Decides whether to screen, and if so offers a first score to screen against. */
Screen screen_start(Game *game, int32_t inner_bits);

/* Makes `scan` ready for one more task. False when memory runs out. */
bool screen_prepare(Screen *screen);

/* The coarse filter gives up when too many masks need a recheck. The exact one never does. */
static inline Filter *screen_filter(Screen *screen) {
    return screen->exact ? &screen->game->filter : &screen->coarse.filter;
}

static inline void screen_use_exact_lanes(Screen *screen) {
    free(screen->scan);
    screen->scan = NULL;
    screen->exact = true;
}

static inline void screen_close(Screen *screen) {
    free(screen->scan);
    coarse_close(&screen->coarse);
}
