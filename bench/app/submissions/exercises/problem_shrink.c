/* Greedy: cut out blocks of rows and columns, then simplify blocks of cells, halving the block each
 * time, and start over for as long as anything helps. */
#include "bench/app/submissions/exercises/problem_shrink.h"

#include "bench/harness/base/clock.h"
#include "bench/harness/base/support.h"

typedef struct {
    Instance *smallest;
    const Limits *limits;
    ShrinkGoal goal;
    bool progressed;
} Shrinker;

typedef struct {
    int32_t first, count;
} Cut;

static bool has_time(const Shrinker *shrinker) {
    return wall_seconds() < shrinker->goal.deadline;
}

static Instance *copy_without(const Instance *from, Cut rows, Cut columns) {
    Instance *const to = checked(
        instance_create(from->problem, from->rows - rows.count, from->columns - columns.count));
    memcpy(to->parameters, from->parameters, sizeof to->parameters);
    for (int32_t layer = 0; layer < from->problem->layer_count; layer++) {
        for (int64_t cell = 0; cell < instance_cells(to); cell++) {
            Cell source = {(int32_t)(cell / to->columns), (int32_t)(cell % to->columns)};
            source.row += source.row >= rows.first ? rows.count : 0;
            source.column += source.column >= columns.first ? columns.count : 0;
            instance_set(to, layer, cell, instance_get(from, layer, cell_index(from, source)));
        }
    }
    return to;
}

static Instance *copy_of_instance(const Instance *instance) {
    return copy_without(instance, (Cut){0}, (Cut){0});
}

/* Takes over the candidate. */
static bool adopt_if_failing(Shrinker *shrinker, Instance *candidate) {
    if (candidate->problem->normalise) {
        (void)candidate->problem->normalise(candidate);
    }
    const bool fails = within_limits(shrinker->limits, candidate) &&
                       shrinker->goal.still_fails(candidate, shrinker->goal.state);
    instance_destroy(fails ? shrinker->smallest : candidate);
    shrinker->smallest = fails ? candidate : shrinker->smallest;
    shrinker->progressed |= fails;
    return fails;
}

/* A square loses a column with each row: the same one, or the one opposite. */
static bool try_cut(Shrinker *shrinker, Cut cut, bool of_rows) {
    const Instance *const from = shrinker->smallest;
    const Cut none = {0}, opposite = {from->columns - cut.first - cut.count, cut.count};
    if (from->problem->square) {
        return adopt_if_failing(shrinker, copy_without(from, cut, of_rows ? cut : opposite));
    }
    return adopt_if_failing(shrinker,
                            copy_without(from, of_rows ? cut : none, of_rows ? none : cut));
}

static int32_t side_of(const Shrinker *shrinker, bool of_rows) {
    return of_rows ? shrinker->smallest->rows : shrinker->smallest->columns;
}

/* While the grid is large, attempts are slow, so only a few places are tried for each block. */
static void cut_lines(Shrinker *shrinker, int32_t count, bool of_rows) {
    int32_t misses_left = instance_cells(shrinker->smallest) > 2500 ? 2 : INT32_MAX;
    for (int32_t first = 0; count < side_of(shrinker, of_rows) &&
                            first + count <= side_of(shrinker, of_rows) && misses_left &&
                            has_time(shrinker);) {
        if (!try_cut(shrinker, (Cut){first, count}, of_rows)) {
            first++;
            misses_left--;
            first = misses_left == 1 ? max32(first, side_of(shrinker, of_rows) - count) : first;
        }
    }
}

typedef enum { TO_ZERO, HALVE, STEP, SIMPLIFICATIONS } Simplification;

static int32_t simpler(int32_t value, Simplification how, Range range) {
    const int32_t nearer = how == TO_ZERO ? 0
                           : how == HALVE ? value / 2
                                          : value - (value > 0) + (value < 0);
    return how == STEP && abs(value) > 10 ? value : (int32_t)clamp64(nearer, range.low, range.high);
}

static bool try_simpler(Shrinker *shrinker, int32_t layer, int64_t first, int64_t count,
                        Simplification how) {
    Instance *const candidate = copy_of_instance(shrinker->smallest);
    bool changed = false;
    for (int64_t cell = first; cell < min64(first + count, instance_cells(candidate)); cell++) {
        const int32_t value = instance_get(candidate, layer, cell);
        instance_set(candidate, layer, cell, simpler(value, how, shrinker->limits->layers[layer]));
        changed |= instance_get(candidate, layer, cell) != value;
    }
    if (!changed) {
        instance_destroy(candidate);
    }
    return changed && adopt_if_failing(shrinker, candidate);
}

static void simplify_cells(Shrinker *shrinker, int32_t layer, int64_t count) {
    for (int64_t first = 0; first < instance_cells(shrinker->smallest) && has_time(shrinker);
         first += count) {
        for (Simplification how = 0; how < SIMPLIFICATIONS; how++) {
            while (has_time(shrinker) && try_simpler(shrinker, layer, first, count, how)) {
            }
        }
    }
}

static void simplify_parameter(Shrinker *shrinker, int32_t index) {
    for (Simplification how = 0; how < SIMPLIFICATIONS && has_time(shrinker); how++) {
        const int32_t before = shrinker->smallest->parameters[index];
        const int32_t after = simpler(before, how, shrinker->limits->parameters[index]);
        if (after != before) {
            Instance *const candidate = copy_of_instance(shrinker->smallest);
            candidate->parameters[index] = after;
            (void)adopt_if_failing(shrinker, candidate);
        }
    }
}

Instance *shrink_instance(const Instance *instance, const Limits *limits, ShrinkGoal goal) {
    Shrinker shrinker = {copy_of_instance(instance), limits, goal, true};
    while (shrinker.progressed && has_time(&shrinker)) {
        shrinker.progressed = false;
        /* Powers of two keep a side's parity until the last step. */
        for (int32_t count = 1 << 9; count > 0; count /= 2) {
            cut_lines(&shrinker, count, true);
            cut_lines(&shrinker, count, false);
        }
        for (int64_t count = instance_cells(shrinker.smallest); count > 0; count /= 2) {
            for (int32_t layer = 0; layer < limits->problem->layer_count; layer++) {
                simplify_cells(&shrinker, layer, count);
            }
        }
        for (int32_t index = 0; index < limits->problem->parameter_count; index++) {
            simplify_parameter(&shrinker, index);
        }
    }
    return shrinker.smallest;
}
