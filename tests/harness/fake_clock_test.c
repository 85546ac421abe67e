/* The whole measuring loop on a simulated machine, where each call's cost is known. */
#include "bench/harness/base/clock.h"
#include "bench/harness/measure/measure.h"
#include "bench/harness/measure/quiet/probe.h"
#include "bench/harness/results/analysis.h"
#include "tests/thinning.h"
#include "tests/unit.h"

typedef struct {
    double now;
    double drift;         /* the machine slows by this fraction each second */
    double noise;         /* of each call, as a fraction */
    double stall_share;   /* of calls, which lose a whole second */
    int32_t first_stalls; /* so many calls at the start lose 10 ms each */
    double neighbour;     /* the share of the time for which one is on the core */
    bool has_probe;       /* which tells nothing otherwise */
    double slow_until;    /* the clock rate is lowered until then */
    double chain_penalty; /* by this fraction, the probe's chain is then slower still */
    uint64_t random;
    int64_t calls_on[16];
} Machine;

static Machine *machine; /* shared with the worker processes */

/* These replace bench/harness/base/clock.c. */
double wall_seconds(void) {
    return machine->now;
}

double cpu_seconds(void) {
    return machine->now;
}

double thread_cpu_seconds(void) {
    return machine->now;
}

static double resolution = 1e-9;

double clock_resolution(void) {
    return resolution;
}

/* A neighbour comes every 20 ms. */
static bool is_shared(void) {
    return fmod(machine->now / 0.02, 1) < machine->neighbour;
}

/* As on some Intel CPUs, wide vectors lower the clock rate, and it stays low for a while. */
static double slowness(void) {
    return machine->now < machine->slow_until ? 1.25 : 1;
}

/* And these replace bench/harness/measure/quiet/probe.c. */
ProbeReading read_probe(void) {
    const double additions = (is_shared() ? 5e-6 : 3e-6) * slowness();
    const double chain = 2e-6 * slowness() * (slowness() > 1 ? 1 + machine->chain_penalty : 1);
    machine->now += additions + chain;
    return (ProbeReading){machine->has_probe ? additions : 0, chain};
}

double measure_clock(void) {
    return 3e9;
}

double measure_tick_cost(void) {
    return 0;
}

typedef struct {
    int64_t number;
    bool spoilt;
} Input;

typedef struct {
    double seconds;
    int64_t wrong_on; /* the number of an input, or 0 */
    double suffering; /* by this fraction a neighbour slows it */
    bool lowers_clock;
} Behaviour;

static int64_t inputs_made;

static double uniform(void) {
    return (double)gb_random(&machine->random) * 0x1p-64;
}

static void *generate(const gb_case *of, uint64_t seed, const void *data) {
    Input *const input = checked(calloc(1, sizeof *input));
    input->number = inputs_made++ % 16 + 1;
    return input;
}

static void reset(void *input) {
    ((Input *)input)->spoilt = false;
    machine->now += 1e-4; /* which must not be counted */
}

static bool run(gb_call *call) {
    const Behaviour *const behaviour = call->data;
    Input *const input = call->input;
    machine->slow_until = behaviour->lowers_clock ? INFINITY : machine->slow_until;
    machine->now += behaviour->seconds * slowness() * (1 + machine->drift * machine->now) *
                    (1 + machine->noise * uniform()) * (1 + behaviour->suffering * is_shared());
    machine->slow_until = behaviour->lowers_clock ? machine->now + 670e-6 : machine->slow_until;
    machine->now += uniform() < machine->stall_share;
    machine->now += machine->first_stalls-- > 0 ? 0.01 : 0;
    machine->calls_on[input->number - 1]++;
    *(int64_t *)call->output =
        input->spoilt || input->number == behaviour->wrong_on ? -1 : input->number;
    input->spoilt = true;
    return true;
}

static void ignore(void *state, const TimedCase *timed, uint64_t turn) {
}

typedef struct {
    Results results;
    bool found_fault;
} Outcome;

static Outcome measure(Machine conditions, const Behaviour *behaviours, size_t count) {
    static const char *const names[] = {"first", "second", "third"};
    gb_variant variants[3];
    Entry entries[3];
    const gb_case of = {1 << 20};
    const gb_study study = {"fake", variants, count,           &of,
                            1,      generate, sizeof(int64_t), .reset = reset};
    for (size_t index = 0; index < count; index++) {
        variants[index] = (gb_variant){names[index], "", run, .data = &behaviours[index]};
        entries[index] = (Entry){{&study, &variants[index], 1}, (char *)names[index]};
    }
    *machine = conditions;
    inputs_made = 0;
    const Plan plan = {&(PlannedCase){&study, of, "fake", entries, count}, 1};
    const Method method = {.rounds = 15,
                           .fewest_quiet_rounds = 3,
                           .sample_seconds = 0.01,
                           .spare_seconds = conditions.has_probe,
                           .budget = 1000,
                           .seed = conditions.random};
    Run run = run_open(&(Program){.optimised = true}, &plan, method);
    for (size_t pass = 0; pass < method.rounds; pass++) {
        run_pass(&run, pass, (Observer){ignore});
    }
    Outcome outcome = {run_results(&run)};
    outcome.found_fault = run.found_fault;
    run_close(&run);
    return outcome;
}

TEST(known_costs_come_back_exactly) {
    Outcome bench = measure((Machine){0}, (Behaviour[]){{8e-4}, {1e-4}}, 2);
    const Record *const records = bench.results.records;
    assert_near(records[0].metrics.real_time, 8e5, 1e-2);
    assert_near(records[1].metrics.real_time, 1e5, 1e-2);
    assert_near(records[1].metrics.speedup_low, 8 / 1.05, 1e-6);
    assert_near(records[1].metrics.speedup_high, 8 * 1.05, 1e-6);
    assert_int_equal(records[1].iterations, 96); /* 10 ms, in whole passes over 16 inputs */
    assert_true(machine->calls_on[15] >= 15 * 6);
    assert_false(bench.found_fault);
}

TEST(drift_and_stalls_cancel) {
    Outcome bench = measure((Machine){.drift = 1}, (Behaviour[]){{1e-3}, {1e-3}, {5e-4}}, 3);
    const Record *records = bench.results.records;
    assert_true(records[0].real_times[14] > 1.5 * records[0].real_times[0]);
    assert_true(holds_one(speedup_of(&records[1])));
    assert_near(records[2].metrics.speedup, 2, 0.06);

    bench = measure((Machine){.stall_share = 0.008, .random = 3}, (Behaviour[]){{1e-3}, {5e-4}}, 2);
    records = bench.results.records;
    assert_true(mean_of(records[0].real_times, 15) + mean_of(records[1].real_times, 15) > 3e6);
    assert_near(records[1].metrics.speedup, 2, 1e-6);
}

TEST(a_neighbour_does_not_bend_a_quiet_speedup) {
    const Behaviour unlike[] = {{4e-4, .suffering = 0}, {1e-4, .suffering = 0.9}};
    Outcome bench = measure((Machine){.neighbour = 0.7, .has_probe = true}, unlike, 2);
    const Record *const records = bench.results.records;
    assert_true(records[0].quiet && records[1].quiet);
    assert_near(records[1].metrics.speedup, 4, 0.02);

    /* Against a row that is not quiet, the times from the shared core count. */
    const Record shared = on_shared_core(&records[0]);
    assert_int_equal(shared.sample_count, 15);
    assert_true(speedup_over(&shared, &records[1]).value < 3.2);
}

TEST(only_the_variant_that_lowers_the_clock_pays_for_it) {
    const Behaviour unlike[] = {{2e-4}, {1e-4, .lowers_clock = true}};
    for (int32_t penalty = 0; penalty <= 25; penalty += 25) {
        const Outcome bench =
            measure((Machine){.has_probe = true, .chain_penalty = penalty / 100.0}, unlike, 2);
        const Record *const records = bench.results.records;
        assert_near(records[0].metrics.real_time, 2e5, 1e2);
        assert_near(records[1].metrics.real_time, 1.25e5, 1e2);
        assert_near(records[1].metrics.speedup, 1.6, 1e-3);
    }
}

TEST(waiting_for_a_neighbour_that_stays_is_bounded) {
    const Behaviour unlike[] = {{4e-4, .suffering = 0}, {1e-4, .suffering = 1}};
    (void)measure((Machine){.neighbour = 1}, unlike, 2);
    const double with_little_patience = machine->now;
    Outcome bench = measure((Machine){.neighbour = 1, .has_probe = true}, unlike, 2);
    assert_false(bench.results.records[1].quiet);
    assert_near(bench.results.records[1].metrics.speedup, 2, 1e-6);
    assert_true(machine->now < with_little_patience + 1.1);
}

TEST(a_stall_during_calibration_does_not_shorten_every_sample) {
    Outcome bench = measure((Machine){.first_stalls = 2}, (Behaviour[]){{1e-4}}, 1);
    assert_int_equal(bench.results.records[0].iterations, 96);
}

/* verify calls an overrun a hang only where the forecast is short. */
TEST(a_stalled_call_does_not_spoil_the_forecast_for_its_size) {
    const gb_variant variant = {"only", "", run, .data = &(Behaviour){1e-4}};
    const gb_case of = {1};
    const gb_study study = {"fake", &variant, 1, &of, 1, generate, sizeof(int64_t), .reset = reset};
    const Runner runner = {&study, &variant, 1};
    void *input = &(Input){.number = 1};
    Pool pool = pool_of_one(&study, &input);
    CrossCheck check = cross_check_open(&pool, &of, 1);
    Forecast forecast = {0};
    for (int32_t stalls = 0; stalls < 2; stalls++) {
        *machine = (Machine){.first_stalls = stalls};
        assert_near(run_trial_afresh(&forecast, &check, runner, 1, false).seconds,
                    1e-4 + 0.01 * stalls, 1e-9);
    }
    assert_near(predict(&forecast, runner, &of), 1e-4, 1e-9);
    cross_check_close(&check);
    pool_close(&pool);
}

TEST(verdicts_hold_under_noise) {
    int32_t false_alarms = 0, found = 0;
    for (uint64_t seed = 0; seed < (uint64_t)thinned(20); seed++) {
        Outcome bench = measure((Machine){.drift = 0.3, .noise = 0.5, .random = seed},
                                (Behaviour[]){{1e-3}, {1e-3}, {1.1e-3}}, 3);
        false_alarms += !holds_one(speedup_of(&bench.results.records[1]));
        found += bench.results.records[2].metrics.speedup_high < 1;
    }
    assert_in_range(false_alarms, 0, thinned(20) / 10);
    assert_in_range(found, thinned(20) - thinned(20) / 10, thinned(20));
}

/* The first variant is too slow to answer input 5 in advance, so the wrong one does. */
TEST(a_variant_wrong_on_one_input_is_the_one_blamed) {
    Outcome bench = measure((Machine){0}, (Behaviour[]){{0.2}, {1e-4, .wrong_on = 5}, {1e-4}}, 3);
    const Record *const records = bench.results.records;
    assert_true(bench.found_fault);
    assert_int_equal(records[0].status, TIMED);
    assert_int_equal(records[1].status, FAILED);
    assert_true(isnan(records[1].metrics.speedup));
    assert_int_equal(records[2].status, TIMED);
}

TEST(samples_near_the_clocks_resolution_get_one_warning) {
    resolution = 1e-3;
    Outcome bench = measure((Machine){0}, (Behaviour[]){{1e-3}, {1e-3}}, 2);
    resolution = 1e-9;
    const json_t *const warnings = json_object_get(bench.results.context, "warnings");
    size_t count = 0;
    for (size_t index = 0; index < json_array_size(warnings); index++) {
        count += strstr(json_string_value(json_array_get(warnings, index)), "resolution") != NULL;
    }
    assert_int_equal(count, 1);
}

int main(void) {
    machine = checked(share_memory(sizeof *machine));
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(known_costs_come_back_exactly),
        cmocka_unit_test(drift_and_stalls_cancel),
        cmocka_unit_test(a_neighbour_does_not_bend_a_quiet_speedup),
        cmocka_unit_test(only_the_variant_that_lowers_the_clock_pays_for_it),
        cmocka_unit_test(waiting_for_a_neighbour_that_stays_is_bounded),
        cmocka_unit_test(a_stall_during_calibration_does_not_shorten_every_sample),
        cmocka_unit_test(a_stalled_call_does_not_spoil_the_forecast_for_its_size),
        cmocka_unit_test(verdicts_hold_under_noise),
        cmocka_unit_test(samples_near_the_clocks_resolution_get_one_warning),
        cmocka_unit_test(a_variant_wrong_on_one_input_is_the_one_blamed)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
