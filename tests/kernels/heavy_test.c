/* flipmaze on mazes with a heavy cell in each column. The opening climbs mostly find the best mask
 * and would hide a wrong bound, so the bound is also checked on its own. */
#ifdef __aarch64__
#define ISA neon
#else
#define ISA baseline
#endif

#include "kernels/flipmaze/parts/heavy.h"
#include "kernels/flipmaze/parts/one_total.h"
#include "tests/kernels/solving.h"
#include "tests/unit.h"

/* The heavy cells have many sizes, so that some lead their columns and some do not. */
static Instance *draw_maze(int32_t rows, int32_t columns, uint64_t *random) {
    Instance *const maze = instance_create(find_problem("flipmaze"), rows, columns);
    assert_non_null(maze);
    const int32_t unit = random_chance(random, 20) ? 100000 : 1;
    const int32_t noise = random_between(random, 0, 3);
    const int32_t background = random_between(random, 2 * noise, 12);
    const int32_t heavy = random_between(random, 1, 3) * rows * max32(background, 1);
    const int32_t dearest = random_chance(random, 50) ? 0 : 20;
    const int32_t sign = random_chance(random, 50) ? 1 : -1;
    const int32_t least_side = min32(rows, columns);
    maze->parameters[FLIP_COST] = random_between(random, 0, 4) * unit;
    for (int32_t cell = 0; cell < rows * columns; cell++) {
        const bool is_heavy = cell / columns % least_side == cell % columns % least_side;
        const int32_t difference =
            sign * unit *
            (random_between(random, -noise, noise) +
             (is_heavy ? random_between(random, -heavy / 8, 2 * heavy) : -background));
        const int32_t lower_face = random_between(random, 0, dearest) * unit;
        maze->values[cell] = lower_face + max32(difference, 0);
        hidden_values(maze)[cell] = lower_face + max32(-difference, 0);
    }
    return maze;
}

static int64_t norm_of_mask(const SignMatrix *matrix, uint64_t mask) {
    int64_t sums[64];
    signed_sums(matrix, 0, matrix->rows, mask, sums);
    return norm_of(sums, matrix->columns);
}

/* By how much the matrix for a mask's total rates it too high. */
static int64_t overrating(Reduced *reduced, uint64_t mask, Fit fit) {
    (void)reduce_for_total(reduced, __builtin_popcountll(mask), fit);
    return norm_of_mask(&reduced->matrix, mask) -
           (reduced->scale * norm_of_mask(&reduced->maze.matrix, mask) + reduced->margin);
}

TEST(no_mask_loses_norm_in_the_matrix_for_its_total) {
    uint64_t random = 1;
    for (int32_t draw = 0; draw < 400; draw++) {
        const int32_t rows = random_between(&random, 1, 9);
        Instance *const maze = draw_maze(rows, rows + random_between(&random, 0, 5), &random);
        Search search;
        search_init(&search, 1);
        Reduced reduced;
        assert_true(reduced_open(&reduced, maze, &search));
        for (uint64_t mask = 0; mask < bit(rows); mask++) {
            assert_true(overrating(&reduced, mask, LOOSE) >= 0);
            assert_int_equal(overrating(&reduced, mask, EXACT), 0);
        }
        reduced_close(&reduced);
        instance_destroy(maze);
    }
}

TEST(every_mask_with_a_total_is_offered) {
    uint64_t random = 3;
    for (int32_t draw = 0; draw < 400; draw++) {
        const int32_t rows = random_between(&random, 1, 7);
        const int32_t flipped_rows = random_between(&random, 0, rows);
        Instance *const instance = draw_maze(rows, rows + 1, &random);
        Search search;
        search_init(&search, 1);
        Maze maze;
        assert_true(maze_open(&maze, instance, &search));
        offer_every_mask(&maze, flipped_rows);
        const Solution found = search.solution;
        assert_int_equal(__builtin_popcountll(found.moves), flipped_rows);
        for (uint64_t mask = 0; mask < bit(rows); mask++) {
            if (__builtin_popcountll(mask) == flipped_rows) {
                maze_offer(&maze, mask);
            }
        }
        assert_int_equal(search.solution.score, found.score);
        maze_close(&maze);
        instance_destroy(instance);
    }
}

static bool refuse(Filter *filter, uint64_t mask, int64_t norm) {
    (void)filter, (void)mask, (void)norm;
    return false;
}

TEST(only_masks_with_the_total_are_handed_on) {
    Filter next = {.inspect = refuse};
    OneTotal total = one_total(&next, 2, 1e6);
    for (uint64_t mask = 0; mask < 32; mask++) {
        assert_int_equal(total.filter.inspect(&total.filter, mask, 0),
                         __builtin_popcountll(mask) != 2);
    }
    total.strays_left = 0;
    assert_false(total.filter.inspect(&total.filter, 1, 0));
}

TEST(bound_agrees_with_a_full_scan) {
    uint64_t random = 2;
    int32_t heavy_mazes = 0;
    for (int32_t draw = 0; draw < 60; draw++) {
        Instance *const maze =
            draw_maze(random_between(&random, 22, 23), random_between(&random, 22, 24), &random);
        heavy_mazes += has_heavy_cells(maze);
        const Solution found =
            solve_with(find_build("flipmaze", "bound", NULL), maze, 1 + draw % 2);
        assert_true(problem_confirms(maze, found));
        assert_int_equal(found.score,
                         solve_with(find_build("flipmaze", "simd", NULL), maze, 1).score);
        instance_destroy(maze);
    }
    assert_true(heavy_mazes > 30);
}

/* Flipping half of the rows, and the same columns, shows every 1,000 and cancels the rest. */
TEST(a_large_plain_diagonal_ends) {
    enum { SIDE = 58 };
    Instance *const maze = instance_create(find_problem("flipmaze"), SIDE, SIDE);
    assert_non_null(maze);
    maze->parameters[FLIP_COST] = 0;
    for (int32_t cell = 0; cell < SIDE * SIDE; cell++) {
        maze->values[cell] = cell % (SIDE + 1) == 0 ? 1000 : 0;
        hidden_values(maze)[cell] = cell % (SIDE + 1) == 0 ? 0 : 7;
    }
    assert_int_equal(solve_with(find_build("flipmaze", "bound", NULL), maze, 1).score,
                     1000 * SIDE + 7 * SIDE * SIDE / 2);
    instance_destroy(maze);
}

/* The best mask flips nothing, and shows each 1 but for the one that the walk leaves out. */
TEST(a_large_uneven_diagonal_ends) {
    enum { SIDE = 50 };
    Instance *const maze = instance_create(find_problem("flipmaze"), SIDE, SIDE);
    assert_non_null(maze);
    maze->parameters[FLIP_COST] = 1;
    for (int32_t cell = 0; cell < SIDE * SIDE; cell++) {
        maze->values[cell] = cell % (SIDE + 1) != 0;
        hidden_values(maze)[cell] = cell % (SIDE + 1) == 0 ? cell / SIDE : 0;
    }
    assert_int_equal(solve_with(find_build("flipmaze", "bound", NULL), maze, 1).score,
                     SIDE * (SIDE - 1) - 1);
    instance_destroy(maze);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_mask_loses_norm_in_the_matrix_for_its_total),
        cmocka_unit_test(every_mask_with_a_total_is_offered),
        cmocka_unit_test(only_masks_with_the_total_are_handed_on),
        cmocka_unit_test(a_large_uneven_diagonal_ends),
        cmocka_unit_test(bound_agrees_with_a_full_scan),
        cmocka_unit_test(a_large_plain_diagonal_ends)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
