#include "kernels/flipmaze/parts/left_out.h"

#include "kernels/vector/lanes.h"

/* Turning column j away from its better orientation costs |sums[j]|. No loss exceeds VALUE_LIMIT,
 * so a cost can stop there, and that cost also rules out the lanes beyond the last column. */
static void price_turns(const Maze *maze, int32_t *restrict to_keep, int32_t *restrict to_flip) {
    const int32_t columns = maze->view.columns;
    for (int32_t column = 0; column < columns; column++) {
        const int32_t sum = (int32_t)clamp64(maze->sums[column], -VALUE_LIMIT, VALUE_LIMIT);
        to_keep[column] = max32(-sum, 0);
        to_flip[column] = max32(sum, 0);
    }
    vec_store(to_keep + columns, lane_splat(LANE_32, VALUE_LIMIT));
    vec_store(to_flip + columns, lane_splat(LANE_32, VALUE_LIMIT));
}

/* An even row and the row below it have one odd cell in each column. This gives the faces that
 * those cells show under the mask, for a vector of columns. */
ALWAYS_INLINE Vec odd_cells(const Maze *maze, uint64_t mask, int32_t row, int32_t column) {
    const int32_t cell = row * maze->view.columns + column;
    return vec_select(lanes_with_bit(LANE_32, 0), vec_load(maze->faces[has_bit(mask, row)] + cell),
                      vec_load(maze->faces[has_bit(mask, row + 1)] + cell + maze->view.columns));
}

int64_t left_out_loss(const Maze *maze, uint64_t mask) {
    const int32_t columns = maze->view.columns;
    int32_t *const to_keep = maze->storage;
    int32_t *const to_flip = maze->storage + columns + LANES_32;
    price_turns(maze, to_keep, to_flip);
    Vec losses = lane_splat(LANE_32, VALUE_LIMIT);
    for (int32_t row = 0; row < maze->view.rows; row += 2) {
        for (int32_t column = 0; column < columns; column += LANES_32) {
            const Vec kept =
                lane_add(LANE_32, odd_cells(maze, mask, row, column), vec_load(to_keep + column));
            const Vec flipped =
                lane_add(LANE_32, odd_cells(maze, ~mask, row, column), vec_load(to_flip + column));
            losses = vec_min_32(losses, vec_min_32(kept, flipped));
        }
        if (any_lane_at_least(LANE_32, lane_splat(LANE_32, maze->least_loss), losses)) {
            return maze->least_loss;
        }
    }
    int32_t loss = VALUE_LIMIT;
    for (int32_t lane = 0; lane < LANES_32; lane++) {
        loss = min32(loss, ((VecI32)losses)[lane]);
    }
    return loss;
}
