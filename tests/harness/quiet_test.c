/* The decisions behind a quiet time, on recorded and made-up traces. */
#include "bench/harness/measure/own_time.h"
#include "bench/harness/measure/quiet/floor.h"
#include "bench/harness/measure/quiet/pieces.h"
#include "tests/unit.h"

#include <gridbench.h>
#include <stdio.h>
#include <stdlib.h>

static uint64_t random_state;

static double between(double low, double high) {
    return low + (high - low) * (double)gb_random(&random_state) * 0x1p-64;
}

/* Feeds readings whose ratios lie in a range, and returns how many were called quiet. */
static int32_t feed(FloorFinder *finder, int32_t count, double low, double high) {
    int32_t quiet = 0;
    for (int32_t reading = 0; reading < count; reading++) {
        quiet += note_reading(finder, (ProbeReading){2e-6 * between(low, high), 2e-6});
    }
    return quiet;
}

TEST(a_core_that_is_never_quiet_has_no_floor) {
    FloorFinder finder = {0};
    assert_int_equal(feed(&finder, 100000, 1.6, 3), 0);
    assert_int_equal(feed(&finder, 1000, 2.5, 2.5), 0); /* a steady neighbour */
    assert_true(finder.floor == 0);
}

TEST(a_core_that_is_always_quiet_is_soon_known_to_be) {
    FloorFinder finder = {0};
    assert_in_range(feed(&finder, 1000, 1.195, 1.205), 930, 940);
    assert_near(finder.floor, 1.2, 0.005);
}

TEST(a_floor_that_drops_late_withdraws_the_earlier_one) {
    FloorFinder finder = {0};
    (void)feed(&finder, 10000, 1.8, 1.81);
    const double earlier = finder.floor;
    (void)feed(&finder, 100, 1.2, 1.21);
    assert_near(finder.floor, 1.205, 0.005);
    assert_false(is_same_floor(earlier, finder.floor));
    assert_int_equal(feed(&finder, 1000, 1.8, 1.81), 0);
}

TEST(a_plateau_that_many_readings_lie_below_is_no_floor) {
    FloorFinder finder = {0};
    (void)feed(&finder, 100, 1.8, 1.81);
    (void)feed(&finder, 1000, 1.3, 1.85);
    assert_int_equal(feed(&finder, 1000, 1.8, 1.81), 0);
}

TEST(false_lows_do_not_lower_the_floor) {
    FloorFinder finder = {0};
    for (int32_t burst = 0; burst < 1000; burst++) {
        (void)feed(&finder, 200, 1.2, 1.21);
        assert_int_equal(feed(&finder, 2, 0.6, 0.6), 0);
    }
    assert_near(finder.floor, 1.205, 0.005);
}

TEST(a_changing_clock_is_no_neighbour) {
    FloorFinder finder = {0};
    int32_t quiet = 0;
    for (int32_t reading = 0; reading < 1000; reading++) {
        const double chain = 6144 / between(2.7e9, 3.8e9);
        quiet += note_reading(&finder, (ProbeReading){1.3 * chain, chain});
    }
    assert_in_range(quiet, 930, 940);
}

TEST(a_clock_that_is_too_coarse_tells_nothing) {
    FloorFinder finder = {0};
    for (int32_t reading = 0; reading < 1000; reading++) {
        assert_false(note_reading(&finder, (ProbeReading){reading % 100 ? 0 : 1e-3, 0}));
    }
}

/* From an AMD Zen 4: 1,000 readings beside a neighbour, and then 1,000 without. */
TEST(a_recorded_trace) {
    FILE *const stream = fopen("fixtures/probe-trace.txt", "r");
    assert_non_null(stream);
    FloorFinder finder = {0};
    int32_t quiet[2] = {0};
    int32_t count = 0;
    for (char line[64]; fgets(line, sizeof line, stream); count++) {
        char *rest = NULL;
        const double additions = strtod(line, &rest);
        quiet[count >= 1000] +=
            note_reading(&finder, (ProbeReading){additions, strtod(rest, NULL)});
    }
    (void)fclose(stream);
    assert_int_equal(count, 2000);
    assert_int_equal(quiet[0], 0);
    assert_in_range(quiet[1], 850, 1000);
    assert_near(finder.floor, 1.587, 0.01);
}

enum { PIECES = 200 };

/* Times again what is asked for, with this result, and returns the quiet time. */
static double settle(Piece *pieces, double (*again)(size_t piece), int32_t *repeats) {
    QuietTime quiet = {0};
    while (isnan((quiet = quiet_time_of(pieces, PIECES, quiet.wanted)).seconds)) {
        pieces[quiet.wanted].quiet = again(quiet.wanted);
        ++*repeats;
    }
    return quiet.seconds;
}

static double usual_call(size_t piece) {
    return 20e-6;
}

/* Each slow piece met a neighbour, and holds no slow call when it is timed again. */
TEST(rare_slow_calls_keep_their_weight) {
    Piece pieces[PIECES];
    for (size_t index = 0; index < PIECES; index++) {
        const bool is_shared = index % 2 == 0;
        const double seconds = index % 20 == 0 ? 21 * 20e-6 : 20e-6;
        pieces[index] = (Piece){5, seconds * (is_shared ? 1.6 : 1), is_shared ? 0 : seconds};
    }
    int32_t repeats = 0;
    assert_near(settle(pieces, usual_call, &repeats), 40e-6, 0.4e-6);
}

TEST(a_slow_piece_on_a_quiet_core_counts_in_full) {
    Piece pieces[PIECES];
    for (size_t index = 0; index < PIECES; index++) {
        const double seconds = index == 7 ? 201 * 20e-6 : 20e-6;
        pieces[index] = (Piece){5, seconds, seconds};
    }
    assert_near(quiet_time_of(pieces, PIECES, 0).seconds, 40e-6, 1e-12);
}

static double call_by_input(size_t piece) {
    return 20e-6 * (1 + (double)piece / PIECES);
}

TEST(even_pieces_speak_for_each_other_and_uneven_ones_do_not) {
    double (*const costs[])(size_t piece) = {usual_call, call_by_input};
    for (size_t kind = 0; kind < 2; kind++) {
        Piece pieces[PIECES];
        for (size_t index = 0; index < PIECES; index++) {
            pieces[index] = (Piece){10, 1.5 * costs[kind](index), 0};
        }
        int32_t repeats = 0;
        assert_near(settle(pieces, costs[kind], &repeats), kind ? 30e-6 : 20e-6, 1.5e-6);
        assert_true(kind ? repeats > PIECES / 2 : repeats < 10);
    }
}

TEST(a_few_quiet_rounds_must_agree) {
    assert_true(are_enough_quiet_times((double[]){1, 0, 1.002, 0, 0.999}, 5, 10, 3));
    assert_false(are_enough_quiet_times((double[]){1, 0, 1.03, 0, 0.98}, 5, 10, 3));
    assert_false(are_enough_quiet_times((double[]){1, 0, 1, 0, 1}, 5, 5, 5));
    assert_true(are_enough_quiet_times((double[]){1, 2, 3}, 3, 3, 3));
}

TEST(own_time_leaves_out_only_other_tasks) {
    const struct {
        Stretch stretch;
        double seconds;
    } cases[] = {
        {{.wall = 7, .cpu = 1, .cpus = 1, .least_wait = 6}, 1},
        {{.wall = 7, .cpu = 1, .cpus = 1}, 1}, /* the host took the CPU */
        {{.wall = 7, .cpu = 1, .cpus = 1, .least_wait = 2, .slept = true}, 5},
        {{.wall = 2, .cpu = 2, .cpus = 1, .least_wait = 1, .slept = true, .has_helpers = true}, 2},
        {{.wall = 9, .cpu = 2, .cpus = 1, .slept = true, .has_helpers = true}, 9},
        {{.wall = 9, .cpu = 2, .cpus = 1, .slept = true, .has_helpers = true, .is_saturated = true},
         2},
        {{.wall = 2, .cpu = 2, .cpus = 2, .least_wait = 0}, 2}, /* one thread did it all */
        {{.wall = 4, .cpu = 2, .cpus = 2, .least_wait = 3}, 1},
        {{.wall = 4, .cpu = 8, .cpus = 2, .least_wait = 3}, 4}, /* more threads than CPUs */
    };
    for (size_t index = 0; index < sizeof cases / sizeof *cases; index++) {
        assert_near(own_seconds(cases[index].stretch), cases[index].seconds, 1e-12);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_core_that_is_never_quiet_has_no_floor),
        cmocka_unit_test(a_core_that_is_always_quiet_is_soon_known_to_be),
        cmocka_unit_test(a_floor_that_drops_late_withdraws_the_earlier_one),
        cmocka_unit_test(a_plateau_that_many_readings_lie_below_is_no_floor),
        cmocka_unit_test(false_lows_do_not_lower_the_floor),
        cmocka_unit_test(a_changing_clock_is_no_neighbour),
        cmocka_unit_test(a_clock_that_is_too_coarse_tells_nothing),
        cmocka_unit_test(a_recorded_trace),
        cmocka_unit_test(rare_slow_calls_keep_their_weight),
        cmocka_unit_test(a_slow_piece_on_a_quiet_core_counts_in_full),
        cmocka_unit_test(even_pieces_speak_for_each_other_and_uneven_ones_do_not),
        cmocka_unit_test(a_few_quiet_rounds_must_agree),
        cmocka_unit_test(own_time_leaves_out_only_other_tasks)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
