/* A k-d tree of one half's sums. Each node splits its points at the median of one key, and knows
 * the box around them.
 *
 * A key of a vector v is u . v, where u is a fixed vector of 1 and -1. Keys add up as the vectors
 * do, and no key is larger in size than the norm. So if some key of every sum of two boxes' points
 * is too far from 0, the boxes hold no pair that is needed. Keys are exact integers. */
#pragma once

#include "kernels/rectangle/parts/halves.h"

enum { MOST_KEYS = 7, LEAF_POINTS = 16, GROUP_COLUMNS = 8 };
enum { MOST_GROUPS = RECTANGLE_MAX_SIDE / GROUP_COLUMNS };

/* How sums are turned into keys and bytes. */
typedef struct {
    int32_t key_count;
    uint64_t negative_columns[MOST_KEYS]; /* each key's u */
    int32_t shift;  /* a byte is a column's sum over 2^shift, rounded, modulo 256 */
    int32_t groups; /* of columns, whose bytes fill a 64-bit word */
} Projection;

typedef struct {
    int64_t low[MOST_KEYS], high[MOST_KEYS];
} Box;

typedef struct {
    int64_t keys[MOST_KEYS];
    uint64_t mask;
} Point;

/* Node 1 is the root, and node n has the children 2n and 2n + 1. The first has the first half of
 * its leaves, rounded down. Copies of a point fill the last leaf. */
typedef struct {
    int64_t leaf_count;
    Point *points;
    Box *boxes;
    uint64_t *words; /* for each leaf, each group, and each of the leaf's points */
} KdTree;

/* Picks the keys and the scale that suit a search for masks that beat this one. */
Projection choose_projection(const SignMatrix *matrix, uint64_t best_mask);
void find_keys(const Projection *projection, const int64_t *sums, int32_t columns, int64_t *keys);
uint64_t group_word(const Projection *projection, const int64_t *sums, int32_t group);

/* False when memory runs out; close it even then. */
bool kd_tree_open(KdTree *tree, const Half *half, const Steps *steps, const Projection *projection);
void kd_tree_close(KdTree *tree);
Box box_around(const Point points[LEAF_POINTS]);
