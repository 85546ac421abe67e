/* Prefix and subset sums: the low rows' shares of the columns' gains are tabulated once, each from
 * a prefix of its mask. The left-out cell only lowers a score, so it is sought only for masks that
 * could still win.
 *
 * Invariant: a column's gain is one table entry plus the share of the high rows. O(2^n * m). */
#include "kernels/flipmaze/flipmaze.h"

enum { TABLE_BITS = 8 };

/* The grid in the view's order. A column's gain is how much more it shows unflipped than flipped,
 * the flip's cost included. Its better orientation is worth the mean of the two plus |gain| / 2, so
 * with every cell counted, 2 * score = constant + the sum of the |gains| - 2k * flipped rows. */
typedef struct {
    Orientation view;
    int64_t cost, constant;
    int64_t least_loss; /* no left-out cell costs less */
    int32_t *faces;     /* for each row: its visible values, then its hidden ones */
} Grid;

static const int32_t *face_up(const Grid *grid, int32_t row, bool flipped) {
    return grid->faces + (2 * row + flipped) * grid->view.columns;
}

static void fill_grid(Grid *grid, const Instance *instance) {
    const int32_t columns = grid->view.columns;
    grid->constant = -grid->cost * columns;
    grid->least_loss = grid->view.leaves_one_out ? VALUE_LIMIT : 0;
    for (int32_t row = 0; row < grid->view.rows; row++) {
        for (int32_t column = 0; column < columns; column++) {
            const int32_t cell = oriented_cell(grid->view, row, column);
            const int32_t visible = instance->values[cell], hidden = hidden_values(instance)[cell];
            grid->faces[2 * row * columns + column] = visible;
            grid->faces[(2 * row + 1) * columns + column] = hidden;
            grid->constant += visible + hidden;
            if ((row + column) % 2 == 1) {
                grid->least_loss = min64(grid->least_loss, min32(visible, hidden));
            }
        }
    }
}

/* Sets each gain to `start` plus the share of rows first..last-1. */
static void add_rows(const Grid *grid, int32_t first, int32_t last, uint64_t mask, int64_t start,
                     int64_t *restrict gains) {
    const int32_t columns = grid->view.columns;
    for (int32_t column = 0; column < columns; column++) {
        gains[column] = start;
    }
    for (int32_t row = first; row < last; row++) {
        const int32_t *const up = face_up(grid, row, has_bit(mask, row));
        const int32_t *const down = face_up(grid, row, !has_bit(mask, row));
        for (int32_t column = 0; column < columns; column++) {
            gains[column] += up[column] - down[column];
        }
    }
}

/* The cheapest odd cell. Turning its column to the worse orientation costs |gain| more. */
static int64_t left_out_loss(const Grid *grid, uint64_t mask, const int64_t *high,
                             const int64_t *low) {
    int64_t loss = grid->view.leaves_one_out ? INT64_MAX : 0;
    for (int32_t row = 0; loss > grid->least_loss && row < grid->view.rows; row++) {
        const int32_t *const up = face_up(grid, row, has_bit(mask, row));
        const int32_t *const down = face_up(grid, row, !has_bit(mask, row));
        for (int32_t column = 1 - row % 2; column < grid->view.columns; column += 2) {
            const int64_t gain = high[column] + low[column];
            loss = min64(loss, min64(up[column] + max64(-gain, 0), down[column] + max64(gain, 0)));
        }
    }
    return loss;
}

/* Each setting extends a shorter prefix of itself by one flip. */
static void fill_table(const Grid *grid, int32_t low_rows, int64_t *table, int64_t *paid) {
    const int32_t columns = grid->view.columns;
    add_rows(grid, 0, low_rows, 0, 0, table);
    paid[0] = 0;
    for (int32_t low = 1; low < 1 << low_rows; low++) {
        const int32_t prefix = low & (low - 1), row = lowest_bit((uint64_t)low);
        const int32_t *const up = face_up(grid, row, true), *const down = face_up(grid, row, false);
        for (int32_t column = 0; column < columns; column++) {
            table[low * columns + column] =
                table[prefix * columns + column] + 2 * (up[column] - down[column]);
        }
        paid[low] = paid[prefix] + grid->cost;
    }
}

static void scan_tasks(const Grid *grid, MaskTasks tasks, int64_t *table, Search *search) {
    const int32_t columns = grid->view.columns;
    int64_t high[FLIPMAZE_MAX_LONG_SIDE], low_paid[1 << TABLE_BITS];
    fill_table(grid, tasks.inner_bits, table, low_paid);
    for (int64_t task = 0; task < tasks.count; task++) {
        if (!search_takes(search, task, tasks.count)) {
            continue;
        }
        const uint64_t high_mask = first_mask(tasks, task);
        const int64_t high_paid = grid->cost * __builtin_popcountll(high_mask);
        add_rows(grid, tasks.inner_bits, grid->view.rows, high_mask, grid->cost, high);
        for (int32_t setting = 0; setting < 1 << tasks.inner_bits; setting++) {
            const int64_t *const low = table + setting * columns;
            int64_t norm = 0;
            for (int32_t column = 0; column < columns; column++) {
                norm += abs64(high[column] + low[column]);
            }
            const int64_t whole_grid = (grid->constant + norm) / 2 - high_paid - low_paid[setting];
            if (whole_grid - grid->least_loss > search_best(search)) {
                const uint64_t mask = high_mask | (uint64_t)setting;
                search_offer(search, whole_grid - left_out_loss(grid, mask, high, low), mask);
            }
        }
    }
}

static Outcome solve(const Instance *instance, Search *search) {
    Grid grid = {orient(instance), flip_cost(instance),
                 .faces = allocate(2 * instance_cells(instance), sizeof(int32_t))};
    const MaskTasks tasks = split_masks(grid.view.rows, TABLE_BITS);
    int64_t *const table = allocate(grid.view.columns << tasks.inner_bits, sizeof *table);
    const bool allocated = grid.faces && table;
    if (allocated) {
        fill_grid(&grid, instance);
        scan_tasks(&grid, tasks, table, search);
    }
    free(grid.faces);
    free(table);
    return allocated ? SOLVED : OUT_OF_MEMORY;
}

const Variant VARIANT = {
    .idea = "look up the sums of the first rows in a table",
    .kind = LESS_WORK,
    .solve = solve,
    .operations = masks_times_line,
    .builds_on = "naive",
};
