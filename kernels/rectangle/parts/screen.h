/* The screened enumeration, task by task, for the variants that build on screen.c. */
#pragma once

#include "kernels/masks/lane_scan.h"
#include "kernels/rectangle/parts/coarse.h"

#define screen_task PER_ISA(rectangle_screen_task)
#define screen_close PER_ISA(rectangle_screen_close)
#define screen_worker PER_ISA(rectangle_screen_worker)

/* Set the first two or three fields and leave the rest zero. */
typedef struct {
    Game *game;
    int32_t inner_bits;
    bool exact; /* the screen is not, or no longer, worth using */
    Coarse coarse;
    LaneScan *scan;
} Screen;

Outcome screen_task(Screen *screen, int64_t task);
void screen_close(Screen *screen);

/* The whole variant, over whichever tasks it can claim. */
Outcome screen_worker(const void *instance, Search *search);
