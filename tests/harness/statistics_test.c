/* The expected values come from SciPy: binom and linregress. */
#include "bench/harness/base/text/units.h"
#include "bench/harness/report/findings.h"
#include "bench/harness/results/change.h"
#include "bench/harness/results/sampling.h"
#include "tests/unit.h"

#include <gridbench.h>

static const double samples[] = {12, 7, 3, 21, 9, 15, 4, 30, 11, 8};

TEST(interval_ranks_follow_the_binomial) {
    static const size_t ranks[][2] = {{5, 0},  {6, 1},  {8, 1},    {9, 2},
                                      {15, 4}, {20, 6}, {100, 40}, {2000, 956}};
    for (size_t index = 0; index < sizeof ranks / sizeof ranks[0]; index++) {
        assert_int_equal(interval_rank(ranks[index][0], USUAL_RISK), ranks[index][1]);
    }
}

TEST(summaries) {
    const Estimate median = median_of(samples, 10);
    assert_near(median.value, 10, 0);
    assert_near(median.low, 4, 0);
    assert_near(median.high, 21, 0);
    assert_true(isnan(median_of(samples, 5).low));
    assert_near(mean_of(samples, 10), 12, 1e-12);
    assert_near(margin_of_mean(60, 10), 42.92, 0.01);
    assert_true(isnan(margin_of_mean(60, 1)));
    assert_near(standard_deviation(samples, 10), 8.232726, 1e-6);
}

TEST(growth_fits) {
    const double sizes[] = {10, 20, 40, 80}, times[] = {3, 13, 47, 200};
    assert_near(fitted_exponent(sizes, times, 4), 2.003083, 1e-6);
    assert_near(proportional_misfit(sizes, times, 4), 1.177802, 1e-6);
    assert_true(isnan(fitted_exponent(sizes, times, 1)));
}

static Record record_around(double time, double spread) {
    Record record = blank_record("", "");
    record.metrics.real_time = time;
    record.metrics.real_time_low = time - spread;
    record.metrics.real_time_high = time + spread;
    return record;
}

static Estimate time_change(const Record *old, const Record *new, double drift) {
    return time_ratio(new, old, (Pairing){SEPARATE_RUNS, drift});
}

static bool fails(const Record *old, const Record *new, double drift, double threshold) {
    return judge_change(old, new, (Criteria){{SEPARATE_RUNS, drift}, threshold}).fails;
}

TEST(a_regression_is_both_significant_and_large) {
    const Record old = record_around(100, 1), slower = record_around(120, 1),
                 noisy = record_around(120, 30);
    assert_near(time_change(&old, &slower, 0.05).low, 1.2 / 1.05179, 1e-4);
    assert_true(fails(&old, &slower, 0.05, 0.1));
    assert_false(fails(&old, &slower, 0.05, 0.25));
    assert_false(fails(&old, &slower, 0.2, 0.1));
    assert_false(fails(&old, &noisy, 0.05, 0.1));
    assert_false(fails(&slower, &old, 0.05, 0.1));
}

static Record record_of(const double *times, size_t count) {
    Record record = blank_record("", "");
    for (size_t index = 0; index < count; index++) {
        add_times(&record, times[index], times[index]);
    }
    summarise_samples(&record);
    return record;
}

static void add_rounds(Record *record, const Record *more) {
    merge_samples(record, 1, span_of(more, 1));
}

TEST(an_undecided_change_wants_samples_and_does_not_fail) {
    Criteria criteria = {{INTERLEAVED_PROGRAMS, 0.02, .look = 1}, 0.1};
    const Record steady = record_of((double[]){100, 100, 100, 100, 100, 100, 100}, 7);
    Record old = record_of(steady.real_times, 7);
    Record new = record_of((double[]){90, 125, 125, 125, 125, 125, 160}, 7);
    Change change = judge_change(&old, &new, criteria);
    assert_true(change.is_undecided && change.wants_samples && !change.fails);
    for (; criteria.pairing.look < 20; criteria.pairing.look++) {
        add_rounds(&old, &steady);
        add_rounds(&new, &steady);
    }
    change = judge_change(&old, &new, criteria);
    assert_false(change.is_undecided || change.wants_samples || change.fails);
}

/* With no drift and no threshold, only the correction keeps chance from failing identical code. */
TEST(looking_again_and_again_adds_no_false_alarms) {
    enum { TRIALS = 400, ROUNDS = 10, LOOKS = 12 };
    uint64_t random = 1;
    int32_t false_alarms = 0;
    for (int32_t trial = 0; trial < TRIALS; trial++) {
        const size_t mark = arena_mark();
        Record sides[2] = {blank_record("", ""), blank_record("", "")};
        bool fails = false;
        for (size_t look = 1; look <= LOOKS && !fails; look++) {
            for (size_t sample = 0; sample < 2 * ROUNDS; sample++) {
                add_times(&sides[sample % 2], 100 + (double)(gb_random(&random) % 1000) / 100, 0);
            }
            summarise_samples(&sides[0]);
            summarise_samples(&sides[1]);
            fails =
                judge_change(&sides[0], &sides[1], (Criteria){{INTERLEAVED_PROGRAMS, .look = look}})
                    .fails;
        }
        false_alarms += fails;
        arena_rewind(mark);
    }
    assert_in_range(false_alarms, 1, TRIALS * USUAL_RISK);
}

TEST(quiet_samples_are_never_merged_with_shared_ones) {
    Record record = record_of((double[]){150, 160}, 2);
    Record quiet = record_of((double[]){100}, 1);
    quiet.quiet = true;
    APPEND(quiet.shared_times, quiet.shared_count, 170);
    add_rounds(&record, &quiet);
    const Record shared = record_of((double[]){180}, 1);
    add_rounds(&record, &shared);
    assert_true(record.quiet);
    assert_int_equal(record.sample_count, 1);
    assert_near(on_shared_core(&record).metrics.real_time, 165, 1e-9);
}

TEST(a_sentence_says_no_more_than_its_interval) {
    assert_string_equal(pace_text("a", (Estimate){1.01, 0.98, 1.04}, "b"), "a is as fast as b");
    assert_non_null(strstr(pace_text("a", (Estimate){1.01, 0.217, 2.46}, "b"), "could not tell"));
    assert_string_equal(pace_text("a", (Estimate){1.02, 1.01, 1.03}, "b"),
                        "a is 1.02× faster than b");
}

TEST(only_a_narrow_interval_shows_no_difference) {
    assert_string_equal(verdict_of((Estimate){1, 0.98, 1.03}, 0.05), "no difference");
    assert_string_equal(verdict_of((Estimate){1.74, 0.98, 2.5}, 0.05), "inconclusive");
    assert_string_equal(verdict_of((Estimate){1.02, 1.01, 1.03}, 0.05), "faster");
}

/* The rounds' ratios have a median above 1, while the times' medians say the opposite. */
TEST(a_ratio_is_that_of_the_printed_times) {
    const double top[] = {11, 22, 33, 44, 15, 16, 77}, bottom[] = {10, 20, 30, 40, 50, 60, 70};
    assert_near(paired_ratio(top, bottom, 7, USUAL_RISK).value, 22.0 / 40, 1e-12);
}

TEST(the_allowance_for_drift_changes_no_verdict) {
    double steady[] = {100, 100, 100, 100, 100, 100}, slower[] = {102, 102, 102, 104, 104, 104},
           around[] = {99, 99, 99, 101, 101, 101};
    Record first = record_around(100, 0), second = first;
    first.sample_count = second.sample_count = 6;
    first.real_times = steady;
    second.real_times = slower;
    second.metrics.real_time = 103;
    assert_near(speedup_over(&second, &first).low, sqrt(1.02), 1e-12);
    assert_near(speedup_over(&second, &first).high, 1.04 * sqrt(1.02), 1e-12);
    assert_near(speedup_over(&first, &second).high, 1 / sqrt(1.02), 1e-12);
    second.real_times = around;
    second.metrics.real_time = 100;
    assert_near(speedup_over(&second, &first).low, 0.99, 1e-12);
}

/* Three slow tenths of a run are three moments, however many rounds they hold. */
TEST(neighbouring_rounds_count_as_one) {
    double rounds[200];
    for (size_t round = 0; round < 200; round++) {
        rounds[round] = round < 60 ? 2 : 1;
    }
    assert_near(median_of(rounds, 200).high, 1, 0);
    assert_near(median_of_rounds(rounds, 200, USUAL_RISK).high, 2, 0);
}

TEST(numbers_read_well) {
    assert_string_equal(time_text(999.6), "1.00 µs");
    assert_string_equal(ratio_text(12345), "12,300×");
    assert_string_equal(ratio_text(0.5), "0.500×");
    assert_string_equal(ratio_text(NAN), "");
}

TEST(tolerance) {
    assert_true(gb_close(1e9, 1e9 + 1, 1e-8, 0));
    assert_false(gb_close(1e9, 1e9 + 100, 1e-8, 0));
    assert_true(gb_close(0, 1e-12, 0, 1e-9));
    assert_true(gb_close(INFINITY, INFINITY, 0, 0));
    assert_false(gb_close(1, INFINITY, 1, 0));
    assert_false(gb_close(NAN, NAN, 1, 1));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(interval_ranks_follow_the_binomial),
        cmocka_unit_test(summaries),
        cmocka_unit_test(an_undecided_change_wants_samples_and_does_not_fail),
        cmocka_unit_test(looking_again_and_again_adds_no_false_alarms),
        cmocka_unit_test(quiet_samples_are_never_merged_with_shared_ones),
        cmocka_unit_test(a_sentence_says_no_more_than_its_interval),
        cmocka_unit_test(growth_fits),
        cmocka_unit_test(a_regression_is_both_significant_and_large),
        cmocka_unit_test(numbers_read_well),
        cmocka_unit_test(only_a_narrow_interval_shows_no_difference),
        cmocka_unit_test(a_ratio_is_that_of_the_printed_times),
        cmocka_unit_test(the_allowance_for_drift_changes_no_verdict),
        cmocka_unit_test(neighbouring_rounds_count_as_one),
        cmocka_unit_test(tolerance)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
