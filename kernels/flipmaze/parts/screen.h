/* The screened enumeration: it shares out the tasks, and gives way to exact lanes where it must. */
#pragma once

#include "kernels/flipmaze/parts/byte_tables.h"

#define screen_task PER_ISA(flipmaze_screen_task)
#define screen_maze PER_ISA(flipmaze_screen_maze)
#define screen_worker PER_ISA(flipmaze_screen_worker)
#define screen_operations PER_ISA(flipmaze_screen_operations)

/* One task, by the loop of the variant `screen`. False when the rechecks run out. */
bool screen_task(Maze *maze, ByteTables *tables, int64_t task, int32_t *rechecks_left);

/* The whole variant, over whichever tasks it can claim. */
Outcome screen_maze(Maze *maze);

/* The same from an instance. */
Outcome screen_worker(const void *instance, Search *search);

/* Its likely cost, in the vector operations of an exact scan. */
double screen_operations(const Maze *maze);
