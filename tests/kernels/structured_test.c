/* rectangle on grids with structure: the searches that are made for them, and their race. */
#include "kernels/rectangle/parts/shared_part.h"
#include "tests/kernels/solving.h"
#include "tests/unit.h"

typedef enum {
    LOW_RANK,
    FEW_KINDS,
    NEAR_EQUAL,
    BLOCKS,
    DIAGONAL,
    DISTANCES,
    STEPS,
    OUTLIERS,
    TABLE,
    COIN_TOSSES,
    FAMILY_COUNT
} Family;

static Instance *draw_grid(Family family, int32_t side, uint64_t *random) {
    Instance *const grid = instance_create(find_problem("rectangle"), side, side);
    assert_non_null(grid);
    const int32_t rank = random_between(random, 1, 4), most = 1 << random_between(random, 0, 13);
    const int32_t noise = (1 << random_between(random, 0, 12)) / 4;
    int32_t of_row[56][4], of_column[56][4];
    for (int32_t index = 0; index < side * 4; index++) {
        of_row[index / 4][index % 4] = random_between(random, -most, most);
        of_column[index / 4][index % 4] = random_between(random, -most, most);
    }
    for (int32_t cell = 0; cell < side * side; cell++) {
        const int32_t row = cell / side, column = cell % side;
        const int32_t jitter = random_between(random, -noise, noise);
        const int32_t *const left = of_row[row], *const right = of_column[column];
        int32_t product = 0;
        for (int32_t axis = 0; axis < rank; axis++) {
            product += left[axis] * right[axis];
        }
        const int32_t values[] = {
            [LOW_RANK] = product + jitter,
            [FEW_KINDS] = right[abs(left[0]) % rank] * (left[1] < 0 ? -1 : 1),
            [NEAR_EQUAL] = VALUE_LIMIT - abs(jitter),
            [BLOCKS] = abs(left[0]) % 5 == abs(right[0]) % 6 ? jitter : 0,
            [DIAGONAL] = jitter + (column == (row + rank) % side ? left[0] * 16 : 0),
            [DISTANCES] = abs(row - column) * most,
            [STEPS] = (row < column ? right[0] : right[1]) + row * right[2] + jitter / 256,
            [TABLE] = right[0] * 4096 + left[0] % 4 * right[1] * 16384 + jitter / 64,
            /* Under a diagonal or a staircase. Half a ratio of the shared part is left in them. */
            [COIN_TOSSES] =
                random_chance(random, 50) + (rank % 2 ? row == column : row < column) * most,
            [OUTLIERS] = random_chance(random, 10) ? VALUE_LIMIT - abs(jitter) : jitter};
        grid->values[cell] = values[family];
    }
    return grid;
}

static int64_t score_of(const Build *build, const Instance *grid, int32_t threads) {
    const Solution solution = solve_with(build, grid, threads);
    assert_true(problem_confirms(grid, solution));
    return solution.score;
}

static bool is_search(const Build *build) {
    return !strcmp(build->ladder, "rectangle") && isa_available(build->isa) &&
           (!strcmp(build->name, "sieve") || !strcmp(build->variant->kind, BETTER_ALGORITHM));
}

TEST(every_build_agrees_with_a_full_scan) {
    uint64_t random = 1;
    for (int32_t round = 0; round < 600; round++) {
        Instance *const grid =
            draw_grid((Family)(round % FAMILY_COUNT), random_between(&random, 1, 17), &random);
        const int64_t expected = score_of(find_build("rectangle", "simd", NULL), grid, 1);
        for (const Build *build = builds; build->ladder; build++) {
            if (is_search(build)) {
                assert_int_equal(score_of(build, grid, 1 + (round % 7 == 0)), expected);
            }
        }
        instance_destroy(grid);
    }
}

/* At this side the searches pause and go on many times, and stop at the parity floor. */
TEST(the_chosen_variant_agrees_on_a_large_grid) {
    uint64_t random = 2;
    for (Family family = 0; family < FAMILY_COUNT; family++) {
        Instance *const grid = draw_grid(family, 28, &random);
        const int64_t expected = score_of(find_build("rectangle", "simd", NULL), grid, 1);
        for (int32_t threads = 1; threads <= 3; threads++) {
            assert_int_equal(score_of(fastest_build(grid, NULL, &(bool){false}), grid, threads),
                             expected);
        }
        instance_destroy(grid);
    }
}

/* From 24 rows on, the first totals are split into tasks. The huge shared parts test the bound's
 * allowance for rounding. */
TEST(totals_agrees_where_it_splits_its_tasks) {
    const Family families[] = {LOW_RANK, NEAR_EQUAL, DISTANCES, STEPS};
    uint64_t random = 4;
    for (int32_t round = 0; round < 24; round++) {
        Instance *const grid = draw_grid(families[round % 4], 24, &random);
        assert_int_equal(score_of(find_build("rectangle", "totals", NULL), grid, 1 + round % 3),
                         score_of(find_build("rectangle", "simd", NULL), grid, 1));
        instance_destroy(grid);
    }
}

TEST(each_pair_of_totals_has_one_index) {
    static SharedPart shared;
    for (int32_t ranges = 0; ranges < 8 * 8; ranges++) {
        shared.range = (PerPart){{ranges / 8, ranges % 8}};
        uint64_t seen = 0;
        for (int32_t index = 0; index < count_totals(&shared); index++) {
            const PerPart totals = nth_totals(&shared, index);
            int64_t place = 0;
            for (int32_t part = 0; part < PARTS; part++) {
                const int64_t above_least = totals.at[part] + shared.range.at[part];
                assert_in_range(above_least, 0, 2 * shared.range.at[part]);
                assert_int_equal(above_least % 2, 0);
                place = place * 8 + above_least / 2;
            }
            seen |= bit((int32_t)place);
        }
        assert_int_equal(__builtin_popcountll(seen), count_totals(&shared));
    }
}

/* Each of these would take years without its shortcut. */
TEST(the_largest_plain_grids_end) {
    enum { SIDE = 55 };
    Instance *const grid = instance_create(find_problem("rectangle"), SIDE, SIDE);
    assert_non_null(grid);
    for (int32_t cell = 0; cell < SIDE * SIDE; cell++) {
        grid->values[cell] = 6;
    }
    assert_int_equal(score_of(find_build("rectangle", "bound", NULL), grid, 1), 6 * 27 * SIDE);
    /* With an odd number of rows, the signs' total is 1 at best. Each column then has 1 + 9 or 1
     * - 9. */
    for (int32_t cell = 0; cell < SIDE * SIDE; cell++) {
        grid->values[cell] = cell % (SIDE + 1) == 0 ? 10 : 1;
    }
    assert_int_equal(score_of(fastest_build(grid, NULL, &(bool){false}), grid, 1),
                     (SIDE * (SIDE + 9) - (28 * 10 + 27 * 8)) / 2);
    for (int32_t cell = 0; cell < SIDE * SIDE; cell++) {
        grid->values[cell] = cell % (SIDE + 1) == 0 ? -cell : 0;
    }
    assert_int_equal(score_of(fastest_build(grid, NULL, &(bool){false}), grid, 1),
                     -(SIDE + 1) * SIDE * 27);
    instance_destroy(grid);
}

/* A race counts work, so its turns, and with them its operations and its mask, always come out
 * alike. */
TEST(a_race_on_one_thread_repeats) {
    uint64_t random = 3;
    for (Family family = 0; family < FAMILY_COUNT; family++) {
        Instance *const grid = draw_grid(family, 30, &random);
        Search searches[2];
        for (int32_t run = 0; run < 2; run++) {
            search_init(&searches[run], 1);
            assert_int_equal(
                find_build("rectangle", "race", NULL)->variant->solve(grid, &searches[run]),
                SOLVED);
        }
        assert_int_equal(searches[0].vector_operations, searches[1].vector_operations);
        assert_int_equal(searches[0].solution.moves, searches[1].solution.moves);
        instance_destroy(grid);
    }
}

/* The halves have no room for all 45 rows. Three columns balance under one hidden mask alone. */
TEST(rows_beyond_the_halves_take_every_setting) {
    enum { SIDE = 45 };
    Instance *const grid =
        problem_generate(find_problem("rectangle"), SIDE, SIDE,
                         problem_find_shape(find_problem("rectangle"), "planted"), 3);
    assert_non_null(grid);
    int64_t total = 0;
    for (int32_t cell = 0; cell < SIDE * SIDE; cell++) {
        grid->values[cell] *= cell % SIDE < 3;
        total += grid->values[cell];
    }
    const int64_t norm = total - 2 * score_of(find_build("rectangle", "meet", NULL), grid, 2);
    assert_in_range(norm, 0, 3 * 9);
    instance_destroy(grid);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_build_agrees_with_a_full_scan),
                                       cmocka_unit_test(the_chosen_variant_agrees_on_a_large_grid),
                                       cmocka_unit_test(totals_agrees_where_it_splits_its_tasks),
                                       cmocka_unit_test(each_pair_of_totals_has_one_index),
                                       cmocka_unit_test(the_largest_plain_grids_end),
                                       cmocka_unit_test(a_race_on_one_thread_repeats),
                                       cmocka_unit_test(rows_beyond_the_halves_take_every_setting)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
