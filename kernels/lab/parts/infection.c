#include "kernels/lab/parts/infection.h"

/* Numbers the empty cells beside `cell`, and links `from`, the cell's vertex if any, to them. */
static void reach_neighbours(Infection *infection, int32_t *numbers, int32_t cell, Vertex *from) {
    const Instance *const instance = infection->instance;
    const int32_t columns = instance->columns, column = cell % columns;
    const int32_t beside[] = {cell - columns, column > 0 ? cell - 1 : -1,
                              column + 1 < columns ? cell + 1 : -1,
                              cell + columns < instance_cells(instance) ? cell + columns : -1};
    for (int32_t way = 0; way < 4; way++) {
        const int32_t next = beside[way];
        if (next < 0 || instance->values[next] != EMPTY) {
            continue;
        }
        if (numbers[next] == NO_VERTEX) {
            numbers[next] = infection->count;
            infection->vertices[infection->count++] = (Vertex){.cell = next};
        }
        if (from) {
            from->neighbours[from->degree++] = numbers[next];
        }
    }
}

bool infection_build(Infection *infection, const Instance *instance) {
    const int32_t cells = (int32_t)instance_cells(instance);
    *infection = (Infection){instance, list_cells(instance, EMPTY, NULL),
                             .vertices = allocate(cells, sizeof(Vertex))};
    int32_t *const numbers = allocate(cells, sizeof *numbers);
    if (!numbers || !infection->vertices) {
        free(numbers);
        free(infection->vertices);
        return false;
    }
    for (int32_t cell = 0; cell < cells; cell++) {
        numbers[cell] = NO_VERTEX;
    }
    for (int32_t cell = 0; cell < cells; cell++) {
        if (instance->values[cell] == VIRUS) {
            reach_neighbours(infection, numbers, cell, NULL);
        }
    }
    infection->exposed = infection->count;
    for (int32_t index = 0; index < infection->count; index++) {
        Vertex *const vertex = &infection->vertices[index];
        reach_neighbours(infection, numbers, vertex->cell, vertex);
    }
    free(numbers);
    return true;
}

void infection_seal(const Infection *infection, Search *search) {
    int32_t walls[NEW_WALLS] = {-1, -1, -1};
    int32_t count = 0;
    for (; count < infection->exposed; count++) {
        walls[count] = infection->vertices[count].cell;
    }
    for (int32_t cell = 0; count < NEW_WALLS; cell++) {
        if (infection->instance->values[cell] == EMPTY && cell != walls[0] && cell != walls[1]) {
            walls[count++] = cell;
        }
    }
    search_offer(search, infection->empty_cells - NEW_WALLS,
                 pack_walls(walls[0], walls[1], walls[2]));
}

/* The viruses are the search's root, with order 0. */
struct Visit {
    int32_t order; /* of discovery; 0 if not yet, INT32_MAX for a wall */
    int32_t low;   /* the least order that the subtree touches */
    int32_t
        saved; /* by a wall here: itself, and each child's subtree that touches nothing higher */
    int32_t parent, next_edge;
};

Visit *visits_allocate(const Infection *infection) {
    return allocate(infection->count, sizeof(Visit));
}

typedef struct {
    int32_t reached, best_vertex, best_saved;
} Findings;

static void explore(const Infection *infection, Visit *visits, int32_t start, Findings *found) {
    visits[start] = (Visit){++found->reached, 0, 1, NO_VERTEX, 0};
    for (int32_t current = start; current != NO_VERTEX;) {
        Visit *const visit = &visits[current];
        const Vertex *const vertex = &infection->vertices[current];
        if (visit->next_edge < vertex->degree) {
            const int32_t next = vertex->neighbours[visit->next_edge++];
            if (visits[next].order == 0) {
                const int32_t order = ++found->reached;
                visits[next] = (Visit){order, next < infection->exposed ? 0 : order, 1, current, 0};
                current = next;
            } else {
                visit->low = min32(visit->low, visits[next].order);
            }
            continue;
        }
        if (visit->saved > found->best_saved) {
            found->best_saved = visit->saved;
            found->best_vertex = current;
        }
        current = visit->parent;
        if (current != NO_VERTEX) {
            Visit *const parent = &visits[current];
            parent->saved += visit->low >= parent->order ? found->reached - visit->order + 1 : 0;
            parent->low = min32(parent->low, visit->low);
        }
    }
}

int32_t offer_third_wall(const Infection *infection, Visit *visits, int32_t first, int32_t second,
                         Search *search) {
    for (int32_t vertex = 0; vertex < infection->count; vertex++) {
        visits[vertex].order = vertex == first || vertex == second ? INT32_MAX : 0;
    }
    Findings found = {0};
    while (visits[found.best_vertex].order != 0) { /* any free vertex, should none be reached */
        found.best_vertex++;
    }
    for (int32_t start = 0; start < infection->exposed; start++) {
        if (visits[start].order == 0) {
            explore(infection, visits, start, &found);
        }
    }
    if (first != NO_VERTEX && second != NO_VERTEX) {
        const Vertex *const vertices = infection->vertices;
        search_offer(search,
                     infection->empty_cells - NEW_WALLS - (found.reached - found.best_saved),
                     pack_walls(vertices[first].cell, vertices[second].cell,
                                vertices[found.best_vertex].cell));
    }
    return found.best_vertex;
}

int32_t *weigh_pockets(const Infection *infection) {
    Visit *const visits = visits_allocate(infection);
    int32_t *const by_order = allocate(infection->count, sizeof *by_order);
    int32_t *const weights =
        visits && by_order ? allocate(infection->count, sizeof *weights) : NULL;
    if (weights) {
        (void)offer_third_wall(infection, visits, NO_VERTEX, NO_VERTEX, NULL);
        for (int32_t vertex = 0; vertex < infection->count; vertex++) {
            by_order[visits[vertex].order - 1] = vertex;
        }
        for (int32_t order = 0; order < infection->count; order++) { /* parents first */
            const Visit *const visit = &visits[by_order[order]];
            const bool in_pocket =
                visit->parent != NO_VERTEX &&
                (weights[visit->parent] == 0 || visit->low >= visits[visit->parent].order);
            weights[by_order[order]] = in_pocket ? 0 : visit->saved;
        }
    }
    free(visits);
    free(by_order);
    return weights;
}
