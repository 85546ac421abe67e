#include "kernels/lab/parts/regions.h"

#include "kernels/core/random.h"

/* The order is random only in coarse tiers, each 8 times the size of the one before. Within a tier
 * it stays breadth-first, so that consecutive searches share cache lines. */
enum { TIER_BITS = 3, TIERS = 8 };

static int32_t tier_of(const Infection *infection, int32_t vertex) {
    const int32_t zeros = lowest_bit(random_word(&(uint64_t){(uint64_t)vertex}) | bit(63));
    return vertex < infection->exposed ? 0 : TIERS - 1 - min32(zeros / TIER_BITS, TIERS - 2);
}

/* Sets the new number of each vertex that has weight, and returns how many there are. */
static int32_t renumber(const Infection *infection, const int32_t *weights, int32_t *numbers) {
    int32_t next[TIERS + 1] = {0};
    for (int32_t vertex = 0; vertex < infection->count; vertex++) {
        next[tier_of(infection, vertex) + 1] += weights[vertex] > 0;
    }
    for (int32_t tier = 1; tier < TIERS; tier++) {
        next[tier] += next[tier - 1];
    }
    for (int32_t vertex = 0; vertex < infection->count; vertex++) {
        numbers[vertex] = weights[vertex] > 0 ? next[tier_of(infection, vertex)]++ : NO_VERTEX;
    }
    return next[TIERS - 1];
}

static bool build_graph(Regions *regions, const Infection *infection) {
    int32_t *const weights = weigh_pockets(infection);
    int32_t *const numbers = allocate(infection->count, sizeof *numbers);
    Infection *const graph = &regions->graph;
    graph->exposed = infection->exposed;
    graph->count = weights && numbers ? renumber(infection, weights, numbers) : 0;
    graph->vertices = allocate(graph->count, sizeof(Vertex));
    regions->weights = allocate(graph->count, sizeof(int32_t));
    const bool allocated = graph->count && graph->vertices && regions->weights;
    for (int32_t old = 0; allocated && old < infection->count; old++) {
        const Vertex *const from = &infection->vertices[old];
        Vertex vertex = {.cell = from->cell};
        for (int32_t edge = 0; edge < from->degree; edge++) {
            vertex.neighbours[vertex.degree] = numbers[from->neighbours[edge]];
            vertex.degree += numbers[from->neighbours[edge]] != NO_VERTEX;
        }
        if (numbers[old] != NO_VERTEX) {
            graph->vertices[numbers[old]] = vertex;
            regions->weights[numbers[old]] = weights[old];
        }
    }
    free(weights);
    free(numbers);
    return allocated;
}

static bool find_all_cuts(Regions *regions) {
    const Infection *const graph = &regions->graph;
    CutFinder *const finder = cut_finder_create(graph, regions->weights);
    regions->cuts = allocate((int64_t)MOST_CUTS_PER_VERTEX * graph->count, sizeof(Cut));
    const bool allocated = finder && regions->cuts;
    for (int32_t vertex = graph->exposed; allocated && vertex < graph->count; vertex++) {
        regions->count += find_cuts(finder, vertex, regions->cuts + regions->count);
    }
    free(finder);
    return allocated;
}

static void link_cuts(Regions *regions) {
    memset(regions->first_link, -1, (size_t)regions->graph.count * sizeof(int32_t));
    for (int32_t index = 0; index < regions->count; index++) {
        for (int32_t wall = 0; wall < regions->cuts[index].wall_count; wall++) {
            int32_t *const first = &regions->first_link[regions->cuts[index].walls[wall]];
            regions->next_link[index * NEW_WALLS + wall] = *first;
            *first = index * NEW_WALLS + wall;
        }
    }
}

static int heaviest_first(const void *a, const void *b, void *weights) {
    return ((const int32_t *)weights)[*(const int32_t *)b] -
           ((const int32_t *)weights)[*(const int32_t *)a];
}

/* Most vertices have no pocket, and need no sorting. */
static void sort_by_weight(Regions *regions) {
    int32_t heavy = 0, light = regions->graph.count;
    for (int32_t vertex = 0; vertex < regions->graph.count; vertex++) {
        regions->by_weight[regions->weights[vertex] > 1 ? heavy++ : --light] = vertex;
    }
    qsort_r(regions->by_weight, (size_t)heavy, sizeof(int32_t), heaviest_first, regions->weights);
}

bool regions_list(Regions *regions, const Infection *infection) {
    *regions = (Regions){.if_none_saved = infection->empty_cells - NEW_WALLS - infection->count};
    const bool has_graph = build_graph(regions, infection);
    free(infection->vertices);
    if (!has_graph || !find_all_cuts(regions)) {
        return false;
    }
    const int32_t count = regions->graph.count;
    regions->by_weight = allocate(count, sizeof(int32_t));
    regions->first_link = allocate(count, sizeof(int32_t));
    regions->next_link = allocate((int64_t)NEW_WALLS * regions->count, sizeof(int32_t));
    regions->flooded = calloc((size_t)count, sizeof(int32_t));
    regions->stack = allocate(count, sizeof(int32_t));
    if (!regions->by_weight || !regions->first_link || !regions->next_link || !regions->flooded ||
        !regions->stack) {
        return false;
    }
    link_cuts(regions);
    sort_by_weight(regions);
    return true;
}

void regions_free(Regions *regions) {
    void *const blocks[] = {regions->graph.vertices, regions->weights,    regions->by_weight,
                            regions->cuts,           regions->first_link, regions->next_link,
                            regions->flooded,        regions->stack};
    for (size_t index = 0; index < COUNT_OF(blocks); index++) {
        free(blocks[index]);
    }
}

/* Marks the given neighbours of a vertex, and all that they lead to. */
static void flood(Regions *regions, int32_t start, uint8_t sides) {
    regions->stack[0] = start;
    for (int32_t height = 1; height > 0; sides = UINT8_MAX) {
        const Vertex *const vertex = &regions->graph.vertices[regions->stack[--height]];
        for (int32_t edge = 0; edge < vertex->degree; edge++) {
            if (has_bit(sides, edge) &&
                regions->flooded[vertex->neighbours[edge]] != regions->floods) {
                regions->flooded[vertex->neighbours[edge]] = regions->floods;
                regions->stack[height++] = vertex->neighbours[edge];
            }
        }
    }
}

int32_t heaviest_outside(Regions *regions, int32_t first, int32_t second) {
    regions->flooded[first] = regions->flooded[second] = ++regions->floods;
    FOR_CUTS_AT(link, regions, first) {
        const Cut *const cut = cut_of(regions, link);
        if (cut->wall_count == 2 && cut->walls[1 - link % NEW_WALLS] == second) {
            flood(regions, first, cut->sides[link % NEW_WALLS]);
        }
    }
    const int32_t *vertex = regions->by_weight; /* two exposed vertices at least are outside */
    while (regions->flooded[*vertex] == regions->floods) {
        vertex++;
    }
    return *vertex;
}
