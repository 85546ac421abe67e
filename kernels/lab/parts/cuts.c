/* Menger's theorem: k walls can part two sets exactly when no k + 1 disjoint paths join them. So
 * grow disjoint paths from the inside to the lower-numbered vertices, the "targets". A fourth path
 * proves that there is no cut.
 *
 * Otherwise there is one widest cut with one wall per path. Any unbeaten cut with more walls
 * encloses that cut's region and one of its walls. A target cannot be enclosed, so a cut
 * of two walls can be widened in at most two ways. */
#include "kernels/lab/parts/cuts.h"

typedef struct {
    int32_t path_epoch, from; /* its predecessor, if it is on a path in this epoch */
    int32_t seen_epoch, reached_from, entered;
    bool behind_two_walls;
} Node;

struct CutFinder {
    const Infection *infection;
    const int32_t *weights;
    int32_t inside, also_inside;
    int32_t path_epoch, seen_epoch;
    int32_t *queue, *trail;
    int32_t queued;
    Node nodes[];
};

CutFinder *cut_finder_create(const Infection *infection, const int32_t *weights) {
    const size_t count = (size_t)infection->count;
    CutFinder *const finder =
        calloc(1, sizeof *finder + count * (sizeof(Node) + 2 * sizeof(int32_t)));
    if (finder) {
        finder->infection = infection;
        finder->weights = weights;
        finder->queue = (int32_t *)(finder->nodes + count);
        finder->trail = finder->queue + count;
    }
    return finder;
}

static bool is_source(const CutFinder *finder, int32_t vertex) {
    return vertex == finder->inside || vertex == finder->also_inside;
}

static bool on_path(const CutFinder *finder, int32_t vertex) {
    return finder->nodes[vertex].path_epoch == finder->path_epoch;
}

static bool is_seen(const CutFinder *finder, int32_t vertex) {
    return finder->nodes[vertex].seen_epoch == finder->seen_epoch;
}

static void see(CutFinder *finder, int32_t vertex) {
    finder->nodes[vertex].seen_epoch = finder->seen_epoch;
    finder->queue[finder->queued++] = vertex;
}

static void restart(CutFinder *finder) {
    finder->seen_epoch++;
    finder->queued = 0;
    see(finder, finder->inside);
    if (finder->also_inside != NO_VERTEX) {
        see(finder, finder->also_inside);
    }
}

/* Breadth-first search for an unused target, from the queue's entries at `head` and after. Entering
 * a vertex that is on a path takes that path's place there, and frees its predecessor to look for
 * another way; a vertex may also "enter" itself, to leave its path. */
static int32_t seek_target(CutFinder *finder, int32_t head) {
    for (; head < finder->queued; head++) {
        const int32_t current = finder->queue[head];
        const Vertex *const vertex = &finder->infection->vertices[current];
        for (int32_t edge = 0; edge < vertex->degree + on_path(finder, current); edge++) {
            const int32_t entered = edge < vertex->degree ? vertex->neighbours[edge] : current;
            const int32_t next = on_path(finder, entered) ? finder->nodes[entered].from : entered;
            if (is_seen(finder, next)) {
                continue;
            }
            finder->nodes[next].reached_from = current;
            finder->nodes[next].entered = entered;
            if (next < finder->inside) {
                return next;
            }
            see(finder, next);
        }
    }
    return NO_VERTEX;
}

static void add_path(CutFinder *finder, int32_t target) {
    for (int32_t vertex = target; !is_source(finder, vertex);) {
        const int32_t previous = finder->nodes[vertex].reached_from;
        const int32_t entered = finder->nodes[vertex].entered;
        finder->nodes[entered].from = previous;
        finder->nodes[entered].path_epoch = entered == previous ? 0 : finder->path_epoch;
        vertex = previous;
    }
}

/* The widest cut's wall on one path: the first vertex beyond which an unused target is in reach. */
static int32_t farthest_wall(CutFinder *finder, int32_t target) {
    int32_t length = 0;
    for (int32_t vertex = finder->nodes[target].from; !is_source(finder, vertex);
         vertex = finder->nodes[vertex].from) {
        finder->trail[length++] = vertex;
    }
    while (length > 0) {
        const int32_t vertex = finder->trail[--length], head = finder->queued;
        if (is_seen(finder, vertex)) {
            continue;
        }
        see(finder, vertex);
        if (seek_target(finder, head) != NO_VERTEX) {
            while (finder->queued > head) {
                finder->nodes[finder->queue[--finder->queued]].seen_epoch = 0;
            }
            return vertex;
        }
    }
    return target;
}

static bool find_widest_cut(CutFinder *finder, Cut *cut) {
    *cut = (Cut){0};
    finder->path_epoch++;
    for (;;) {
        restart(finder);
        const int32_t target = seek_target(finder, 0);
        if (target == NO_VERTEX) {
            break;
        }
        if (cut->wall_count == NEW_WALLS) {
            return false;
        }
        add_path(finder, target);
        cut->walls[cut->wall_count++] = target;
    }
    for (int32_t path = 0; path < cut->wall_count; path++) {
        cut->walls[path] = farthest_wall(finder, cut->walls[path]);
    }
    for (int32_t index = 0; index < cut->wall_count; index++) {
        const Vertex *const wall = &finder->infection->vertices[cut->walls[index]];
        for (int32_t edge = 0; edge < wall->degree; edge++) {
            cut->sides[index] |= (uint8_t)(is_seen(finder, wall->neighbours[edge]) << edge);
        }
    }
    for (int32_t index = 0; index < finder->queued; index++) {
        cut->enclosed += finder->weights ? finder->weights[finder->queue[index]] : 1;
    }
    return true;
}

/* For cuts of three walls. */
static bool same_walls(const Cut *a, const Cut *b) {
    int32_t shared = 0;
    for (int32_t pair = 0; pair < NEW_WALLS * NEW_WALLS; pair++) {
        shared += a->walls[pair / NEW_WALLS] == b->walls[pair % NEW_WALLS];
    }
    return shared == NEW_WALLS;
}

int32_t find_cuts(CutFinder *finder, int32_t inside, Cut cuts[MOST_CUTS_PER_VERTEX]) {
    finder->inside = inside;
    finder->also_inside = NO_VERTEX;
    if (finder->nodes[inside].behind_two_walls || !find_widest_cut(finder, &cuts[0])) {
        return 0;
    }
    for (int32_t index = 0; finder->weights && cuts[0].wall_count == 2 && index < finder->queued;
         index++) {
        finder->nodes[finder->queue[index]].behind_two_walls = true;
    }
    int32_t count = 1;

    for (int32_t wall = 0; cuts[0].wall_count == 2 && wall < 2; wall++) {
        finder->also_inside = cuts[0].walls[wall];
        if (finder->also_inside > inside && find_widest_cut(finder, &cuts[count])) {
            count += count == 1 || !same_walls(&cuts[1], &cuts[2]);
        }
    }
    return count;
}
