/* The bound of flipmaze's `mirror`, on every mask. A bound that is slightly too low would seldom
 * drop the one best mask, so comparing answers would hide it. */
#ifdef __aarch64__
#define ISA neon
#else
#define ISA baseline
#endif

#include "kernels/flipmaze/parts/tolls.h"
#include "tests/kernels/solving.h"
#include "tests/unit.h"

/* Entries of one size reach the limits of the bytes, and of the ratings. A few kinds of column make
 * the rounding errors add up in place of cancelling. */
static Instance *draw_maze(int32_t draw) {
    uint64_t random = (uint64_t)draw;
    const int32_t rows = 12 + draw % 5;
    const int32_t columns = draw % 3 ? random_between(&random, rows, 127) : 127 - draw % 2;
    Instance *const maze = instance_create(find_problem("flipmaze"), rows, columns);
    assert_non_null(maze);
    const int32_t largest = 760 / max32(7, rows - 7);
    const int32_t most = draw % 4 ? largest : random_between(&random, 1, largest);
    const int32_t least = draw % 7 < 3 ? most - draw % 7 * most / 20 : 0;
    const int32_t period = draw % 11 < 4 ? 1 + draw % 11 : columns;
    const int32_t positive_percent = draw % 13 < 3 ? 100 * (draw % 2) : 50;
    const int32_t dear = draw % 8 < 6 ? 1000 : 0; /* then cell 1 is the one to leave out */
    int32_t gaps[128];
    for (int32_t cell = 0; cell < rows * columns; cell++) {
        const int32_t column = cell % columns;
        if (column < period) {
            gaps[column] = random_between(&random, least, most) *
                           (random_chance(&random, positive_percent) ? 1 : -1);
        }
        const int32_t lower_face = cell == 1 ? 0 : random_between(&random, 0, 30) + dear;
        maze->values[cell] = lower_face + max32(gaps[column % period], 0);
        hidden_values(maze)[cell] = lower_face - min32(gaps[column % period], 0);
    }
    /* With a low cost, the left-out cell decides between a mask and its image. */
    const int32_t most_cost = draw % 9 < 5 ? most / 3 : 2;
    maze->parameters[FLIP_COST] = draw % 9 ? random_between(&random, 0, most_cost) : 95;
    return maze;
}

static uint8_t byte_of(const Pack *packs, uint32_t setting, int32_t column) {
    const VecU8 bytes = (VecU8)packs[setting / LANES_16].bytes[column / 8][setting % PACKED];
    return bytes[setting % LANES_16 / PACKED * 8 + column % 8];
}

static int32_t rating_of(const Tolls *tolls, uint32_t mask, int32_t twin) {
    const uint32_t low = mask % (1 << LOW_PART_ROWS), high = mask >> LOW_PART_ROWS;
    int32_t rating = tolls->low[low / LANES_16].tolls[twin][low % LANES_16] +
                     tolls->high[high / LANES_16].tolls[twin][high % LANES_16];
    for (int32_t column = 0; column < 8 * tolls->groups; column++) {
        rating += abs(byte_of(tolls->low, low, column) - byte_of(tolls->high, high, column));
    }
    return rating;
}

/* Returns the least amount by which a bound exceeds its norm. */
static int64_t check_bounds(Maze *maze) {
    static ShortMaze small;
    static Tolls tolls;
    const int32_t scale = tolls_scale(maze);
    assert_true(scale > 0);
    short_maze_fill(&small, maze);
    tolls_fill(&tolls, &small, scale);
    int64_t least_margin = INT64_MAX;
    for (uint32_t mask = 0; mask < bit(small.rows - 1); mask += 1 + 4 * (small.rows - 12)) {
        int32_t norms[TWINS];
        short_norms(&small, mask, norms);
        for (int32_t twin = 0; twin < TWINS; twin++) {
            const uint64_t flips = twin == IMAGE ? mask ^ (bit(small.rows) - 1) : mask;
            signed_sums(&maze->matrix, 0, maze->matrix.rows, flips, maze->sums);
            assert_int_equal(norms[twin], norm_of(maze->sums, maze->matrix.columns));
            const int32_t rating = rating_of(&tolls, mask, twin);
            assert_in_range(rating, 0, INT16_MAX);
            least_margin = min64(least_margin, COARSE_UNIT * rating - scale * norms[twin]);
        }
    }
    return least_margin;
}

TEST(no_norm_exceeds_its_bound) {
    int64_t least_margin = INT64_MAX;
    for (int32_t draw = 0; draw < 120; draw++) {
        Instance *const instance = draw_maze(draw);
        Maze maze;
        assert_true(maze_open(&maze, instance, NULL));
        least_margin = min64(least_margin, check_bounds(&maze));
        maze_close(&maze);
        instance_destroy(instance);
    }
    assert_int_equal(least_margin, 0); /* the draws reach the bound, and never pass it */
}

TEST(every_build_agrees_at_the_limits) {
    for (int32_t draw = 0; draw < 6000; draw++) {
        Instance *const maze = draw_maze(draw);
        const int64_t expected = solve_with(find_build("flipmaze", "simd", NULL), maze, 1).score;
        for (const Build *build = builds; build->ladder; build++) {
            if (!strcmp(build->name, "mirror") && isa_available(build->isa)) {
                const Solution solution = solve_with(build, maze, 1);
                assert_int_equal(solution.score, expected);
                assert_true(problem_confirms(maze, solution));
            }
        }
        instance_destroy(maze);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_norm_exceeds_its_bound),
        cmocka_unit_test(every_build_agrees_at_the_limits),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
