/* Cycles of walls: a wall saves more than its own cell only on a closed cycle of 8-connected walls,
 * so list the few cycles worth closing, and combine them.
 *
 * Take a best solution, less any wall that touches no infected cell or virus. Charge each region
 * that it saves to the region's lowest-numbered vertex. The region's walls part that vertex from
 * all lower ones, and no cut with as few walls encloses more, or swapping it in would save more.
 * So parts/cuts.c finds every such region. Then either some region has two or three walls, and one
 * search for the best third wall completes any two of them; or every region has one wall, and
 * taking the best single wall three times does at least as well.
 *
 * Invariant: a cut is left untried only if its promise cannot beat the best.
 * O(cells^2) at worst, where cuts nest or paths are long, in O(cells) memory. */
#include "kernels/lab/parts/cuts.h"

/* The grid is planar, so a cut is a closed curve of walls. New walls alone need four to enclose a
 * cell. A curve with at most three therefore has an old wall or the border, and each new wall on
 * it lies within two king's moves of one. */
static bool could_be_on_cycle(const Instance *instance, int32_t cell) {
    const int32_t columns = instance->columns, row = cell / columns, column = cell % columns;
    if (row < 2 || column < 2 || row >= instance->rows - 2 || column >= columns - 2) {
        return true;
    }
    for (int32_t near = 0; near < 25; near++) {
        if (instance->values[cell + (near / 5 - 2) * columns + near % 5 - 2] == WALL) {
            return true;
        }
    }
    return false;
}

/* If a region starts at `vertex`, all its lower neighbours are walls. A wall in a plain corridor
 * is never best: moving it one cell towards the viruses saves one more. */
static bool could_start_region(const Infection *infection, int32_t vertex) {
    const Vertex *const vertices = infection->vertices;
    for (int32_t edge = 0; edge < vertices[vertex].degree; edge++) {
        const int32_t wall = vertices[vertex].neighbours[edge];
        if (wall < vertex && ((wall >= infection->exposed && vertices[wall].degree == 2) ||
                              !could_be_on_cycle(infection->instance, vertices[wall].cell))) {
            return false;
        }
    }
    return true;
}

static int32_t list_cuts(const Infection *infection, CutFinder *finder, Cut *cuts) {
    int32_t count = 0;
    for (int32_t vertex = infection->exposed; vertex < infection->count; vertex++) {
        count +=
            could_start_region(infection, vertex) ? find_cuts(finder, vertex, cuts + count) : 0;
    }
    return count;
}

/* What a wall on one vertex could enclose. */
typedef struct {
    int32_t on_side[4]; /* the largest region that holds each neighbour */
    int32_t alone;      /* all regions that need no other wall */
} Behind;

static int32_t survey_walls(const Cut *cuts, int32_t count, Behind *behind) {
    int32_t most_alone = 0;
    for (const Cut *cut = cuts; cut < cuts + count; cut++) {
        for (int32_t index = 0; index < cut->wall_count; index++) {
            int32_t *const on_side = behind[cut->walls[index]].on_side;
            for (int32_t side = 0; side < 4; side++) {
                on_side[side] =
                    max32(on_side[side], has_bit(cut->sides[index], side) ? cut->enclosed : 0);
            }
        }
        if (cut->wall_count == 1) {
            behind[cut->walls[0]].alone += cut->enclosed;
            most_alone = max32(most_alone, behind[cut->walls[0]].alone);
        }
    }
    return most_alone;
}

/* A cut's promise bounds the vertices saved by a best solution in which it is a region with the
 * most walls. Any other region lies on another side of one of its walls, or hangs on the spare wall
 * alone. `behind` starts zeroed. */
static void make_promises(Cut *cuts, int32_t count, Behind *behind) {
    const int32_t most_alone = survey_walls(cuts, count, behind);
    for (Cut *cut = cuts; cut < cuts + count; cut++) {
        int32_t promise = NEW_WALLS + cut->enclosed + (cut->wall_count == 2 ? most_alone : 0);
        for (int32_t index = 0; index < cut->wall_count; index++) {
            for (int32_t side = 0; side < 4; side++) {
                promise +=
                    has_bit(cut->sides[index], side) ? 0 : behind[cut->walls[index]].on_side[side];
            }
        }
        cut->promise = cut->wall_count == 1 ? 0 : promise;
    }
}

static int by_falling_promise(const void *a, const void *b) {
    return ((const Cut *)b)->promise - ((const Cut *)a)->promise;
}

static Outcome combine_cuts(const Infection *infection, Search *search) {
    Visit *const visits = visits_allocate(infection);
    CutFinder *const finder = cut_finder_create(infection, NULL);
    Cut *const cuts = allocate((int64_t)MOST_CUTS_PER_VERTEX * infection->count, sizeof *cuts);
    Behind *const behind = calloc((size_t)infection->count, sizeof *behind);
    const bool allocated = visits && finder && cuts && behind;
    if (allocated) {
        const int32_t first = offer_third_wall(infection, visits, NO_VERTEX, NO_VERTEX, search);
        const int32_t second = offer_third_wall(infection, visits, first, NO_VERTEX, search);
        (void)offer_third_wall(infection, visits, first, second, search);

        const int32_t count = list_cuts(infection, finder, cuts);
        make_promises(cuts, count, behind);
        qsort(cuts, (size_t)count, sizeof *cuts, by_falling_promise);
        const int32_t if_none_saved = infection->empty_cells - NEW_WALLS - infection->count;
        for (const Cut *cut = cuts;
             cut < cuts + count && if_none_saved + cut->promise > search_best(search); cut++) {
            (void)offer_third_wall(infection, visits, cut->walls[0], cut->walls[1], search);
        }
    }
    free(visits);
    free(finder);
    free(cuts);
    free(behind);
    return allocated ? SOLVED : OUT_OF_MEMORY;
}

static Outcome solve(const Instance *instance, Search *search) {
    Infection infection;
    if (!infection_build(&infection, instance)) {
        return OUT_OF_MEMORY;
    }
    Outcome outcome = SOLVED;
    if (infection.exposed <= NEW_WALLS) {
        infection_seal(&infection, search);
    } else {
        outcome = combine_cuts(&infection, search);
    }
    free(infection.vertices);
    return outcome;
}

const Variant VARIANT = {
    .idea = "list the rings of walls that up to three new walls can close, and combine them",
    .kind = BETTER_ALGORITHM,
    .solve = solve,
    .operations = count_cells,
    .builds_on = "cut-vertex",
};
