/* The two shortcuts of rectangle's `sieve`, on every node and every mask. A wrong allowance for
 * rounding would seldom drop the one best mask, so comparing answers would hide it. */
#include "kernels/core/random.h"
#include "kernels/rectangle/parts/byte_bounds.h"
#include "kernels/rectangle/parts/byte_ratings.h"
#include "tests/unit.h"

enum { DRAWS = 120 };

/* With few different columns, the rounding errors add up in place of cancelling. Tiny free rows
 * leave the bound no slack to hide an error in, and values of one sign make its sums wrap round. */
static void draw_sums(int32_t draw, ShortSums *sums) {
    uint64_t random = (uint64_t)draw;
    const int32_t side = draw % 4 ? SHORT_MAX_SIDE : random_between(&random, 13, 17);
    const int32_t period = draw % 3 ? random_between(&random, 1, 4) : side;
    const int32_t free_divisor = draw % 2 ? 1 : 1 << random_between(&random, 0, 11);
    const int32_t most = INT16_MAX / side, least = draw % 5 ? -most : most / 2;
    int64_t entries[SHORT_MAX_SIDE * SHORT_MAX_SIDE];
    for (int32_t cell = 0; cell < side * side; cell++) {
        const int32_t divisor = cell / side < LEAF_ROWS ? free_divisor : 1;
        entries[cell] = cell % side < period ? random_between(&random, least, most) / divisor
                                             : entries[cell - period];
    }
    short_sums_open(sums, &(Coarse){.matrix = {side, side, entries}, .longest_line = INT16_MAX});
}

TEST(no_node_is_bounded_above_its_best_leaf) {
    static ShortSums sums;
    static ByteBounds tables;
    int32_t least_margin = INT32_MAX;
    for (int32_t draw = 0; draw < DRAWS; draw++) {
        draw_sums(draw, &sums);
        byte_bounds_open(&tables, &sums);
        for (int32_t branch = 0; branch < sums.branch_count; branch++) {
            const VecU8 bounds = bound_branch(&tables, branch);
            for (uint64_t below = 0; below < bit(FIRST_BRANCH_ROW); below++) {
                const int32_t norm =
                    short_norm(&sums, (uint64_t)branch << FIRST_BRANCH_ROW | below);
                least_margin = min32(least_margin, highest_bound(norm) - bounds[below / LEAVES]);
            }
        }
    }
    assert_in_range(least_margin, 0, 2); /* the draws come close to the limit, and never pass it */
}

TEST(every_mask_passes_the_rating_of_its_own_norm) {
    static ShortSums sums;
    static ByteRatings ratings;
    int64_t least_margin = INT64_MAX;
    for (int32_t draw = 0; draw < DRAWS; draw++) {
        draw_sums(draw, &sums);
        byte_ratings_open(&ratings, &sums);
        const int32_t words = draw % 7 ? ALL_WORDS : QUICK_WORDS;
        for (uint64_t mask = 0; mask < bit(sums.side - 1); mask += 3) {
            RowBytes node;
            find_node_bytes(&sums, (uint32_t)mask / LEAVES, words, &node);
            const int32_t leaf = (int32_t)(mask % LEAVES);
            const VecI64 rated = rate_leaves(&ratings, &node, words, leaf / LANES_64);
            const int32_t highest = highest_rating(&ratings, short_norm(&sums, mask), words);
            least_margin = min64(least_margin, highest - rated[leaf % LANES_64]);
        }
    }
    assert_in_range(least_margin, 0, 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_node_is_bounded_above_its_best_leaf),
        cmocka_unit_test(every_mask_passes_the_rating_of_its_own_norm),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
