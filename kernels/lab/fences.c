/* Fences: flood only the walls that close a loop. Old walls that touch, even at a corner, form a
 * group, and the border belongs to one. A fence is a set of new walls that parts two open cells and
 * has no wall to spare. The grid is flat, so a fence lies on a closed loop of walls.
 *
 * Invariant: a loop that met a group twice, or had a short cut between two of its new walls, would
 * fall into two loops, of which one still parts the cells. So a fence's loop has neither, and is
 * one of those below. Each wall of a core that matters has a safe and an infected neighbour
 * (parts/cores.h), so it is in a fence within the core: the core is a union of fences.
 *
 *     one wall  g a g     two walls  g a h b g     three walls  g a h b k c g
 *                                    g a b g                    g a b h c g,  g a b c g
 *
 * O(groups^3) shifts to find the cores, and one lane of a flood for each. Up to 64 cells. */
#include "kernels/lab/parts/cores.h"
#include "kernels/lab/parts/groups.h"

/* The fences of one wall and of two. */
typedef struct {
    uint64_t single;
    uint64_t paired;
    /* Set only for `paired`, since clearing it all would show in the time. */
    uint64_t partners[BOARD_CELLS];
} Fences;

static void note_pairs(Fences *fences, uint64_t cell, uint64_t partners) {
    uint64_t *const noted = &fences->partners[lowest_bit(cell)];
    *noted = (fences->paired & cell ? *noted : 0) | (partners & ~cell);
    fences->paired |= cell;
}

/* g a b g, and g a b c g. */
static void close_one_group(Cores *cores, Fences *fences, const Groups *groups,
                            const Group *group) {
    const Compass *const compass = &groups->compass;
    fences->single |= group->closes;
    UNROLLED for (int32_t way = 0; way < WAYS / 2; way++) {
        for (uint64_t rest = group->leans[way] & group->reaches[way]; rest; rest &= rest - 1) {
            note_pairs(fences, rest & -rest, step(compass, rest & -rest, way));
            note_pairs(fences, step(compass, rest & -rest, way), rest & -rest);
        }
    }
    UNROLLED for (int32_t first = 0; first < WAYS; first++) {
        UNROLLED for (int32_t second = first + 2; second < WAYS; second++) {
            if (!ways_touch(first, second)) {
                add_placements(cores, 1 | step(compass, 1, first) | step(compass, 1, second),
                               group->reaches[first] & group->reaches[second]);
            }
        }
    }
}

/* g a h b g, g a b h c g, and g a h b k c g with k after h. */
static void close_two_groups(Cores *cores, Fences *fences, const Groups *groups, const Group *g,
                             const Group *h) {
    const uint64_t bridges = g->touches & h->touches;
    if (!bridges) {
        return;
    }
    for (uint64_t rest = bridges; rest; rest &= rest - 1) {
        note_pairs(fences, rest & -rest, bridges);
    }
    for (int32_t way = 0; way < WAYS; way++) {
        uint64_t rest = g->leans[way] & h->reaches[way] & ~h->touches &
                        ~look(&groups->compass, g->touches, way);
        for (; rest; rest &= rest - 1) {
            add_cores(cores, (rest & -rest) | step(&groups->compass, rest & -rest, way), bridges);
        }
    }
    for (const Group *k = h + 1; k < groups->list + groups->count; k++) {
        const uint64_t seconds = h->touches & k->touches & ~g->touches;
        const uint64_t thirds = k->touches & g->touches & ~h->touches;
        for (uint64_t firsts = seconds && thirds ? bridges & ~k->touches : 0; firsts;
             firsts &= firsts - 1) {
            for (uint64_t rest = seconds; rest; rest &= rest - 1) {
                add_cores(cores, (firsts & -firsts) | (rest & -rest), thirds);
            }
        }
    }
}

/* The unions of fences of one wall and of two. A pair is listed from its first wall, and so is a
 * union of pairs: its first wall has a later partner, and its third is a partner of one of those.
 */
static void combine(Cores *cores, const Fences *fences) {
    add_subsets(cores, fences->single);
    for (uint64_t cells = fences->paired; cells; cells &= cells - 1) {
        const uint64_t cell = cells & -cells;
        const uint64_t later = -cell ^ cell;
        const uint64_t own = fences->partners[lowest_bit(cells)] & later;
        for (uint64_t rest = own; rest; rest &= rest - 1) {
            const uint64_t theirs = fences->partners[lowest_bit(rest)] & later & ~own;
            /* The second wall is still in `rest`, which gives the pair alone. */
            add_cores(cores, cell | (rest & -rest), rest | theirs | fences->single);
        }
    }
}

static void list_cores(Cores *cores) {
    Groups groups;
    find_groups(cores->board, &groups);
    Fences fences;
    fences.single = fences.paired = 0;
    const Group *const end = groups.list + groups.count;
    for (const Group *g = groups.list; g < end; g++) {
        close_one_group(cores, &fences, &groups, g);
        for (const Group *h = g + 1; h < end; h++) {
            close_two_groups(cores, &fences, &groups, g, h);
        }
    }
    combine(cores, &fences);
}

static Outcome solve(const Instance *instance, Search *search) {
    return solve_by_cores(instance, search, list_cores);
}

const Variant VARIANT = {
    .idea = "try only walls that close a loop with the old walls (up to 64 cells)",
    .kind = BETTER_ALGORITHM,
    .solve = solve,
    .operations = lab_pairs_times_cells,
    .accepts = fits_board,
    .builds_on = "patterns",
};
