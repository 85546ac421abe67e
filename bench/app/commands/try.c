#include "bench/app/catalogue.h"
#include "bench/app/commands/commands.h"
#include "bench/app/submissions/build/sources.h"
#include "bench/app/submissions/check/check.h"
#include "bench/app/submissions/exercises/problem_exercise.h"
#include "bench/app/submissions/exercises/user_exercise.h"
#include "bench/app/submissions/try/profiling.h"
#include "bench/app/submissions/try/subjects.h"
#include "bench/app/submissions/try/try_steps.h"
#include "bench/harness/base/files.h"
#include "bench/harness/base/interrupts.h"
#include "bench/harness/base/system.h"
#include "bench/harness/commands/selection.h"

#include <errno.h>

static const Option options[] = {
    {"template", NULL, "print a correct, plain file to start from"},
    {"profile", NULL, "also show what limits your code, and its hot loop"},
    {"D", "NAME=A,B,...", "define a macro, with one build for each value; repeatable"},
    {"cc", "CC,...", "one build for each compiler (default: $CC, or cc)"},
    {"cflags", "TEXT", "flags to follow -O2; each use gives one build"},
    {"git", "REV,...",
     "build the paths together from each revision; one is held against the working tree"},
    {"threshold", "PERCENT", "also fail if a file is this much slower than the first"},
    {"replay", "FILE", "check this input before the others"},
    {"format", "FORMAT", "console, json or csv"},
    {"label", "TEXT", "names the run in reports"},
    {"benchmark_out", "FILE", "write the run here, not to a new folder in results/"},
    {"simulate", "CALLS", NULL},
    {"case", "NAME", NULL},
    {"built", "FILE", NULL},
    {0},
};

static TryOptions read_options(const Arguments *arguments) {
    return (TryOptions){
        .format = row_format(arguments),
        .seed = option_seed(arguments),
        .replay = option_text(arguments, "replay", NULL),
        .profiles = option_switch(arguments, "profile"),
        .threshold = option_number(arguments, "threshold", NAN, 0, 1e6) / 100,
        .names_sizes = has_option(arguments, "size") || has_option(arguments, "input"),
        .names_variants = has_option(arguments, "variant"),
        .names_threads = has_option(arguments, "threads"),
        .longest_call = fmax(TIME_LIMIT, option_number(arguments, "budget", 0, 0.001, 1e6) / 4),
        .selection = *arguments,
    };
}

static Exercise exercise_for_problem(const Arguments *arguments, const Problem *problem) {
    const gb_study *ladder = arguments->program->studies;
    while (ladder->data != problem) {
        ladder++;
    }
    return problem_exercise(contest_limits(problem, INT32_MAX, INT32_MAX), ladder,
                            choose_picture(arguments));
}

static void choose_subject(const Arguments *arguments, TryJob *job) {
    const char *const first = arguments->operands[0];
    Exercise *const exercise = arena_calloc(1, sizeof *exercise);
    if (!strchr(first, '.')) {
        *exercise = exercise_for_problem(arguments, require_problem(first));
        job->subject = &problem_subject;
    } else if (has_option(arguments, "built")) { /* the sources are not at hand, nor needed */
        *exercise = user_exercise(first, "", false);
        job->subject = same_text(first, STUDY_OPERAND) ? &study_subject : &exercise_subject;
    } else {
        const SourceFile source = read_source(first, first);
        if (!source.text) {
            die(STATUS_BAD_USAGE, "%s: %s", first,
                errno == EFBIG ? "a source file may have at most 16 MB" : strerror(errno));
        }
        *exercise = user_exercise(first, source.text, source.language == CPP_LANGUAGE);
        job->subject = is_exercise(&source) ? &exercise_subject : &study_subject;
    }
    job->exercise = job->subject == &study_subject ? NULL : exercise;
}

static Submissions list_for(const Arguments *arguments, const TryJob *job) {
    const Names paths =
        words_of((const char *const *)arguments->operands + (job->exercise != NULL));
    BuildChoices choices = {.compilers = option_list(arguments, "cc"),
                            .flags = option_values(arguments, "cflags"),
                            .macros = option_values(arguments, "D"),
                            .revisions = option_list(arguments, "git")};
    if (choices.revisions.count && !job->exercise) {
        die(STATUS_BAD_USAGE,
            "--git needs an exercise or a problem, and then the paths of your code");
    }
    if (job->exercise && job->subject->has_rungs) {
        const gb_study ladder = job->exercise->study(job->exercise, NULL);
        FOR_VARIANTS(rung, &ladder) {
            names_add(&choices.reserved, rung->name);
        }
    }
    Submissions submissions = list_submissions(&paths, &choices);
    FOR_SUBMISSIONS(submission, &submissions) {
        submission->traits.kind = job->subject->kind;
    }
    return submissions;
}

static void require_operands(const Arguments *arguments, const Exercise *exercise) {
    const char *const first = arguments->operands[0];
    if (!exercise && arguments->operand_count > 1) {
        die(STATUS_BAD_USAGE,
            "'%s' is no exercise, since it has no GB_EXERCISE; to try solutions, name their "
            "problem or their exercise first",
            first);
    }
    if (has_option(arguments, "template") || (exercise && arguments->operand_count < 2)) {
        die(STATUS_BAD_USAGE,
            "try takes a problem and your files, an exercise with its reference and your files, or "
            "one study; 'try PROBLEM --template' prints a file to start from");
    }
}

static Status try_files(const Arguments *arguments) {
    const char *const first = arguments->operands[0];
    if (option_switch(arguments, "template") && !strchr(first, '.')) {
        fputs(template_of(require_problem(first)), stdout);
        return STATUS_OK;
    }
    TryJob job = {.options = read_options(arguments)};
    choose_subject(arguments, &job);
    if (has_option(arguments, "built")) {
        return simulate_function(&job, option_text(arguments, "built", NULL));
    }
    if (has_option(arguments, "benchmark_out")) {
        require_writable(option_text(arguments, "benchmark_out", NULL), RESULT_FILE);
    }
    require_operands(arguments, job.exercise);
    start_janitor();
    catch_interrupts();
    job.submissions = list_for(arguments, &job);
    if (!isnan(job.options.threshold) && (!job.exercise || job.submissions.count < 2)) {
        die(STATUS_BAD_USAGE,
            "--threshold holds files against the first one, so it needs at least two");
    }
    return carry_out(&job);
}

const Command try_command = {
    .name = "try",
    .operands = "PROBLEM FILE... | EXERCISE REFERENCE FILE... | EXERCISE --git REV PATH... | STUDY",
    .least_operands = 1,
    .most_operands = ANY_NUMBER,
    .summary = "Check your own C or C++ code, and time it.\n"
               "PROBLEM is rectangle, flipmaze, signpath or lab. A file defines solve(), as "
               "--template shows, or main().\n"
               "An exercise describes a function of your own. A folder of files is one submission.",
    .example = "rectangle --template > mine.c && gridbench try rectangle mine.c --profile",
    .options = {options, selection_options},
    .main = try_files,
};
