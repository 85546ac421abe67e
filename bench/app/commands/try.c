#include "bench/app/commands/commands.h"
#include "bench/app/entrants/standings.h"
#include "bench/app/entrants/verdict.h"
#include "bench/app/job.h"
#include "bench/harness/base/files.h"
#include "bench/harness/base/interrupts.h"
#include "bench/harness/base/process.h"

#include "bench/harness/commands/commands.h"
#include "bench/harness/commands/simulate.h"
#include "bench/harness/report/views.h"
#include "bench/harness/results/formats.h"

static const Option options[] = {
    {"template", NULL, "print a correct, plain file to start from"},
    {"profile", NULL, "also show what limits your code, and its hot loop"},
    {"D", "NAME=A,B,...", "define a macro, with one build for each value; repeatable"},
    {"cc", "CC,...", "one build for each compiler (default: cc)"},
    {"cflags", "TEXT", "flags to follow -O2; each use gives one build"},
    {"replay", "FILE", "check this input before the others"},
    {"format", "FORMAT", "console, json or csv"},
    {"label", "TEXT", "names the run in reports"},
    {"benchmark_out", "FILE", "write the run here, not to a new folder in results/"},
    {"simulate", "CALLS", NULL},
    {"case", "NAME", NULL},
    {"built", "STEM NAME", NULL},
    {0},
};

typedef enum { CONSOLE, JSON, CSV } Format;

typedef struct {
    Arguments arguments; /* whose program has the user's code */
    Entrants entrants;
    Format format;
} Attempt;

/* Under Valgrind, this command starts again on the builds that it has already made. */
static Names restart_command(const Attempt *attempt) {
    Names words =
        COMMAND("try", attempt->entrants.problem ? attempt->entrants.problem->name : "study.c");
    FOR_ENTRANTS(entrant, &attempt->entrants) {
        if (!entrant->fault && entrant->form != PROGRAM) {
            names_add(&words, phrase("--built=%s\n%s\n%s", entrant->stem, entrant->isa,
                                     entrant->form == STUDY ? entrant->variation : entrant->name));
        }
    }
    return words;
}

static Entrants list_built(const Arguments *arguments, const Problem *problem) {
    Entrants entrants = {.problem = problem};
    Names builds = option_values(arguments, "built");
    FOR_NAMES(build, builds) {
        char *name = phrase("%s", build);
        const char *const stem = strsep(&name, "\n"), *const isa = strsep(&name, "\n");
        APPEND(entrants.items, entrants.count,
               ((Entrant){name, name, name, "", "", stem, problem ? FUNCTION : STUDY, .isa = isa,
                          .size = {1, .columns = 1}}));
    }
    names_free(&builds);
    return entrants;
}

static bool is_timed_in(const Entrant *entrant, const PlannedCase *planned,
                        const Arguments *arguments) {
    return !entrant->fault && (has_option(arguments, "size") || has_option(arguments, "input") ||
                               (entrant->size.rows == planned->of.rows &&
                                entrant->size.columns == planned->of.columns));
}

/* Keeps each function in the case of its own size, and drops the cases that then have none. Rungs
 * that only add threads say nothing on one thread. */
static Plan plan_functions(const Attempt *attempt, Scope scope, bool with_rungs) {
    const Arguments *const arguments = &attempt->arguments;
    Plan plan = make_plan(arguments, scope);
    for (PlannedCase *planned = plan.cases;
         attempt->entrants.problem && planned < plan.cases + plan.count; planned++) {
        size_t kept = 0, functions = 0;
        for (size_t index = 0; index < planned->entry_count; index++) {
            const Runner runner = planned->entries[index].runner;
            const bool is_users = same_text(runner.variant->kind, USERS_KIND);
            const bool is_idle = runner.variant->only_threads && runner.threads == 1 &&
                                 !has_option(arguments, "variant");
            if (is_users ? is_timed_in(runner.variant->data, planned, arguments)
                         : with_rungs && !is_idle) {
                planned->entries[kept++] = planned->entries[index];
                functions += is_users;
            }
        }
        planned->entry_count = functions ? kept : 0;
    }
    drop_empty_cases(&plan);
    return plan;
}

/* What the checks missed, the timing may still find. */
static void note_faults(Entrants *entrants, Span records) {
    FOR_RECORDS(record, records) {
        FOR_ENTRANTS(entrant, entrants) {
            if (record->fate != TIMED && same_text(record->variant, entrant->name) &&
                !entrant->fault) {
                entrant->message = phrase("on %s: %s", case_text(record), record->reason);
                entrant->fault =
                    record->fate == FAILED
                        ? phrase("%.*s", (int)strcspn(record->reason, ":"), record->reason)
                        : NULL;
            }
        }
    }
}

static Status time_functions(Attempt *attempt, Results *run) {
    const Arguments *const arguments = &attempt->arguments;
    const bool is_study = !attempt->entrants.problem;
    bool has_teams = is_study || has_option(arguments, "threads");
    double slowest = 0;
    FOR_ENTRANTS(entrant, &attempt->entrants) {
        has_teams |= !entrant->fault && entrant->threaded;
        slowest = fmax(slowest, entrant->fault ? 0 : entrant->seconds);
    }
    Plan plan =
        plan_functions(attempt, (Scope){.widest_only = !is_study, .one_thread = !has_teams}, true);
    Status status = STATUS_OK;
    if (plan.count) {
        const Method method =
            is_study ? choose_method(arguments, &plan)
                     : brief_method(arguments, &plan, slowest > 0.08 ? FEWEST_FOR_INTERVAL : 10);
        status = time_plan(arguments, &plan, method, run);
        note_faults(&attempt->entrants, all_records(run));
    }
    plan_free(&plan);
    return status;
}

static void race_programs(Attempt *attempt, const PlannedCase *planned, Results *run,
                          const char **folder) {
    const gb_study *const study = planned->study;
    Instance *const instance =
        planned->input_count
            ? planned->inputs[0]
            : checked(study->generate(&planned->of, option_seed(&attempt->arguments), study->data));
    Racers racers = {scratch_path("input.txt"), 15, .may_lack_hyperfine = true};
    FOR_ENTRANTS(entrant, &attempt->entrants) {
        if (entrant->form == PROGRAM && is_timed_in(entrant, planned, &attempt->arguments)) {
            const char *const program = entrant_file(entrant, "timed");
            Record *const record = add_racer(&racers, instance, entrant->name,
                                             fed_command(&racers, (const char *[]){program, NULL}));
            const Submission submission = {(const char *[]){program, NULL}, racers.limit,
                                           .input_path = racers.input_path};
            const Verdict verdict = try_on(&submission, instance, NULL).verdict;
            set_verdict(record, verdict == TIMED_OUT ? OVER_BUDGET : verdict);
        }
    }
    if (racers.count) {
        add_yardsticks(&racers, instance);
        if (!time_racers(&racers, study->data, max64(FEWEST_FOR_INTERVAL, weigh_racers(&racers)))) {
            die(STATUS_FAILED, "nothing was timed");
        }
        *folder = *folder ? *folder : choose_side_folder(NULL, RACE_PREFIX);
        save_race(*folder, span_of(racers.records, racers.count));
        note_faults(&attempt->entrants, span_of(racers.records, racers.count));
    }
    for (size_t index = 0; index < racers.count; index++) {
        APPEND(run->raced, run->raced_count, racers.records[index]);
        racers.records[index] = (Record){0}; /* the samples have moved */
    }
    racers_free(&racers);
    instance_destroy(planned->input_count ? NULL : instance);
}

static void show_results(const Attempt *attempt, const Results *run) {
    json_t *const rows = describe_standings(&attempt->entrants, run);
    if (attempt->format == JSON) {
        write_json_value(stdout, json_incref(rows));
    } else if (attempt->format == CSV) {
        write_csv_rows(stdout,
                       "name,verdict,seconds,seconds_low,seconds_high,kind,input,isa,threads,"
                       "speedup,file,line",
                       rows);
    } else if (attempt->entrants.problem) {
        print_standings(&attempt->entrants, run);
    } else {
        write_tables(stdout, &console_style, run);
    }
    json_decref(rows);
    FOR_PROFILE(entry, &run->profile) {
        if (attempt->format == CONSOLE && opens_profiled_case(&run->profile, entry)) {
            write_profiled_case(stdout, &console_style, &run->profile, entry, true);
        }
    }
    fflush(stdout);
    if (run->source) {
        say("the results are in %s, which 'gridbench report' charts", run->source);
    }
}

static Status time_and_show(const Program *given, void *state) {
    Attempt own = *(const Attempt *)state, *const attempt = &own;
    const Arguments *const arguments = &attempt->arguments;
    Names restart = restart_command(attempt);
    Program program = *given;
    program.restart = restart.items;
    attempt->arguments.program = &program;
    if (has_option(arguments, "simulate")) {
        names_free(&restart);
        return be_simulated(arguments);
    }
    const bool has_survivors = program.study_count && program.studies[0].case_count;
    Results run = {0};
    divert_output();
    Status status = has_survivors ? time_functions(attempt, &run) : STATUS_FAILED;
    if (run.count && option_switch(arguments, "profile") && !interrupted()) {
        Plan plan = plan_functions(attempt, profile_scope(!attempt->entrants.problem), false);
        (void)(plan.count &&
               profile_plan(arguments, &plan, &run.profile)); /* the verdict stands without it */
        plan_free(&plan);
    }
    if (has_survivors && attempt->entrants.problem) {
        Plan plan = make_plan(arguments, (Scope){0});
        const char *folder = NULL;
        for (const PlannedCase *planned = plan.cases; planned < plan.cases + plan.count;
             planned++) {
            race_programs(attempt, planned, &run, &folder);
        }
        plan_free(&plan);
    }
    restore_output();
    clear_progress();
    show_results(attempt, &run);
    FOR_ENTRANTS(entrant, &attempt->entrants) {
        status = entrant->fault && status != STATUS_INTERRUPTED ? STATUS_FAILED : status;
    }
    results_free(&run);
    names_free(&restart);
    return status;
}

static void check_all(Attempt *attempt) {
    const Problem *const problem = attempt->entrants.problem;
    compile_entrants(&attempt->entrants);
    FOR_ENTRANTS(entrant, &attempt->entrants) {
        clear_progress();
        if (entrant->fault) {
            fprintf(attempt->format == CONSOLE ? stdout : stderr, "%s: %s\n%s\n", entrant->name,
                    entrant->fault, entrant->message);
        } else if (problem) {
            check_entrant(entrant, problem, &attempt->arguments, attempt->format != CONSOLE);
        }
        if (entrant->fault || !problem) {
            continue;
        }
        if ((entrant->size.rows < problem->rows.contest.high ||
             entrant->size.columns < columns_field(problem)->contest.high)) {
            entrant->message =
                phrase("It is too slow for the contest's size, so it is checked%s up to %s.",
                       has_option(&attempt->arguments, "size") ? "" : " and timed",
                       size_text(entrant->size.rows, entrant->size.columns));
        }
        if (attempt->format == CONSOLE) {
            clear_progress();
            write_paragraph(stdout, &console_style,
                            "%s: accepted, with the right answer on every input%s. %s",
                            entrant->name,
                            entrant->has_sanitizers ? " and no complaint from the sanitizers" : "",
                            valid_text(entrant->message));
        }
    }
}

static Status try_files(const Arguments *arguments) {
    const char *const first = arguments->operands[0];
    const Problem *const problem = strchr(first, '.') ? NULL : require_problem(first);
    const char *const template = problem ? template_of(problem) : NULL;
    if (template && option_switch(arguments, "template")) {
        fputs(template, stdout);
        return STATUS_OK;
    }
    Attempt attempt = {*arguments, list_built(arguments, problem),
                       (Format)option_choice(arguments, "format", "console,json,csv")};
    const gb_study *ladder = arguments->program->studies;
    while (problem && ladder->data != problem) {
        ladder++;
    }
    Program program = *arguments->program;
    program.studies = ladder;
    program.study_count = 1;
    if (!attempt.entrants.count) {
        if (problem ? arguments->operand_count < 2
                    : arguments->operand_count > 1 || has_option(arguments, "template")) {
            die(STATUS_BAD_USAGE, "try takes a problem and your files, or one study; 'try PROBLEM "
                                  "--template' prints a file to start from");
        }
        if (problem) { /* a mistyped option should not wait for the checks */
            Arguments for_ladder = *arguments;
            for_ladder.program = &program;
            Plan plan = make_plan(&for_ladder, (Scope){0});
            plan_free(&plan);
        }
        catch_interrupts();
        attempt.entrants =
            list_entrants(arguments, problem, arguments->operands + (problem != NULL));
        check_all(&attempt);
    }
    gb_study study = problem ? study_with_functions(ladder, &attempt.entrants) : (gb_study){0};
    program.studies = &study;
    bool loads_studies = !problem;
    FOR_ENTRANTS(entrant, &attempt.entrants) {
        loads_studies &= !entrant->fault;
    }
    const Status status = loads_studies ? with_studies(&attempt.entrants, time_and_show, &attempt)
                                        : time_and_show(&program, &attempt);
    FOR_ENTRANTS(entrant, &attempt.entrants) {
        json_decref(entrant->details);
    }
    free(attempt.entrants.items);
    free((void *)study.variants);
    free((void *)study.cases);
    return status;
}

const Command try_command = {
    .name = "try",
    .operands = "PROBLEM FILE... | STUDY.c",
    .least_operands = 1,
    .most_operands = ANY_NUMBER,
    .summary = "Check your own C or C++ files, and time them beside the ladder.\n"
               "A file defines solve(), as --template shows, or main(). A study is built and run.",
    .example = "rectangle mine.c -D TILE=8,16 --profile",
    .options = {options, selection_options},
    .main = try_files,
};
