#include "bench/app/submissions/build/build.h"

#include "bench/app/submissions/build/assembly.h"
#include "bench/harness/base/files.h"

#define ADAPTER_FILE "gridbench's call of your function"

/* The files that are compiled together: any exercise, and then the submission's own. */
typedef struct {
    const Submission *submission;
    const Exercise *exercise;
    SourceFile *files;
    size_t count, first_own;
} Units;

static Units units_of(const Submission *submission, const Exercise *exercise) {
    Units units = {.submission = submission, .exercise = exercise};
    if (exercise && exercise->path) {
        APPEND(units.files, units.count,
               ((SourceFile){exercise->path, exercise->text,
                             exercise->is_cpp ? CPP_LANGUAGE : C_LANGUAGE}));
    }
    units.first_own = units.count;
    FOR_EACH(file, submission->files, submission->file_count) {
        APPEND(units.files, units.count, *file);
    }
    return units;
}

static Language language_of(const Units *units) {
    FOR_EACH(file, units->files, units->count) {
        if (file->language == CPP_LANGUAGE) {
            return CPP_LANGUAGE;
        }
    }
    return C_LANGUAGE;
}

void prepare_build(const Submission *submission, const Exercise *exercise) {
    const Units units = units_of(submission, exercise);
    prepare_compiler(submission->compiler, language_of(&units), !exercise);
}

const char *built_file(const Submission *submission, BuildKind kind) {
    return file_in(submission, (const char *[]){"plain", "sanitized", "counting"}[kind]);
}

static const char *assembly_file(const Units *units, size_t unit, BuildKind kind) {
    return arena_printf("%s-%zu.s", built_file(units->submission, kind), unit);
}

/* The user's flags follow these. Valgrind 3.19 needs DWARF 4. */
static Process compiler_command(const Units *units, Language language, const Names *inputs,
                                BuildKind kind) {
    const Submission *const submission = units->submission;
    const Compiler *const compiler = submission->compiler;
    Process process = {words_of(compiler->commands[language].items), .limit = 60,
                       .most_memory = 4e9};
    Names *const words = &process.words;
    NAMES_ADD(words, "-fPIC", "-falign-functions=64",
              compiler->is_clang ? "-Qunused-arguments" : NULL);
    names_extend(words, inputs->items);
    names_extend(words, split_command("cflags", submission->flags).items);
    NAMES_ADD(words, "-fno-lto", "-fno-sanitize=all");
    if (kind == SANITIZED_BUILD) {
        NAMES_ADD(words, "-O1", "-w", "-fno-omit-frame-pointer", SANITIZER_FLAGS,
                  compiler->is_clang ? "-fno-sanitize=function" : NULL);
    } else if (kind == COUNTING_BUILD) {
        NAMES_ADD(words, "-O1", "-w", "-fsanitize-coverage=trace-pc");
    }
    return process;
}

/* The #line makes messages and profiles speak of the user's own file. */
static Process compile_command(const Units *units, size_t unit, const Traits *traits,
                               BuildKind kind) {
    const SourceFile *const file = &units->files[unit];
    const char *const copy =
        file_in(units->submission, arena_printf("%zu.%s", unit, file->language ? "cpp" : "c"));
    const bool is_adapted =
        traits->form == FUNCTION && units->exercise->adapter_count && unit == traits->adapted_file;
    write_text_file(
        copy, arena_printf("#line 1 \"%s\"\n%s\n\n#line 1 \"" ADAPTER_FILE "\"\n%s",
                           escaped(file->path, "\"\\?\n\r", "\\%03o"), file->text,
                           is_adapted ? units->exercise->adapters[traits->adapter].text : ""));
    Names inputs = COMMAND("-S", copy, "-o", assembly_file(units, unit, kind), "-gdwarf-4",
                           "-DONLINE_JUDGE", "-I", include_folder(), "-iquote",
                           folder_of(file->path), "-iquote", folder_of(units->files[0].path));
    NAMES_ADD(&inputs, is_folder(units->submission->path) ? "-I" : NULL, units->submission->path);
    NAMES_ADD(&inputs, units->submission->compiler->has_openmp ? "-fopenmp" : NULL);
    NAMES_ADD(&inputs, traits->form == FUNCTION ? "-fvisibility=hidden" : NULL);
    NAMES_ADD(&inputs, kind == SANITIZED_BUILD ? "-D_GLIBCXX_ASSERTIONS" : NULL);
    return compiler_command(units, file->language, &inputs, kind);
}

typedef struct {
    Symbols by_language[LANGUAGES], all;
} Contents;

static Contents contents_of(const Units *units, BuildKind kind) {
    Contents contents = {{no_symbols(), no_symbols()}, no_symbols()};
    for (size_t unit = 0; unit < units->count; unit++) {
        const char *const assembly = read_text(assembly_file(units, unit, kind));
        add_symbols(&contents.by_language[units->files[unit].language], assembly);
        add_symbols(&contents.all, assembly);
    }
    return contents;
}

static Process link_command(const Units *units, Form form, BuildKind kind) {
    const Contents contents = contents_of(units, kind);
    Names inputs = bridges_between_languages(&contents.by_language[C_LANGUAGE],
                                             &contents.by_language[CPP_LANGUAGE]);
    for (size_t unit = 0; unit < units->count; unit++) {
        names_add(&inputs, assembly_file(units, unit, kind));
    }
    NAMES_ADD(&inputs, "-o", built_file(units->submission, kind), "-pthread", "-lm",
              uses(&contents.all, "^(GOMP|omp|__kmpc)_") ? "-fopenmp" : NULL);
    if (form != PROGRAM) { /* the other builds, and a study, use functions of their driver */
        NAMES_ADD(&inputs, "-shared", "-Wl,-Bsymbolic",
                  form == FUNCTION && kind == PLAIN_BUILD ? "-Wl,-z,defs" : NULL);
    } else if (kind == SANITIZED_BUILD) {
        names_add(&inputs, "-no-pie"); /* for the same reason as the driver */
    }
    Process process = compiler_command(units, language_of(units), &inputs, kind);
    names_add(&process.words, "-g0");
    return process;
}

/* NULL if it succeeded. */
static const char *message_of(const Units *units, const Process *compiler) {
    enum { LONGEST = 6000 };
    if (has_succeeded(compiler)) {
        return NULL;
    }
    require_usable_scratch();
    if (compiler->start_error) {
        die(STATUS_BAD_USAGE, "cannot run the compiler '%s': %s", compiler->words.items[0],
            strerror(compiler->start_error));
    }
    if (compiler->overran || compiler->used_too_much_memory) {
        return "The compiler needed more than a minute of CPU time, or more than 4 GB.\n";
    }
    char *const text = arena_printf("%s\n", compiler->errors.text);
    const char *const scratch = file_in(units->submission, "");
    for (char *at; (at = strstr(text, scratch));) {
        memmove(at, at + strlen(scratch), strlen(at + strlen(scratch)) + 1);
    }
    return strlen(text) > LONGEST
               ? arena_printf("%.*s\n[The compiler's message is cut here, after %d bytes.]\n",
                              LONGEST, text, LONGEST)
               : text;
}

/* Runs `each` steps for each kind of build, side by side. Returns the message of the first kind's
 * failure, or NULL, and notes whether the other succeeded. */
static const char *run_steps(const Units *units, Process *steps, size_t each, size_t kind_count,
                             bool *has_others) {
    run_programs(steps, each * kind_count, NULL);
    for (size_t step = 0; step < each * kind_count; step++) {
        const char *const message = message_of(units, &steps[step]);
        if (message && step < each) {
            if (step < units->first_own && each == units->count) {
                die(STATUS_BAD_USAGE, "the exercise %s does not compile:\n%s",
                    units->files[step].path, message);
            }
            return message;
        }
        *has_others &= !message;
    }
    return NULL;
}

static const char *compile_units(const Units *units, Traits *traits, BuildKind first) {
    const size_t kind_count = first == PLAIN_BUILD && traits->has_sanitizers ? 2 : 1;
    Process *const steps = arena_calloc(kind_count * units->count, sizeof *steps);
    for (size_t step = 0; step < kind_count * units->count; step++) {
        steps[step] = compile_command(units, step % units->count, traits,
                                      (BuildKind)(first + step / units->count));
    }
    return run_steps(units, steps, units->count, kind_count, &traits->has_sanitizers);
}

static const char *link_units(const Units *units, Traits *traits, BuildKind first) {
    const bool has_two = first == PLAIN_BUILD && traits->has_sanitizers;
    Process steps[] = {link_command(units, traits->form, first),
                       has_two ? link_command(units, traits->form, SANITIZED_BUILD)
                               : (Process){.input = NULL}};
    Units linked = *units;
    linked.first_own = 0;
    return run_steps(&linked, steps, 1, 1U + has_two, &traits->has_sanitizers);
}

static bool mentions(const SourceFile *file, const char *function) {
    return matches(file->text, arena_printf("(^|[^[:alnum:]_])%s[[:space:]]*(\\(|$)", function));
}

/* Tries each adapter after each file that names its function. Returns as compile_units() does. */
static const char *compile_as_function(const Units *units, Traits *traits) {
    const Exercise *const exercise = units->exercise;
    const char *message = NULL, *signatures = "";
    for (size_t adapter = 0; adapter < exercise->adapter_count; adapter++) {
        signatures = arena_printf("%s%s", signatures, exercise->adapters[adapter].signature);
        for (size_t unit = 0; unit < units->count; unit++) {
            Traits attempt = *traits;
            attempt.form = FUNCTION;
            attempt.adapter = adapter;
            attempt.adapted_file = unit;
            if (mentions(&units->files[unit], exercise->adapters[adapter].function) &&
                !(message = compile_units(units, &attempt, PLAIN_BUILD))) {
                *traits = attempt;
                return NULL;
            }
        }
    }
    return message && !strstr(message, ADAPTER_FILE)
               ? message
               : arena_printf("%sThe file must define either main(), or exactly %s:\n%s",
                              message ? message : "",
                              exercise->adapter_count > 1 ? "one of these functions"
                                                          : "this function",
                              signatures);
}

/* A main() that reads no input is only its author's test, if the function is there too. */
static const char *compile_for_problem(const Units *units, Traits *traits) {
    bool names_main = false, names_function = false;
    FOR_EACH(file, units->files, units->count) {
        names_main |= mentions(file, "main");
        FOR_EACH(adapter, units->exercise->adapters, units->exercise->adapter_count) {
            names_function |= mentions(file, adapter->function);
        }
    }
    if (names_function && !names_main) {
        return compile_as_function(units, traits);
    }
    traits->form = PROGRAM;
    const char *const message = compile_units(units, traits, PLAIN_BUILD);
    const Symbols symbols = contents_of(units, PLAIN_BUILD).all;
    if (message || (defines(&symbols, "main") &&
                    (!names_function ||
                     uses(&symbols, "scanf|getchar|^stdin$|^_ZSt3cin$|^(gets|read|mmap)$")))) {
        return message;
    }
    const char *const as_function = compile_as_function(units, traits);
    return as_function && defines(&symbols, "main") ? compile_units(units, traits, PLAIN_BUILD)
                                                    : as_function;
}

static void note_traits(const Units *units, Traits *traits) {
    const Symbols symbols = contents_of(units, PLAIN_BUILD).all;
    snprintf(traits->isa, sizeof traits->isa, "%s", instruction_set_of(&symbols));
    traits->has_trap = uses(&symbols, "^(ud2|brk|udf)$");
    traits->uses_clangs_openmp =
        units->submission->compiler->is_clang && uses(&symbols, "^(omp|__kmpc)_");
    traits->starts_threads =
        uses(&symbols, "^(GOMP_parallel|__kmpc_fork|omp_get_max_threads|_ZN3tbb)|^(pthread_create|"
                       "thrd_create|v?fork|clone)$|_M_start_thread");
    if (traits->form == STUDY && !uses(&symbols, "^gb_main_as_built$")) {
        die(STATUS_BAD_USAGE,
            "'%s' is no study, since it does not call gb_main(); to try a solution, name its "
            "problem or its exercise first",
            units->submission->path);
    }
}

void build_submission(Submission *submission, const Exercise *exercise) {
    const Units units = units_of(submission, exercise);
    Traits *const traits = &submission->traits;
    traits->form = exercise ? FUNCTION : STUDY;
    traits->language = language_of(&units);
    traits->has_sanitizers = submission->compiler->sanitized_drivers[traits->language] != NULL;
    FOR_EACH(file, submission->files, submission->file_count) {
        if (!submission->compiler->has_openmp && matches(file->text, "_OPENMP|pragma +omp")) {
            say("'%s' has no OpenMP, so %s runs on one thread", submission->compiler->typed,
                file->path);
        }
    }
    const char *message = exercise && exercise->adapter_count
                              ? compile_for_problem(&units, traits)
                              : compile_units(&units, traits, PLAIN_BUILD);
    if (!message) {
        note_traits(&units, traits);
        message = link_units(&units, traits, PLAIN_BUILD);
    }
    traits->is_built = !message;
    submission->finding = (Finding){message ? COMPILE_ERROR : ACCEPTED, .detail = message};
}

bool build_for_counting(const Submission *submission, const Exercise *exercise) {
    const Units units = units_of(submission, exercise);
    Traits traits = submission->traits;
    return !compile_units(&units, &traits, COUNTING_BUILD) &&
           !link_units(&units, &traits, COUNTING_BUILD);
}
