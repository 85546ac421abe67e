/* The graph of the empty cells that the viruses reach before any wall is built.
 *
 * A wall costs one empty cell wherever it stands, so the answer is empty - 3 - (cells infected
 * afterwards), and only walls on this graph can lower the last term. */
#pragma once

#include "kernels/lab/lab.h"

enum { NO_VERTEX = -1 };

typedef struct {
    int32_t neighbours[4];
    int32_t degree;
    int32_t cell;
} Vertex;

/* Vertices are numbered in breadth-first order, so the first `exposed` are those beside a virus. */
typedef struct {
    const Instance *instance;
    int32_t empty_cells, count, exposed;
    Vertex *vertices;
} Infection;

/* False when memory runs out. Release with free(infection->vertices). */
bool infection_build(Infection *infection, const Instance *instance);

/* Offers the solution that walls in every virus. Needs exposed <= 3. */
void infection_seal(const Infection *infection, Search *search);

typedef struct Visit Visit;

/* Workspace for offer_third_wall(). NULL when memory runs out. */
Visit *visits_allocate(const Infection *infection);

/* Given up to two walls (else NO_VERTEX), finds the vertex whose removal saves the most, in one
 * depth-first search. Needs count > 3. With both walls given, offers the three as a solution. */
int32_t offer_third_wall(const Infection *infection, Visit *visits, int32_t first, int32_t second,
                         Search *search);
/* For each vertex, what a wall there saves; or 0 where one other wall can enclose the vertex. NULL
 * when memory runs out. Release with free(). Needs count > 3. */
int32_t *weigh_pockets(const Infection *infection);
