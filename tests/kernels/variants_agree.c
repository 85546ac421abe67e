/* Usage: variants_agree PROBLEM [CASE.in...]
 *
 * Every build of every variant, at 1, 2 and 3 threads, against the known answers and against a
 * simpler variant on seeded inputs. In the environment, SEED picks other inputs, and EMULATED
 * cuts the work to what an emulator can do. */
#include "bench/app/input/parse.h"
#include "tests/kernels/solving.h"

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
    {"rectangle", "simd", {21, 26}, {0}, 36},
    {"flipmaze", "naive", {1, 6}, {1, 6}, 600},
    {"flipmaze", "naive", {1, 11}, {7, 70}, 400},
    {"flipmaze", "naive", {12, 130}, {1, 9}, 150},
    {"flipmaze", "naive", {2, 6}, {250, 4096}, 40},
    {"flipmaze", "gray", {10, 17}, {10, 110}, 500},
    {"flipmaze", "simd", {16, 16}, {16, 18}, 80},
    {"flipmaze", "simd", {18, 24}, {18, 40}, 64},
    {"signpath", "naive", {1, 9}, {1, 9}, 300},
    {"signpath", "naive", {1, 70}, {1, 140}, 900},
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

/* Leaves out the builds that declare more than `most_operations`. */
static void check_builds(const Instance *instance, int64_t answer, double most_operations,
                         const Build *first, const char *name) {
    for (const Build *build = first; build->ladder; build++) {
        if (strcmp(build->ladder, instance->problem->name) != 0 || !isa_available(build->isa) ||
            !variant_accepts(build->variant, instance) ||
            build->variant->operations(instance->rows, instance->columns) > most_operations) {
            continue;
        }
        for (int32_t threads = 1; threads <= (build->variant->threaded ? 3 : 1); threads++) {
            const Solution solution = solve_with(build, instance, threads);
            checks++;
            if (solution.score != answer || !problem_confirms(instance, solution)) {
                printf("FAILED %s: %s (%s, %d threads) gave %" PRId64 " for %" PRId64 "\n", name,
                       build->name, build->isa, threads, solution.score, answer);
                failures++;
            }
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
        check_builds(instance, strtoll(text, NULL, 10), getenv("EMULATED") ? 5e6 : 2e8, builds,
                     path);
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
        maze->hidden[cell] = maze->hidden[source];
    }
}

/* One cheap face among dear ones puts every mask within the cost of a left-out cell. */
static void plant_cheap_face(Instance *maze, uint64_t *random) {
    for (int32_t cell = 0; cell < instance_cells(maze); cell++) {
        maze->values[cell] = 1000000 + maze->values[cell] % 4;
        maze->hidden[cell] = 1000000 + maze->hidden[cell] % 4;
    }
    maze->hidden[instance_cells(maze) > 1] = 0;
    maze->cost = random_between(random, 0, 2);
}

static void make_awkward(Instance *instance, uint64_t *random) {
    const int32_t way = random_between(random, 0, 9);
    if (instance->problem == find_problem("lab") && way < 7) {
        scramble_lab(instance, random);
    } else if (instance->problem == find_problem("flipmaze")) {
        if (way < 3) {
            instance->cost =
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
    /* The many large labs are there for `cycles`, the last variant. */
    const Build *const first = strcmp(family->reference, "cut-vertex") == 0
                                   ? find_build("lab", "cycles", NULL)
                                   : reference;
    const Build *narrowest = first;
    while (narrowest > builds && strcmp(narrowest[-1].name, first->name) == 0) {
        narrowest--;
    }
    for (int32_t draw = 0; draw < (getenv("EMULATED") ? family->draws / 40 : family->draws);
         draw++) {
        const int32_t rows = random_between(random, family->rows.low, family->rows.high);
        const int32_t columns =
            family->columns.high ? random_between(random, family->columns.low, family->columns.high)
                                 : rows;
        const int32_t shape = draw % problem_shape_count(problem);
        Instance *const instance =
            problem_generate(problem, rows, columns, shape, gb_random(random));
        make_awkward(instance, random);
        char name[96];
        snprintf(name, sizeof name, "%s %dx%d (draw %d)", problem->shapes[shape], rows, columns,
                 draw);
        check_builds(instance, solve_with(reference, instance, 1).score, 1e300, narrowest, name);
        instance_destroy(instance);
    }
}

int main(int argc, char **argv) {
    const Problem *const problem = argc > 1 ? find_problem(argv[1]) : NULL;
    const char *const seed = getenv("SEED");
    uint64_t random = seed ? strtoull(seed, NULL, 10) : 1;
    for (int index = 2; problem && index < argc; index++) {
        check_known(problem, argv[index]);
    }
    for (size_t index = 0; problem && index < COUNT_OF(families); index++) {
        if (strcmp(families[index].problem, problem->name) == 0) {
            check_family(problem, &families[index], &random);
        }
    }
    printf("%" PRId64 " checks, %" PRId64 " failed\n", checks, failures);
    return checks == 0 || failures > 0;
}
