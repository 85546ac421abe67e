#include "bench/app/catalogue.h"
#include "bench/app/commands/commands.h"
#include "bench/app/submissions/check/check.h"
#include "bench/app/submissions/exercises/problem_exercise.h"
#include "bench/app/submissions/race/race_entries.h"
#include "bench/app/submissions/race/rows.h"
#include "bench/harness/base/files.h"
#include "bench/harness/base/interrupts.h"
#include "bench/harness/report/views.h"

static const Option options[] = {
    {"max-size", "N|RxC", "the largest grid (default: the contest's)"},
    {"max-value", "V", "use no value of larger magnitude"},
    {"timeout", "SECONDS", "of CPU time or sleep, for one input (default: 5)"},
    {"cases", "N", "how many inputs to generate (default: 600, or what fits 30 seconds)"},
    {"json", NULL, "print the verdict as JSON"},
    {"seed", "K", "for those inputs (default: 1)"},
    {"save", "FILE", "for a failing input (default: PROBLEM-failing.in, or a new name)"},
    {"color", "WHEN", "auto, always or never"},
    {0},
};

static Limits choose_limits(const Arguments *arguments) {
    const Problem *const problem = require_problem(arguments->operands[0]);
    const char *const size = option_text(arguments, "max-size", NULL);
    const gb_case most = size ? parse_size("max-size", size, true) : contest_size(problem);
    const Limits limits =
        narrow_limits(problem, most.rows, most.columns,
                      option_integer(arguments, "max-value", VALUE_LIMIT, 0, INT64_MAX));
    if (!problem->square ? limits.rows.high < most.rows || limits.columns.high < most.columns
                         : limits.rows.high < min64(most.rows, most.columns)) {
        say("--max-size is beyond what gridbench solves, so the largest grid is %dx%d",
            limits.rows.high, limits.columns.high);
    }
    return limits;
}

/* Times the program beside the first and the best variant. The verdict stands without that. */
static void show_speed(const TestSession *session, json_t *json) {
    const Exercise *const exercise = session->exercise;
    void *const largest = checked(exercise->draw(
        exercise,
        (TestSet){
            .stage = FULL_INPUTS, .side = exercise->sides[FULL], .count = 1, .seed = session->seed},
        0));
    Racers racers = {exercise, exercise->full_case, .limit = 10 + session->plain->timeout};
    add_racer(&racers, "your program", fed_command(&racers, NULL, session->plain->words));
    const int64_t runs = race_beside_yardsticks(&racers, NULL, largest, 0);
    const bool is_timed = runs > 0;
    exercise->destroy(largest);
    const Span records = span_of(racers.records, is_timed ? racers.count : 0);
    if (json) {
        json_put(json, "timings", json_array());
        FOR_RECORDS(record, records) {
            json_push(json_object_get(json, "timings"), describe_timing(record));
        }
    } else if (is_timed) {
        printf("\nwhole processes on a %s input, by hyperfine, %lld runs each:\n",
               case_text(records.begin), (long long)runs);
        write_ranking(stdout, &console_style, records, NULL);
    }
}

static Status judge(const Arguments *arguments) {
    const double usual_seconds = 25;
    const Exercise exercise =
        problem_exercise(choose_limits(arguments), NULL, choose_picture(arguments));
    const Launch command = {words_of((const char *const *)arguments->operands + 1),
                            .timeout = option_number(arguments, "timeout", 5, 0.001, 86400)};
    const int64_t count = option_integer(arguments, "cases", 600, 1, 100000000);
    const bool as_json = option_switch(arguments, "json");
    const char *const save_path = option_text(arguments, "save", NULL);
    TestSession session = {&exercise, &command, .seed = option_seed(arguments)};
    if (save_path) {
        require_writable(save_path, INPUT_FILE);
    }
    catch_interrupts();
    const double stack_limit = raise_stack_limit();
    check_command(&session, count, has_option(arguments, "cases") ? 0 : usual_seconds);
    explain_failure(&session);
    const Finding finding = conclude_session(&session, save_path);

    json_t *const json = as_json
                             ? checked(json_pack("{sI sf}", "passed", (json_int_t)session.passed,
                                                 "stack_limit_bytes", stack_limit))
                             : NULL;
    clear_progress();
    if (as_json) {
        describe_finding(&finding, json);
    } else if (finding.verdict == ACCEPTED) {
        printf("accepted: the right answer on all %lld inputs, with a stack limit of %s\n",
               (long long)session.passed, stack_limit > 1e18 ? "none" : bytes_text(stack_limit));
    } else {
        print_failure(&session, NULL, &finding);
    }
    if (finding.verdict == ACCEPTED) {
        show_speed(&session, json);
    }
    if (as_json) {
        write_json_value(stdout, json, 1);
    }
    end_session(&session);
    return finding.verdict != ACCEPTED ? STATUS_FAILED
           : interrupted()             ? STATUS_INTERRUPTED
                                       : STATUS_OK;
}

const Command judge_command = {
    .name = "judge",
    .operands = "PROBLEM -- COMMAND...",
    .least_operands = 2,
    .most_operands = ANY_NUMBER,
    .summary = "Test your own program, which reads the judge's format on standard input.\n"
               "Shows a small input on which it fails, or else times it beside the variants.",
    .example = "lab --timeout 10 -- python3 solution.py",
    .options = {options},
    .main = judge,
};
