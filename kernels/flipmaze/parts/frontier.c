#include "kernels/flipmaze/parts/frontier.h"

#include <math.h>

/* A hub is a column that matters to so many rows that its own flip stays in the frontier instead.
 */
enum { MOST_HUBS = 4, WIDEST = 22, FEWEST_ROWS = 24 };

/* In a tree's vector operations, as timed on an AMD Zen 4. */
static const double entry_cost = 50;

typedef struct {
    int32_t column;
    uint64_t rows;     /* that it matters to */
    uint64_t finished; /* the rows that no later column matters to */
} Step;

static int densest_first(const void *a, const void *b) {
    const Step *const left = a, *const right = b;
    const int order = __builtin_popcountll(right->rows) - __builtin_popcountll(left->rows);
    return order ? order : left->column - right->column;
}

/* Takes next the column that opens the fewest rows, and of those the one with the most open.
 * Returns how many entries the search will touch, or infinity, and sets the widest frontier. */
static double plan_steps(Step *steps, int32_t count, int32_t hubs, int32_t *widest) {
    int32_t columns_left[FLIPMAZE_MAX_SHORT_SIDE] = {0};
    for (const Step *step = steps; step < steps + count; step++) {
        for (uint64_t rows = step->rows; rows; rows &= rows - 1) {
            columns_left[lowest_bit(rows)]++;
        }
    }
    uint64_t open = 0;
    double cost = 0;
    *widest = hubs + 1;
    for (Step *step = steps; step < steps + count && *widest <= WIDEST; step++) {
        int32_t least = INT32_MAX;
        for (Step *other = step; other < steps + count && least > 0; other++) {
            const int32_t opened = __builtin_popcountll(other->rows & ~open);
            const int32_t rank =
                opened ? 64 * opened + 63 - __builtin_popcountll(other->rows & open) : 0;
            if (rank < least) {
                least = rank;
                const Step chosen = *other;
                *other = *step;
                *step = chosen;
            }
        }
        open |= step->rows;
        *widest = max32(*widest, hubs + __builtin_popcountll(open));
        cost += exp2(hubs + __builtin_popcountll(open));
        step->finished = 0;
        for (uint64_t rows = step->rows; rows; rows &= rows - 1) {
            step->finished |= (uint64_t)(--columns_left[lowest_bit(rows)] == 0) << lowest_bit(rows);
        }
        open &= ~step->finished;
    }
    return *widest <= WIDEST ? cost : INFINITY;
}

/* Twice the score so far, less the maze's constant: with every cell, and with one left out. */
typedef struct {
    Solution whole, less_one;
} Entry;

typedef struct {
    const Maze *maze;
    const Step *hubs;
    int32_t hub_count;
    Entry *entries;
    int32_t width;
    int32_t row_at[WIDEST]; /* for each bit of an entry's index; the hubs come first */
    uint64_t opened;
} Table;

static int64_t sign_of(uint64_t mask, int32_t place) {
    return has_bit(mask, place) ? -1 : 1;
}

/* Twice what is lost by leaving out the cell, or so much that it is never chosen. */
static int64_t loss_of(const Maze *maze, int32_t row, int32_t column, bool flipped) {
    return maze->view.leaves_one_out && (row + column) % 2
               ? 2 * (int64_t)maze->faces[flipped][row * maze->view.columns + column]
               : -NO_SCORE;
}

static Entry with_gain(Entry entry, int64_t gain, int64_t gain_less_one) {
    const Solution earlier = {entry.less_one.score + gain, entry.less_one.moves},
                   now = {entry.whole.score + gain_less_one, entry.whole.moves};
    return (Entry){{entry.whole.score + gain, entry.whole.moves},
                   earlier.score > now.score ? earlier : now};
}

/* Doubles the table. The row brings its own cost, and its cells in the hubs. */
static void open_row(Table *table, int32_t row) {
    const Maze *const maze = table->maze;
    const int64_t *const cells = sign_row(&maze->matrix, row);
    const uint64_t half = bit(table->width);
    for (uint64_t index = 2 * half; index-- > 0;) {
        const bool flipped = index >= half;
        int64_t gain = cells[maze->view.columns], loss = -NO_SCORE;
        for (int32_t hub = 0; hub < table->hub_count; hub++) {
            gain += sign_of(index, hub) * cells[table->hubs[hub].column];
            loss = min64(
                loss, loss_of(maze, row, table->hubs[hub].column, flipped != has_bit(index, hub)));
        }
        gain = flipped ? -gain : gain;
        Entry entry = table->entries[index & (half - 1)];
        entry.whole.moves |= (uint64_t)flipped << row;
        entry.less_one.moves |= (uint64_t)flipped << row;
        table->entries[index] = with_gain(entry, gain, gain - loss);
    }
    table->row_at[table->width++] = row;
    table->opened |= bit(row);
}

/* Halves the table, keeping the better setting of the row at this bit. */
static void finish_bit(Table *table, int32_t place) {
    for (uint64_t index = 0; index < bit(table->width - 1); index++) {
        const uint64_t unflipped = (index >> place << (place + 1)) | (index & (bit(place) - 1));
        const Entry first = table->entries[unflipped],
                    second = table->entries[unflipped | bit(place)];
        table->entries[index] = (Entry){
            first.whole.score >= second.whole.score ? first.whole : second.whole,
            first.less_one.score >= second.less_one.score ? first.less_one : second.less_one};
    }
    table->width--;
    memmove(&table->row_at[place], &table->row_at[place + 1],
            (size_t)(table->width - place) * sizeof(int32_t));
}

/* What some rows give a column: their signed sum, and the least loss with it unflipped and flipped.
 */
typedef struct {
    int64_t sum, loss[2];
} Part;

/* For every setting of the bits first..last-1. */
static void tabulate(const Table *table, int32_t column, int32_t first, int32_t last, Part *parts) {
    const Maze *const maze = table->maze;
    for (int32_t place = first; place < last; place++) {
        const int32_t row = table->row_at[place];
        const uint64_t half = bit(place - first);
        for (uint64_t setting = 2 * half; setting-- > 0;) {
            const Part rest = parts[setting & (half - 1)];
            const bool flipped = setting >= half;
            parts[setting] =
                (Part){rest.sum + (flipped ? -1 : 1) * sign_row(&maze->matrix, row)[column],
                       {min64(rest.loss[0], loss_of(maze, row, column, flipped)),
                        min64(rest.loss[1], loss_of(maze, row, column, !flipped))}};
        }
    }
}

static void take_column(Table *table, int32_t column, Part *lows, Part *highs) {
    const Maze *const maze = table->maze;
    const int32_t hubs = table->hub_count, middle = (hubs + table->width) / 2;
    int64_t blank_loss =
        -NO_SCORE; /* a cell with equal faces costs the same however it is flipped */
    for (int32_t row = 0; row < maze->view.rows; row++) {
        blank_loss = sign_row(&maze->matrix, row)[column]
                         ? blank_loss
                         : min64(blank_loss, loss_of(maze, row, column, false));
    }
    lows[0] = (Part){sign_row(&maze->matrix, maze->view.rows)[column], {blank_loss, blank_loss}};
    highs[0] = (Part){0, {blank_loss, blank_loss}};
    tabulate(table, column, hubs, middle, lows);
    tabulate(table, column, middle, table->width, highs);
    for (uint64_t index = 0; index < bit(table->width); index++) {
        const Part low = lows[(index & (bit(middle) - 1)) >> hubs], high = highs[index >> middle];
        const int64_t sum = low.sum + high.sum;
        table->entries[index] = with_gain(
            table->entries[index], abs64(sum),
            max64(sum - min64(low.loss[0], high.loss[0]), -sum - min64(low.loss[1], high.loss[1])));
    }
}

static uint64_t best_mask(Table *table, const Step *steps, int32_t count, Part *parts) {
    const Maze *const maze = table->maze;
    for (uint64_t index = 0; index < bit(table->width); index++) {
        int64_t gain = 0;
        for (int32_t hub = 0; hub < table->hub_count; hub++) {
            gain += sign_of(index, hub) *
                    sign_row(&maze->matrix, maze->view.rows)[table->hubs[hub].column];
        }
        table->entries[index] = (Entry){{.score = gain}, {.score = NO_SCORE}};
    }
    for (const Step *step = steps; step < steps + count; step++) {
        for (uint64_t rows = step->rows & ~table->opened; rows; rows &= rows - 1) {
            open_row(table, lowest_bit(rows));
        }
        take_column(table, step->column, parts, parts + (1 << WIDEST / 2));
        for (int32_t place = table->width - 1; place >= table->hub_count; place--) {
            if (has_bit(step->finished, table->row_at[place])) {
                finish_bit(table, place);
            }
        }
    }
    for (uint64_t rows = (bit(maze->view.rows) - 1) & ~table->opened; rows; rows &= rows - 1) {
        open_row(table, lowest_bit(rows));
        finish_bit(table, table->width - 1);
    }
    while (table->width > 0) {
        finish_bit(table, table->width - 1);
    }
    return maze->view.leaves_one_out ? table->entries[0].less_one.moves
                                     : table->entries[0].whole.moves;
}

typedef struct {
    Step steps[FLIPMAZE_MAX_LONG_SIDE];
    int32_t hubs, widest;
    double entries; /* that the search will touch, or infinity */
} Plan;

static void plan_with_hubs(const Instance *instance, Plan *plan, int32_t hubs) {
    const Orientation view = orient(instance);
    for (int32_t column = 0; column < view.columns; column++) {
        plan->steps[column] = (Step){.column = column};
        for (int32_t row = 0; row < view.rows; row++) {
            const int64_t cell = oriented_cell(view, row, column);
            plan->steps[column].rows |=
                (uint64_t)(instance->values[cell] != hidden_values(instance)[cell]) << row;
        }
    }
    qsort(plan->steps, (size_t)view.columns, sizeof(Step), densest_first);
    plan->hubs = hubs;
    plan->entries = plan_steps(plan->steps + hubs, view.columns - hubs, hubs, &plan->widest);
}

static void make_plan(const Instance *instance, Plan *plan) {
    double least = INFINITY;
    int32_t hubs = 0;
    for (int32_t tried = 0; tried <= MOST_HUBS; tried++) {
        plan_with_hubs(instance, plan, tried);
        hubs = plan->entries < least ? tried : hubs;
        least = fmin(least, plan->entries);
    }
    plan_with_hubs(instance, plan, hubs);
}

double frontier_cost(const Instance *instance) {
    const Orientation view = orient(instance);
    int64_t differing = 0;
    for (int64_t cell = 0; view.rows >= FEWEST_ROWS && cell < instance_cells(instance); cell++) {
        differing += instance->values[cell] != hidden_values(instance)[cell];
    }
    if (view.rows < FEWEST_ROWS || differing > (int64_t)view.rows / 2 * view.columns) {
        return INFINITY;
    }
    Plan plan;
    make_plan(instance, &plan);
    return entry_cost * plan.entries;
}

Outcome frontier_search(const Instance *instance, Search *search) {
    Maze maze;
    if (!maze_open(&maze, instance, search)) {
        return OUT_OF_MEMORY;
    }
    Plan plan;
    make_plan(instance, &plan);
    Table table = {&maze, plan.steps, plan.hubs,
                   allocate_bulk((int64_t)bit(plan.widest), sizeof(Entry)), .width = plan.hubs};
    Part *const parts = allocate(2 << WIDEST / 2, sizeof *parts);
    const bool allocated = table.entries && parts;
    if (allocated) {
        maze_offer(&maze,
                   best_mask(&table, plan.steps + plan.hubs, maze.view.columns - plan.hubs, parts));
    }
    free(table.entries);
    free(parts);
    maze_close(&maze);
    return allocated ? SOLVED : OUT_OF_MEMORY;
}
