#include "bench/app/submissions/build/build.h"

#include "bench/app/submissions/build/compiling.h"
#include "bench/app/submissions/build/line_map.h"
#include "bench/app/submissions/build/prebuilt.h"
#include "bench/app/submissions/build/signatures.h"

void prepare_build(const Submission *submission, const Exercise *exercise) {
    const Units units = units_of(submission, exercise);
    prepare_compiler(submission->compiler, language_of(&units),
                     submission->traits.kind == &study_kind);
}

/* As compile_units(). */
static const char *link_units(const Units *units, Traits *traits, const Prebuilt *prebuilt,
                              BuildKind first, BuildKind last) {
    Process steps[BUILD_KINDS];
    size_t count = 0;
    for (BuildKind kind = first; kind <= last; kind++) {
        if (traits->has_build[kind]) {
            steps[count++] = link_command(units, traits, prebuilt, kind);
        }
    }
    run_programs(steps, count, NULL);
    const Process *step = steps;
    for (BuildKind kind = first; kind <= last; kind++) {
        traits->has_build[kind] = traits->has_build[kind] && !message_of(units, step++);
    }
    return message_of(units, steps);
}

static const char *compile_for_link_time(const Units *units, const Traits *traits) {
    Process *const steps = arena_calloc(units->files.count, sizeof *steps);
    for (size_t unit = 0; unit < units->files.count; unit++) {
        steps[unit] = object_command(units, unit, traits);
    }
    run_programs(steps, units->files.count, NULL);
    FOR_EACH(step, steps, units->files.count) {
        if (!has_succeeded(step)) {
            return message_of(units, step);
        }
    }
    return NULL;
}

/* A library that can start threads often does not, so only the user's own files count for that. */
static void note_traits(const Units *units, const Prebuilt *prebuilt, Traits *traits) {
    Symbols symbols = contents_of(units, PLAIN_BUILD).all;
    traits->uses_openmp = uses(&symbols, "^(GOMP|omp|__kmpc)_");
    traits->starts_threads =
        uses(&symbols, "^(GOMP_parallel|__kmpc_fork|omp_get_max_threads|_ZN3tbb)|^(pthread_create|"
                       "thrd_create|v?fork|clone)$|_M_start_thread");
    merge_symbols(&symbols, &prebuilt->symbols);
    snprintf(traits->isa, sizeof traits->isa, "%s", instruction_set_of(&symbols));
    traits->has_trap = uses(&symbols, "^(ud2|brk|udf)$");
    traits->has_prebuilt_parts = prebuilt->link_inputs.count > 0;
    traits->uses_clangs_openmp = units->compiler->is_clang && uses(&symbols, "^(omp|__kmpc)_");
    if (traits->kind == &study_kind && !uses(&symbols, "^gb_main_as_built$")) {
        die(STATUS_BAD_USAGE,
            "'%s' is no study, since it does not call gb_main(); to try a solution, name its "
            "problem or its exercise first",
            units->submission->path);
    }
}

/* In C++, a function with other types is another function, and the linker only misses the first. */
static const char *explain_link_failure(const Units *units, const Traits *traits,
                                        const Prebuilt *prebuilt, const char *message) {
    Process lenient = link_command(units, traits, prebuilt, PLAIN_BUILD);
    names_add(&lenient.words, "-Wl,-z,undefs");
    run_programs(&lenient, 1, NULL);
    const char *const mismatch = has_succeeded(&lenient) ? signature_mismatch(units, true) : NULL;
    return mismatch ? arena_printf("%s%s", mismatch, message) : message;
}

static const char *link_compiled(const Units *units, Traits *traits) {
    Prebuilt prebuilt;
    const char *message = gather_prebuilt(units, &prebuilt);
    if (!message && optimises_at_link(units)) {
        message = compile_for_link_time(units, traits);
    }
    if (message) {
        return message;
    }
    note_traits(units, &prebuilt, traits);
    traits->has_build[TRACED_BUILD] &= traits->kind->is_function;
    if (traits->has_build[TRACED_BUILD]) {
        label_blocks(units);
    }
    message = link_units(units, traits, &prebuilt, PLAIN_BUILD, TRACED_BUILD);
    if (message) {
        return explain_link_failure(units, traits, &prebuilt, message);
    }
    note_shared_libraries(units->submission);
    return signature_mismatch(units, false);
}

void build_submission(Submission *submission, const Exercise *exercise) {
    const Units units = units_of(submission, exercise);
    Traits *const traits = &submission->traits;
    traits->language = language_of(&units);
    traits->has_build[PLAIN_BUILD] = true;
    traits->has_build[SANITIZED_BUILD] =
        submission->compiler->sanitized_drivers[traits->language] != NULL;
    traits->has_build[TRACED_BUILD] = traits->kind->is_function;
    if (!submission->compiler->has_openmp &&
        any_text_matches(&submission->files, "_OPENMP|pragma +omp")) {
        say("'%s' has no OpenMP, so %s runs on one thread", submission->compiler->typed,
            submission->name);
    }
    const char *message = exercise && exercise->adapter_count
                              ? compile_for_problem(&units, traits)
                              : compile_units(&units, traits, PLAIN_BUILD, TRACED_BUILD);
    message = message ? message : link_compiled(&units, traits);
    traits->has_build[PLAIN_BUILD] = !message;
    submission->finding = (Finding){message ? COMPILE_ERROR : ACCEPTED, .detail = message};
}

static bool build_another(const Units *units, BuildKind kind) {
    Traits traits = units->submission->traits;
    Prebuilt prebuilt;
    traits.has_build[kind] = true;
    return !compile_units(units, &traits, kind, kind) && !gather_prebuilt(units, &prebuilt) &&
           !link_units(units, &traits, &prebuilt, kind, kind);
}

bool build_for_counting(const Submission *submission, const Exercise *exercise) {
    const Units units = units_of(submission, exercise);
    return build_another(&units, COUNTING_BUILD);
}

/* ThreadSanitizer reports a race wherever it cannot see what orders two threads. It cannot see into
 * gcc's OpenMP at all, so such a file is built by clang. */
const char *build_for_races(const Submission *submission, const Exercise *exercise) {
    const Traits *const traits = &submission->traits;
    Units units = units_of(submission, exercise);
    if (traits->has_prebuilt_parts ||
        any_text_matches(
            &submission->files,
            "thread_fence|__sync_synchronize|_mm_[slm]fence|omp +flush|omp +ordered +depend|"
            "[^[:alnum:]]asm[^[:alnum:]].*lock|futex|tbb|<execution>|<threads\\.h>")) {
        return "it orders its threads in a way that ThreadSanitizer cannot see";
    }
    if (traits->uses_openmp && !units.compiler->is_clang) {
        Compiler *const clang = name_compiler("clang");
        clang->is_clang = clang->has_openmp = true;
        units.compiler = clang;
    }
    if (!build_race_driver(units.compiler, traits->language, traits->uses_openmp,
                           submission->folder) ||
        !build_another(&units, RACE_BUILD)) {
        return traits->uses_openmp
                   ? "that needs clang with ThreadSanitizer and OpenMP (on Debian: apt-get install "
                     "clang libomp-dev libclang-rt-dev)"
                   : "that needs ThreadSanitizer, with which it cannot be built here";
    }
    return NULL;
}
