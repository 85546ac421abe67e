/* Important separators: list every region worth enclosing in near-linear time, and add up each
 * choice of three walls from that list, with no search of the grid.
 *
 * parts/regions.h lists the regions, and proves that a best solution is made of them. Its graph has
 * no region that one wall encloses, so a solution saves its walls' weights and some regions of two
 * or three walls. Either one region touches all three walls; or two regions share one wall; or all
 * regions lie between the same two walls, and the third is the heaviest vertex outside them; or
 * there is no region, and the walls are the three heaviest.
 *
 * Invariant: no score is offered that its walls do not reach. Expected O(cells * log cells) time on
 * every grid, in O(cells) memory. */
#include "kernels/lab/parts/regions.h"

static int32_t place_among(const int32_t walls[NEW_WALLS], int32_t vertex) {
    return vertex == walls[0] ? 0 : vertex == walls[1] ? 1 : vertex == walls[2] ? 2 : -1;
}

/* Adds up the regions that these walls enclose; the third may be NO_VERTEX. Listed regions could
 * count a cell twice only if one held a wall. That wall's own region would then lie inside, since
 * else one wall would enclose both, and so the two would share a side of a wall. Such walls waste
 * one of their number, and get -1. */
static int32_t enclosed_by(const Regions *regions, const int32_t walls[NEW_WALLS]) {
    uint8_t taken[NEW_WALLS] = {0};
    int32_t enclosed = 0;
    for (int32_t index = 0; index < NEW_WALLS && walls[index] != NO_VERTEX; index++) {
        FOR_CUTS_AT(link, regions, walls[index]) {
            const Cut *const cut = cut_of(regions, link);
            bool counts = cut->walls[0] == walls[index]; /* so that it is met once */
            for (int32_t wall = 1; counts && wall < cut->wall_count; wall++) {
                counts = place_among(walls, cut->walls[wall]) >= 0;
            }
            for (int32_t wall = 0; counts && wall < cut->wall_count; wall++) {
                uint8_t *const sides = &taken[place_among(walls, cut->walls[wall])];
                if (*sides & cut->sides[wall]) {
                    return -1;
                }
                *sides |= cut->sides[wall];
            }
            enclosed += counts ? cut->enclosed : 0;
        }
    }
    return enclosed;
}

static int32_t score_of(const Regions *regions, const int32_t walls[NEW_WALLS], int32_t enclosed) {
    const int32_t *const weights = regions->weights;
    return regions->if_none_saved + enclosed + weights[walls[0]] + weights[walls[1]] +
           weights[walls[2]];
}

static void offer(const Regions *regions, const int32_t walls[NEW_WALLS], int32_t enclosed,
                  Search *search) {
    const Vertex *const vertices = regions->graph.vertices;
    if (enclosed >= 0 && score_of(regions, walls, enclosed) > search_best(search)) {
        search_offer(
            search, score_of(regions, walls, enclosed),
            pack_walls(vertices[walls[0]].cell, vertices[walls[1]].cell, vertices[walls[2]].cell));
    }
}

static void try_shared_walls(const Regions *regions, const Cut *cut, Search *search) {
    for (int32_t shared = 0; shared < 2; shared++) {
        FOR_CUTS_AT(link, regions, cut->walls[shared]) {
            const Cut *const other = cut_of(regions, link);
            const int32_t walls[] = {cut->walls[0], cut->walls[1],
                                     other->walls[other->walls[0] == cut->walls[shared]]};
            if (other > cut && other->wall_count == 2 && walls[2] != cut->walls[!shared]) {
                offer(regions, walls, enclosed_by(regions, walls), search);
            }
        }
    }
}

/* The regions are flooded only if the heaviest vertex of all could make a winner. */
static void try_heaviest_outside(Regions *regions, const Cut *cut, Search *search) {
    const int32_t enclosed =
        enclosed_by(regions, (int32_t[]){cut->walls[0], cut->walls[1], NO_VERTEX});
    int32_t walls[] = {cut->walls[0], cut->walls[1], regions->by_weight[0]};
    if (score_of(regions, walls, enclosed) > search_best(search)) {
        walls[2] = heaviest_outside(regions, walls[0], walls[1]);
        offer(regions, walls, enclosed, search);
    }
}

static Outcome solve(const Instance *instance, Search *search) {
    Infection infection;
    if (!infection_build(&infection, instance)) {
        return OUT_OF_MEMORY;
    }
    if (infection.exposed <= NEW_WALLS) {
        infection_seal(&infection, search);
        free(infection.vertices);
        return SOLVED;
    }
    Regions regions;
    const bool allocated = regions_list(&regions, &infection);
    for (int32_t index = 0; allocated && index < regions.count; index++) {
        const Cut *const cut = &regions.cuts[index];
        if (cut->wall_count == NEW_WALLS) {
            offer(&regions, cut->walls, enclosed_by(&regions, cut->walls), search);
        } else {
            try_shared_walls(&regions, cut, search);
            try_heaviest_outside(&regions, cut, search);
        }
    }
    if (allocated) {
        offer(&regions, regions.by_weight, 0, search);
    }
    regions_free(&regions);
    return allocated ? SOLVED : OUT_OF_MEMORY;
}

const Variant VARIANT = {
    .idea =
        "list the sets of walls that cut off the most cells, and combine them by looking them up",
    .kind = BETTER_ALGORITHM,
    .solve = solve,
    .operations = count_cells,
    .builds_on = "cycles",
};
