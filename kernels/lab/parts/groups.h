/* The groups of old walls on a board, and where new walls would join them. Walls that touch, even
 * at a corner, are in one group. The first group holds the border, and whatever touches it. */
#pragma once

#include "kernels/lab/parts/ring.h"

/* No square of 2 x 2 cells holds two groups, and the cells off the border fit in 12 squares. */
enum { MOST_GROUPS = 13 };

/* Each member is a set of empty cells. A loop that comes from the group through a new wall has an
 * open side on either hand, so that wall is a pinch, given only the group and the loop's next cell.
 */
typedef struct {
    uint64_t touches;       /* the group is in their ring */
    uint64_t closes;        /* they are pinches, given only the group */
    uint64_t leans[WAYS];   /* they are pinches, given the group and their neighbour this way */
    uint64_t reaches[WAYS]; /* their neighbour this way leans on them */
} Group;

typedef struct {
    Compass compass;
    Ring ring;        /* given all old walls */
    uint64_t exposed; /* the cells next to a virus */
    int32_t count;
    Group list[MOST_GROUPS];
} Groups;

/* Adds to `group` all of `walls` that a chain of them joins to it. */
static inline uint64_t grow_group(Board board, uint64_t walls, uint64_t group) {
    for (uint64_t before = 0; group != before;) {
        before = group;
        const uint64_t line = group | BOARD_SIDEWAYS(board, group);
        group = walls & (line | BOARD_UP_AND_DOWN(board, line));
    }
    return group;
}

/* If a wall's only infected neighbour is an empty cell, moving the wall there saves one more cell.
 * So in a best core, a wall is next to a virus, or has two infected neighbours and a safe one. */
ALWAYS_INLINE uint64_t firm_cells(const Groups *groups, Ring ring) {
    const uint64_t north = ring.open[0], east = ring.open[2], south = ring.open[4],
                   west = ring.open[6];
    return groups->exposed | (north & south & (east | west)) | (east & west & (north | south));
}

static inline void add_group(Groups *groups, uint64_t empty, uint64_t walls) {
    const Compass *const compass = &groups->compass;
    const uint64_t border_is_open = groups->count ? UINT64_MAX : 0;
    Group *const group = &groups->list[groups->count++];
    Ring ring = ring_of(compass, ~walls);
    uint64_t clear = UINT64_MAX;
    UNROLLED for (int32_t way = 0; way < WAYS; way++) {
        ring.open[way] |= ~compass->inside[way] & border_is_open;
        clear &= ring.open[way];
    }
    const uint64_t firm = empty & firm_cells(groups, groups->ring);
    group->touches = firm & ~clear & ring_pinches(groups->ring);
    group->closes = firm & ring_pinches(ring);
    UNROLLED for (int32_t way = 0; way < WAYS; way++) {
        group->leans[way] =
            empty & firm_cells(groups, shut(groups->ring, way)) & ring_pinches(shut(ring, way));
        group->reaches[opposite(way)] = empty & look(compass, group->leans[way], opposite(way));
    }
}

static inline void find_groups(Board board, Groups *groups) {
    const uint64_t open = board.empty | board.viruses;
    groups->compass = compass_of(board);
    groups->ring = ring_of(&groups->compass, open);
    groups->exposed = BOARD_NEIGHBOURS(board, board.viruses);
    groups->count = 0;
    uint64_t walls = board.cells & ~open;
    const uint64_t off_border = groups->compass.inside[1] & groups->compass.inside[opposite(1)];
    uint64_t seed = walls & ~off_border;
    do {
        const uint64_t group = grow_group(board, walls, seed);
        add_group(groups, board.empty, group);
        walls ^= group;
        seed = walls & -walls;
    } while (walls);
}
