/* Usage: variants_agree PROBLEM [CASE.in...]
 *
 * Every build of every variant, at 1, 2 and 3 threads, against the known answers and against a
 * simpler variant on seeded inputs. In the environment, SEED picks other inputs, THINNING
 * divides their number, CASES_ONLY leaves them out, and EMULATED cuts the work to what an emulator
 * can do. */
#include "bench/app/input/parse.h"
#include "kernels/signpath/signpath.h"
#include "tests/kernels/solving.h"
#include "tests/thinning.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Inputs of every shape, with sides in these ranges. */
typedef struct {
    const char *problem, *reference;
    Range rows, columns;
    int32_t draws;
} Family;

/* The ranges straddle the widths of lanes, words and tiles, and the sizes at which a variant
 * changes its method. Where naive is too slow, a variant that it has vouched for takes over. */
static const Family families[] = {
    {"rectangle", "naive", {1, 12}, {0}, 700},
    {"rectangle", "naive", {13, 16}, {0}, 36},
    {"rectangle", "gray", {15, 20}, {0}, 200},
    {"rectangle", "simd", {21, 26}, {0}, 18},
    {"rectangle", "bound", {27, 31}, {0}, 24},
    {"flipmaze", "naive", {1, 6}, {1, 6}, 600},
    {"flipmaze", "naive", {1, 11}, {7, 70}, 400},
    {"flipmaze", "naive", {12, 130}, {1, 9}, 150},
    {"flipmaze", "naive", {2, 6}, {250, 4096}, 40},
    {"flipmaze", "gray", {10, 17}, {10, 110}, 500},
    {"flipmaze", "gray", {11, 13}, {180, 600}, 40},
    {"flipmaze", "simd", {16, 16}, {16, 18}, 80},
    {"flipmaze", "simd", {18, 24}, {18, 40}, 64},
    {"signpath", "naive", {1, 9}, {1, 9}, 300},
    {"signpath", "naive", {1, 70}, {1, 140}, 900},
    {"signpath", "naive", {16, 50}, {150, 400}, 400},
    {"signpath", "naive", {60, 200}, {500, 2200}, 30},
    {"signpath", "naive", {1000, 1100}, {1, 40}, 20},
    {"lab", "naive", {1, 6}, {3, 6}, 1500},
    {"lab", "naive", {6, 9}, {7, 9}, 60},
    {"lab", "naive", {1, 2}, {30, 67}, 30},
    {"lab", "naive", {30, 67}, {1, 2}, 20},
    {"lab", "simd", {5, 8}, {5, 8}, 1500},
    {"lab", "cut-vertex", {3, 12}, {3, 12}, 5000},
    {"lab", "cut-vertex", {13, 20}, {13, 20}, 50},
};

static int64_t checks, failures;

static void check_solution(const Instance *instance, int64_t answer, Solution solution,
                           const Build *build, int32_t threads, const char *name) {
    checks++;
    if (solution.score != answer || !problem_confirms(instance, solution)) {
        printf("FAILED %s: %s (%s, %d threads) gave %" PRId64 " for %" PRId64 "\n", name,
               build->name, build->isa, threads, solution.score, answer);
        failures++;
    }
}

/* These suit some grids only, and on others may enumerate, slowly. structured_test.c checks them on
 * their own grounds, and `race` runs them at every size. */
static bool is_out_of_its_depth(const Build *build, const Instance *instance) {
    const char *const name = build->name;
    return ((strcmp(name, "diagonal") == 0 || strcmp(name, "floors") == 0) &&
            instance->rows > 15) ||
           ((strcmp(name, "relaxation") == 0 || strcmp(name, "totals") == 0) &&
            instance->rows > 18) ||
           (strcmp(name, "meet") == 0 && instance->rows > 24);
}

/* Leaves out the builds that declare more than `most_operations`. */
static void check_builds(const Instance *instance, int64_t answer, double most_operations,
                         const Build *first, const char *name) {
    for (const Build *build = first; build->ladder; build++) {
        if (strcmp(build->ladder, instance->problem->name) != 0 || !isa_available(build->isa) ||
            !variant_accepts(build->variant, instance) || is_out_of_its_depth(build, instance) ||
            (build->variant->operations &&
             build->variant->operations(instance->rows, instance->columns) > most_operations)) {
            continue;
        }
        for (int32_t threads = 1; threads <= (build->variant->threaded ? 3 : 1); threads++) {
            check_solution(instance, answer, solve_with(build, instance, threads), build, threads,
                           name);
        }
    }
}

static void check_known(const Problem *problem, const char *path) {
    char answer_path[4096], text[32] = "";
    snprintf(answer_path, sizeof answer_path, "%.*s.out", (int)strlen(path) - 3, path);
    FILE *const file = fopen(answer_path, "r");
    Diagnosis diagnosis;
    Instance *const instance =
        load_instance(path, &(ParseOptions){problem, fastest_reader()}, &diagnosis);
    const int64_t before = checks;
    if (instance && file && fgets(text, sizeof text, file)) {
        check_builds(instance, strtoll(text, NULL, 10), thinned(200000000), builds, path);
    }
    if (checks == before) {
        printf("FAILED %s: nothing checked it\n", path);
        failures++;
    }
    if (file) {
        fclose(file);
    }
    instance_destroy(instance);
}

/* With only a few different columns, a screen's rounding errors add up in place of cancelling. */
static void repeat_columns(Instance *maze, uint64_t *random) {
    const int32_t period = random_between(random, 2, 6);
    for (int32_t cell = 0; cell < instance_cells(maze); cell++) {
        const int32_t source = cell - cell % maze->columns / period * period;
        maze->values[cell] = maze->values[source];
        hidden_values(maze)[cell] = hidden_values(maze)[source];
    }
}

/* One cheap face among dear ones puts every mask within the cost of a left-out cell. */
static void plant_cheap_face(Instance *maze, uint64_t *random) {
    for (int32_t cell = 0; cell < instance_cells(maze); cell++) {
        maze->values[cell] = 1000000 + maze->values[cell] % 4;
        hidden_values(maze)[cell] = 1000000 + hidden_values(maze)[cell] % 4;
    }
    hidden_values(maze)[instance_cells(maze) > 1] = 0;
    maze->parameters[FLIP_COST] = random_between(random, 0, 2);
}

/* Large multiples with a little noise: many norms differ by less than a float can show. */
static void plant_near_ties(Instance *grid, uint64_t *random) {
    for (int32_t cell = 0; cell < instance_cells(grid); cell++) {
        grid->values[cell] =
            random_between(random, -1, 1) * (VALUE_LIMIT - 2) + random_between(random, -2, 2);
    }
}

/* Among small values, runs of one large value carry the sums past 32 bits: slowly or at once, and
 * within a strip of rows or above it. */
static void plant_runs(Instance *grid, uint64_t *random) {
    const int32_t cells = (int32_t)instance_cells(grid);
    const int32_t black_percent = random_between(random, 0, 2);
    for (int32_t cell = 0; cell < cells; cell++) {
        grid->values[cell] %= 100;
        black_cells(grid)[cell] = cell > 0 && random_chance(random, black_percent);
    }
    for (int32_t run = random_between(random, 1, 3); run > 0; run--) {
        const int32_t magnitude = min32(VALUE_LIMIT, (1 << random_between(random, 23, 30)) - 1);
        const int32_t value = random_chance(random, 70) ? magnitude : -magnitude;
        const int32_t first = random_between(random, 0, cells - 1);
        const int32_t end = min32(cells, first + random_between(random, 1, grid->columns));
        for (int32_t cell = first; cell < end; cell++) {
            grid->values[cell] = value;
        }
    }
}

static void make_awkward(Instance *instance, uint64_t *random) {
    const int32_t way = random_between(random, 0, 9);
    if (instance->problem == find_problem("rectangle") && way < 2) {
        plant_near_ties(instance, random);
    }
    if (instance->problem == find_problem("signpath") && way < 4) {
        plant_runs(instance, random);
    }
    if (instance->problem == find_problem("lab") && way < 7) {
        scramble_lab(instance, random);
    } else if (instance->problem == find_problem("flipmaze")) {
        if (way < 3) {
            instance->parameters[FLIP_COST] =
                random_between(random, 0, VALUE_LIMIT >> random_between(random, 0, 30));
        } else if (way < 6) {
            repeat_columns(instance, random);
        } else if (way < 8 && instance_cells(instance) <= 320) { /* as it is slow to enumerate */
            plant_cheap_face(instance, random);
        }
    }
}

static void check_family(const Problem *problem, const Family *family, uint64_t *random) {
    const Build *const reference = find_build(problem->name, family->reference, NULL);
    /* The many large labs are there for `cycles` and what follows it. */
    const Build *const first = strcmp(family->reference, "cut-vertex") == 0
                                   ? find_build("lab", "cycles", NULL)
                                   : reference;
    const Build *narrowest = first;
    while (narrowest > builds && strcmp(narrowest[-1].name, first->name) == 0) {
        narrowest--;
    }
    for (int32_t draw = 0; draw < thinned(family->draws); draw++) {
        const int32_t rows = random_between(random, family->rows.low, family->rows.high);
        const int32_t columns =
            family->columns.high ? random_between(random, family->columns.low, family->columns.high)
                                 : rows;
        const int32_t shape = draw % problem_shape_count(problem);
        const bool is_slow = /* to enumerate: every mask is scored in full */
            strcmp(problem_shapes(problem)[shape], "scales") == 0 && min32(rows, columns) > 13 &&
            (min32(rows, columns) > 18 || draw % 3);
        if (is_slow || problem_check_size(problem, rows, columns)) {
            continue;
        }
        Instance *const instance =
            problem_generate(problem, rows, columns, shape, random_word(random));
        make_awkward(instance, random);
        char name[96];
        snprintf(name, sizeof name, "%s %dx%d (draw %d)", problem_shapes(problem)[shape], rows,
                 columns, draw);
        const Solution solution = solve_with(reference, instance, 1);
        check_solution(instance, solution.score, solution, reference, 1, name);
        /* A repeat checks the enumerations on smaller inputs only. */
        check_builds(instance, solution.score, is_thinned() ? 1e8 : 1e300,
                     narrowest + (narrowest == reference), name);
        instance_destroy(instance);
    }
}

/* A problem that the table does not name is held against its first variant, on small grids. */
static void check_families(const Problem *problem, uint64_t *random) {
    bool is_named = false;
    for (size_t index = 0; index < COUNT_OF(families); index++) {
        if (strcmp(families[index].problem, problem->name) == 0) {
            check_family(problem, &families[index], random);
            is_named = true;
        }
    }
    const Build *first = builds;
    while (first->ladder && strcmp(first->ladder, problem->name) != 0) {
        first++;
    }
    if (!is_named && first->ladder) {
        const Range sides = {1, min32(problem->rows.contest.high, 12)};
        check_family(
            problem,
            &(Family){problem->name, first->name, sides, problem->square ? (Range){0} : sides, 400},
            random);
    }
}

/* Too large for any enumeration, but the answer is provable. With k = 0, no score passes the sum of
 * the higher faces, less on an even grid the cheapest odd one of them. Here some flips show every
 * higher face. */
static void check_planted_mazes(uint64_t *random) {
    static const int32_t sizes[][2] = {{39, 41}, {40, 40}, {41, 64}, {50, 44}, {47, 47}, {60, 60}};
    for (size_t index = 0; index < (size_t)max32(2, thinned(4 * COUNT_OF(sizes))); index++) {
        const int32_t rows = sizes[index % COUNT_OF(sizes)][0],
                      columns = sizes[index % COUNT_OF(sizes)][1];
        Instance *const maze = instance_create(find_problem("flipmaze"), rows, columns);
        const uint64_t row_flips = random_word(random), column_flips = random_word(random);
        const int32_t most = index / COUNT_OF(sizes) % 2 ? VALUE_LIMIT : 100;
        int64_t sum = 0, cheapest = most;
        for (int32_t cell = 0; cell < rows * columns; cell++) {
            const int32_t row = cell / columns, column = cell % columns;
            const int32_t higher = random_between(random, 1, most);
            const bool flipped = has_bit(row_flips, row) != has_bit(column_flips, column);
            instance_set(maze, flipped, cell, higher);
            instance_set(maze, !flipped, cell, random_between(random, 0, higher - 1));
            sum += higher;
            cheapest = (row + column) % 2 ? min64(cheapest, higher) : cheapest;
        }
        /* Showing a left-out cell's lower face gains nothing: its higher face is lost either way.
         */
        check_builds(maze, sum - (rows % 2 || columns % 2 ? 0 : cheapest), 1e11, builds, "planted");
        instance_destroy(maze);
    }
}

/* Small mazes that share no row or column, with blank cells between them and k = 0, are
 * independent, so their answers add up. Unlike a planted maze, this has many local optima to trap a
 * climb. */
static void check_interleaved_mazes(uint64_t *random) {
    enum { PARTS = 3, PART_ROWS = 14, PART_COLUMNS = 17, COLUMNS = PARTS * PART_COLUMNS };
    const Problem *const problem = find_problem("flipmaze");
    for (int32_t draw = 0; draw < (getenv("EMULATED") ? 0 : thinned(4)); draw++) {
        Instance *const maze = instance_create(problem, PARTS * PART_ROWS, COLUMNS);
        memset(maze->layers[0], 0, layer_bytes(maze, 0));
        memset(maze->layers[1], 0, layer_bytes(maze, 1));
        int64_t sum = 0;
        for (int32_t index = 0; index < PARTS; index++) {
            Instance *const part =
                problem_generate(problem, PART_ROWS, PART_COLUMNS, 0, random_word(random));
            part->parameters[FLIP_COST] = 0;
            sum += solve_with(find_build("flipmaze", "gray", NULL), part, 1).score;
            for (int32_t cell = 0; cell < PART_ROWS * PART_COLUMNS; cell++) {
                const int32_t place = (index * PART_ROWS + cell / PART_COLUMNS) * COLUMNS +
                                      cell % PART_COLUMNS * PARTS + index;
                maze->values[place] = part->values[cell];
                hidden_values(maze)[place] = hidden_values(part)[cell];
            }
            instance_destroy(part);
        }
        check_builds(maze, sum, 1e11, builds, "interleaved");
        instance_destroy(maze);
    }
}

/* Bands, rings and blocks, some with full rows and columns, and with faces that make each cell a
 * candidate for being left out. */
static void check_sparse_mazes(uint64_t *random) {
    for (int32_t draw = 0; draw < (getenv("EMULATED") ? 1 : thinned(48)); draw++) {
        const int32_t rows = 24 + (draw % 4 == 3), columns = random_between(random, 12, 15) * 2;
        Instance *const maze =
            problem_generate(find_problem("flipmaze"), draw % 5 ? rows : columns,
                             draw % 5 ? columns : rows, draw % 7 == 6, random_word(random));
        const int32_t width = random_between(random, 1, 3), hubs = draw % 3;
        for (int32_t cell = 0; cell < instance_cells(maze); cell++) {
            const int32_t row = cell / maze->columns, column = cell % maze->columns,
                          apart = abs(row - column);
            const bool differs = column < hubs || row < hubs - 1 ||
                                 (draw / 3 % 2 ? row / (width + 1) == column / (width + 1)
                                               : min32(apart, abs(rows - apart)) < width);
            if (!differs) {
                maze->values[cell] = hidden_values(maze)[cell] =
                    maze->values[cell] % 1000 + draw % 2 * 100;
            }
        }
        maze->parameters[FLIP_COST] = random_between(random, 0, 40);
        check_builds(maze, solve_with(find_build("flipmaze", "simd", NULL), maze, 1).score, 1e7,
                     builds, "sparse");
        instance_destroy(maze);
    }
}

int main(int argc, char **argv) {
    const Problem *const problem = argc > 1 ? find_problem(argv[1]) : NULL;
    const char *const seed = getenv("SEED");
    uint64_t random = seed ? strtoull(seed, NULL, 10) : 1;
    for (int index = 2; problem && index < argc; index++) {
        check_known(problem, argv[index]);
    }
    const bool draws_inputs = problem && !getenv("CASES_ONLY");
    if (draws_inputs) {
        check_families(problem, &random);
    }
    if (draws_inputs && problem == find_problem("flipmaze")) {
        check_sparse_mazes(&random);
        check_planted_mazes(&random);
        check_interleaved_mazes(&random);
    }
    printf("%" PRId64 " checks, %" PRId64 " failed\n", checks, failures);
    return checks == 0 || failures > 0;
}
