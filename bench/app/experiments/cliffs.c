/* Usage: cliff-search [DRAWS]
 *
 * Looks for inputs on which the default variant of rectangle or flipmaze is much slower than plain
 * enumeration, among seeded grids with mixed scales, ties, zero rows and duplicates. Prints each
 * input that is the worst so far. */
#include "bench/harness/base/clock.h"
#include "bench/harness/base/support.h"
#include "kernels/core/random.h"
#include "kernels/core/registry.h"

#include <math.h>
#include <stdio.h>

/* Each is a percentage of the rows, but for the number of different values. */
typedef struct {
    int32_t scaled, zero, duplicate, levels;
    bool near_top; /* flipmaze's faces are close to the limit, not to zero */
} Mix;

static int32_t often_none(uint64_t *random, int32_t most) {
    return random_chance(random, 50) ? 0 : random_between(random, 0, most);
}

static void fill_differences(Instance *grid, Mix mix, uint64_t *random) {
    for (int32_t row = 0; row < grid->rows; row++) {
        int32_t *const values = grid->values + row * grid->columns;
        const int32_t shift = random_chance(random, mix.scaled) ? random_between(random, 0, 29) : 0;
        const int32_t scale = random_chance(random, mix.zero) ? 0 : VALUE_LIMIT >> shift;
        const int32_t copied =
            random_chance(random, mix.duplicate) ? random_between(random, 0, row) : row;
        for (int32_t column = 0; column < grid->columns; column++) {
            const int32_t fresh =
                mix.levels ? scale / mix.levels * random_between(random, -mix.levels, mix.levels)
                           : random_between(random, -scale, scale);
            values[column] = copied < row ? grid->values[copied * grid->columns + column] : fresh;
        }
    }
}

static Instance *draw_grid(const Problem *problem, Mix mix, uint64_t *random) {
    const int32_t rows = random_between(random, 16, 22);
    Instance *const grid = checked(
        instance_create(problem, rows, problem->square ? rows : random_between(random, rows, 64)));
    fill_differences(grid, mix, random);
    for (int64_t cell = 0; problem->layer_count == 2 && cell < instance_cells(grid); cell++) {
        const int32_t difference = grid->values[cell];
        const int32_t base = mix.near_top ? VALUE_LIMIT - abs(difference) : 0;
        instance_set(grid, 0, cell, base + max32(difference, 0));
        instance_set(grid, 1, cell, base + max32(-difference, 0));
    }
    grid->parameters[0] = often_none(random, VALUE_LIMIT >> random_between(random, 0, 29));
    return grid;
}

/* The least of several, for short calls. */
static double time_build(const Build *build, const Instance *grid, int64_t *score) {
    double least = INFINITY;
    for (int32_t attempt = 0; attempt < 5 && (attempt == 0 || least < 0.02); attempt++) {
        Search search;
        search_init(&search, 1);
        const double start = wall_seconds();
        const Outcome outcome = build->variant->solve(grid, &search);
        least = fmin(least, wall_seconds() - start);
        if (outcome != SOLVED || (*score != NO_SCORE && search.solution.score != *score)) {
            die(STATUS_FAILED, "%s %s failed, or gave another answer", build->ladder, build->name);
        }
        *score = search.solution.score;
    }
    return least;
}

static void search_for_cliffs(const Problem *problem, int64_t draws) {
    double worst = 0;
    for (int64_t draw = 0; draw < draws; draw++) {
        uint64_t random = (uint64_t)draw << 32;
        Mix mix = {.scaled = often_none(&random, 100)};
        mix.zero = often_none(&random, 60);
        mix.duplicate = often_none(&random, 90);
        mix.levels = often_none(&random, 3);
        mix.near_top = random_chance(&random, 50);
        Instance *const grid = draw_grid(problem, mix, &random);
        int64_t score = NO_SCORE;
        const double chosen = time_build(fastest_build(grid, NULL, &(bool){false}), grid, &score);
        const double exact = time_build(find_build(problem->name, "simd", NULL), grid, &score);
        const double plain =
            fmin(exact, time_build(find_build(problem->name, "screen", NULL), grid, &score));
        if (chosen / plain > worst && chosen > plain + 20e-6) {
            worst = chosen / plain;
            printf("%s draw %lld, %dx%d: %.2fx (%.0f us); scaled %d, zero %d, duplicate %d, levels "
                   "%d\n",
                   problem->name, (long long)draw, grid->rows, grid->columns, worst, chosen * 1e6,
                   mix.scaled, mix.zero, mix.duplicate, mix.levels);
        }
        instance_destroy(grid);
    }
}

int main(int argc, char **argv) {
    const int64_t draws = argc > 1 ? strtoll(argv[1], NULL, 10) : 500;
    search_for_cliffs(find_problem("rectangle"), draws);
    search_for_cliffs(find_problem("flipmaze"), draws);
    return fflush(stdout) != 0;
}
