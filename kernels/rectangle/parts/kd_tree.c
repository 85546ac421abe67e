#include "kernels/rectangle/parts/kd_tree.h"

#include "kernels/rectangle/parts/directions.h"

#include <math.h>

/* A far pair's bytes are as good as random, with a mean size of 64. A needed pair's mean is kept
 * well below that, but well above the rounding error of 1.5. */
enum { MOST_MEAN_BYTE = 28 };

Projection choose_projection(const SignMatrix *matrix, uint64_t best_mask) {
    int64_t sums[RECTANGLE_MAX_SIDE];
    signed_sums(matrix, 0, matrix->rows, best_mask, sums);
    const int64_t needed = norm_of(sums, matrix->columns);
    Projection projection = {.key_count = 1,
                             .groups = (matrix->columns + GROUP_COLUMNS - 1) / GROUP_COLUMNS};
    /* For each mask whose sums have the signs of the best one's, the first key is the norm itself.
     */
    for (int32_t column = 0; column < matrix->columns; column++) {
        projection.negative_columns[0] |= (uint64_t)(sums[column] < 0) << column;
    }
    Direction directions[MOST_KEYS - 1];
    find_directions(matrix, MOST_KEYS - 1, directions);
    /* A key that seldom exceeds `needed` would only take splits from the others. */
    for (int32_t key = 0; key < MOST_KEYS - 1; key++) {
        if (key == 0 || 2 * sqrt(directions[key].variance * matrix->columns) > (double)needed) {
            projection.negative_columns[projection.key_count++] = directions[key].negative_columns;
        }
    }
    while (needed >> projection.shift > MOST_MEAN_BYTE * matrix->columns) {
        projection.shift++;
    }
    return projection;
}

void find_keys(const Projection *projection, const int64_t *sums, int32_t columns, int64_t *keys) {
    for (int32_t key = 0; key < MOST_KEYS; key++) {
        keys[key] = 0;
        for (int32_t column = 0; key < projection->key_count && column < columns; column++) {
            keys[key] +=
                has_bit(projection->negative_columns[key], column) ? -sums[column] : sums[column];
        }
    }
}

uint64_t group_word(const Projection *projection, const int64_t *sums, int32_t group) {
    const uint64_t half = bit(projection->shift) / 2;
    uint64_t word = 0;
    for (int32_t column = 0; column < GROUP_COLUMNS; column++) {
        const uint64_t sum = (uint64_t)sums[group * GROUP_COLUMNS + column];
        word |= ((sum + half) >> projection->shift & 0xFF) << 8 * column;
    }
    return word;
}

Box box_around(const Point points[LEAF_POINTS]) {
    Box box;
    memcpy(box.low, points->keys, sizeof box.low);
    memcpy(box.high, points->keys, sizeof box.high);
    for (const Point *point = points + 1; point < points + LEAF_POINTS; point++) {
        for (int32_t key = 0; key < MOST_KEYS; key++) {
            box.low[key] = min64(box.low[key], point->keys[key]);
            box.high[key] = max64(box.high[key], point->keys[key]);
        }
    }
    return box;
}

/* Moves the points whose key is below the limit to the front, and returns their number. Each point
 * is swapped whatever its key, since a branch on that would be a coin toss. */
static int64_t partition(Point *points, int64_t count, int32_t key, int64_t limit) {
    int64_t below = 0;
    for (int64_t index = 0; index < count; index++) {
        const Point point = points[index];
        points[index] = points[below];
        points[below] = point;
        below += point.keys[key] < limit;
    }
    return below;
}

/* The key that a sorted sample has where `middle` lies among the points. */
static int64_t choose_pivot(const Point *points, int64_t count, int64_t middle, int32_t key) {
    enum { MOST_SAMPLES = 31 };
    const int64_t samples = clamp64(count / 16, 3, MOST_SAMPLES);
    int64_t sorted[MOST_SAMPLES];
    for (int64_t index = 0; index < samples; index++) {
        const int64_t value = points[index * (count - 1) / (samples - 1)].keys[key];
        int64_t place = index;
        for (; place > 0 && sorted[place - 1] > value; place--) {
            sorted[place] = sorted[place - 1];
        }
        sorted[place] = value;
    }
    return sorted[(middle * (samples - 2) + count / 2) / count + (2 * middle < count)];
}

/* Quickselect: no point before `middle` is left with a larger key than one after it. */
static void split_points(Point *points, int64_t count, int64_t middle, int32_t key) {
    while (middle > 0 && middle < count) {
        const int64_t pivot = choose_pivot(points, count, middle, key);
        int64_t front = partition(points, count, key, pivot);
        if (front > middle) {
            count = front;
            continue;
        }
        if (front == 0) { /* the pivot is the least key, so its equals go first */
            front = partition(points, count, key, pivot + 1);
        }
        points += front;
        count -= front;
        middle -= front;
    }
}

/* The key in which a sample of the points spreads most. */
static int32_t widest_key(const Point *points, int64_t count) {
    Point sample[LEAF_POINTS];
    for (int64_t index = 0; index < LEAF_POINTS; index++) {
        sample[index] = points[index * (count / LEAF_POINTS)];
    }
    const Box box = box_around(sample);
    int32_t widest = 0;
    for (int32_t key = 1; key < MOST_KEYS; key++) {
        if (box.high[key] - box.low[key] > box.high[widest] - box.low[widest]) {
            widest = key;
        }
    }
    return widest;
}

static void build_node(KdTree *tree, int64_t node, Point *points, int64_t leaves) {
    Box *const box = &tree->boxes[node];
    if (leaves == 1) {
        *box = box_around(points);
        return;
    }
    const int64_t count = leaves * LEAF_POINTS, middle = leaves / 2 * LEAF_POINTS;
    split_points(points, count, middle, widest_key(points, count));
    build_node(tree, 2 * node, points, leaves / 2);
    build_node(tree, 2 * node + 1, points + middle, leaves - leaves / 2);
    const Box *const children = &tree->boxes[2 * node];
    for (int32_t key = 0; key < MOST_KEYS; key++) {
        box->low[key] = min64(children[0].low[key], children[1].low[key]);
        box->high[key] = max64(children[0].high[key], children[1].high[key]);
    }
}

static void place_points(KdTree *tree, const Half *half, const Steps *steps,
                         const Projection *projection) {
    const SignMatrix *const matrix = steps->matrix;
    int64_t row_keys[RECTANGLE_MAX_SIDE][MOST_KEYS];
    for (int32_t row = 0; row < matrix->rows; row++) {
        find_keys(projection, sign_row(matrix, row), matrix->columns, row_keys[row]);
    }
    for (int64_t index = 0; index < tree->leaf_count * LEAF_POINTS; index++) {
        Point point = {.mask = half->sums[min64(index, half->count - 1)].mask};
        for (uint64_t rows = point.mask; rows; rows &= rows - 1) {
            for (int32_t key = 0; key < MOST_KEYS; key++) {
                point.keys[key] -= 2 * row_keys[lowest_bit(rows)][key];
            }
        }
        tree->points[index] = point;
    }
}

bool kd_tree_open(KdTree *tree, const Half *half, const Steps *steps,
                  const Projection *projection) {
    const int64_t leaves = (half->count + LEAF_POINTS - 1) / LEAF_POINTS;
    *tree = (KdTree){leaves, allocate_bulk(leaves * LEAF_POINTS, sizeof(Point)),
                     allocate(4 * leaves, sizeof(Box)),
                     allocate_bulk(leaves * LEAF_POINTS * projection->groups, sizeof(uint64_t))};
    if (!tree->points || !tree->boxes || !tree->words) {
        return false;
    }
    place_points(tree, half, steps, projection);
    build_node(tree, 1, tree->points, leaves);
    for (int64_t index = 0; index < leaves * LEAF_POINTS; index++) {
        uint64_t *const leaf = tree->words + index / LEAF_POINTS * LEAF_POINTS * projection->groups;
        int64_t sums[RECTANGLE_MAX_SIDE] = {0};
        add_steps(steps, tree->points[index].mask, sums);
        for (int32_t group = 0; group < projection->groups; group++) {
            leaf[group * LEAF_POINTS + index % LEAF_POINTS] = group_word(projection, sums, group);
        }
    }
    return true;
}

void kd_tree_close(KdTree *tree) {
    free(tree->points);
    free(tree->boxes);
    free(tree->words);
}
