/* flipmaze on mazes with a heavy cell in each column. The opening climbs mostly find the best mask
 * and would hide a wrong bound, so the bound is also checked on its own. */
#ifdef __aarch64__
#define ISA neon
#else
#define ISA baseline
#endif

#include "kernels/flipmaze/parts/heavy.h"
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
            (void)reduce_for_total(&reduced, __builtin_popcountll(mask));
            assert_true(norm_of_mask(&reduced.matrix, mask) >=
                        reduced.scale * norm_of_mask(&reduced.maze.matrix, mask) + reduced.margin);
        }
        reduced_close(&reduced);
        instance_destroy(maze);
    }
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

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_mask_loses_norm_in_the_matrix_for_its_total),
        cmocka_unit_test(bound_agrees_with_a_full_scan),
        cmocka_unit_test(a_large_plain_diagonal_ends)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
