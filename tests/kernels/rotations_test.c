/* flipmaze's tree on its own. In a whole solve the opening climbs mostly find the best mask first,
 * and would hide a tree that loses one. */
#ifdef __aarch64__
#define ISA neon
#else
#define ISA baseline
#endif

#include "kernels/core/random.h"
#include "kernels/flipmaze/parts/estimate.h"
#include "kernels/flipmaze/parts/rotations.h"
#include "tests/unit.h"

enum { MOST_ROWS = 15, MOST_COLUMNS = 20 };

typedef struct {
    Filter filter;
    int64_t needed;
    bool was_passed[1 << MOST_ROWS];
} Collector;

static int64_t needed(const Filter *filter) {
    return ((const Collector *)filter)->needed;
}

static bool collect(Filter *filter, uint64_t mask, int64_t norm) {
    return ((Collector *)filter)->was_passed[mask] = true;
}

static int64_t norm_of_mask(const SignMatrix *matrix, uint64_t mask) {
    int64_t sums[MOST_COLUMNS];
    signed_sums(matrix, 0, matrix->rows, mask, sums);
    return norm_of(sums, matrix->columns);
}

static void fill(const SignMatrix *matrix, int32_t most, uint64_t *random) {
    for (int32_t cell = 0; cell < matrix->rows * matrix->columns; cell++) {
        matrix->entries[cell] = random_between(random, -most, most);
    }
}

static double search_for(const SignMatrix *matrix, const Shifts *shifts, Collector *collector) {
    Search search;
    search_init(&search, 1);
    Budget budget = {.limit = 1e15};
    collector->filter = (Filter){true, needed, collect};
    assert_int_equal(rotation_search(matrix, shifts, &search, &collector->filter, &budget), SOLVED);
    return budget.spent;
}

TEST(no_shifts_lose_a_mask_that_reaches_the_norm) {
    uint64_t random = 1;
    for (int32_t draw = 0; draw < 300; draw++) {
        const int32_t most = (int32_t[]){2, 400, 100000, 1000000000}[draw % 4];
        const SignMatrix matrix = {random_between(&random, 2, 13),
                                   random_between(&random, 1, MOST_COLUMNS),
                                   (int64_t[MOST_ROWS * MOST_COLUMNS]){0}};
        fill(&matrix, most, &random);
        const int64_t reach = (int64_t)most << draw / 4 % 9; /* up to far beyond a lane's range */
        Shifts shifts;
        for (int32_t block = 0; block < MAX_SIGN_ROWS; block++) {
            shifts.before_block[block] = reach * random_between(&random, -100, 100) / 100;
        }
        Collector collector = {0};
        for (int32_t sample = 0; sample < 20; sample++) {
            const uint64_t mask = random_word(&random) % bit(matrix.rows - 1);
            collector.needed = max64(collector.needed, norm_of_mask(&matrix, mask));
        }
        (void)search_for(&matrix, &shifts, &collector);
        for (uint64_t mask = 0; mask < bit(matrix.rows - 1); mask++) {
            assert_int_equal(collector.was_passed[mask],
                             norm_of_mask(&matrix, mask) >= collector.needed);
        }
    }
}

TEST(estimates_are_right_on_average) {
    enum { SAMPLES = 50 };
    const SignMatrix matrix = {MOST_ROWS, MOST_COLUMNS, (int64_t[MOST_ROWS * MOST_COLUMNS]){0}};
    Sampling sampling = {0};
    fill(&matrix, 100, &sampling.random);
    Collector collector = {.needed = 4200};
    Tree tree;
    assert_true(tree_open(&tree, &matrix));
    double nodes = 0;
    for (int32_t sample = 0; sample < SAMPLES * tree.quotas.blocks; sample++) {
        tree.rotation = sample % tree.quotas.blocks;
        assert_true(prefix_quotas(&tree.quotas, tree.rotation, collector.needed, tree.least));
        nodes += estimate_nodes(&tree, &sampling) / SAMPLES;
    }
    const double searched = search_for(&matrix, &(Shifts){0}, &collector) / node_cost(&tree);
    assert_true(searched > 20 * BATCH_NODES * tree.quotas.blocks);
    assert_near(nodes / searched, 1, 0.05);
    tree_close(&tree);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_shifts_lose_a_mask_that_reaches_the_norm),
        cmocka_unit_test(estimates_are_right_on_average)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
