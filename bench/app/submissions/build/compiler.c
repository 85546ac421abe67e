#include "bench/app/submissions/build/compiler.h"

#include "bench/app/submissions/sandbox/confine.h"
#include "bench/harness/base/embedded.h"
#include "bench/harness/base/files.h"
#include "bench/harness/base/process.h"

extern const EmbeddedFile try_files[];

/* "x86_64-linux-gnu-gcc-12" becomes "x86_64-linux-gnu-g++-12". NULL for what is no C compiler. */
static const char *cpp_name(const char *word) {
    static const char *const twins[][2] = {
        {"clang", "clang++"}, {"gcc", "g++"}, {"icx", "icpx"}, {"cc", "c++"}};
    const char *const name = basename(word);
    for (size_t twin = 0; twin < COUNT_OF(twins) && *word != '-'; twin++) {
        const size_t length = strlen(twins[twin][0]);
        for (const char *at = name; (at = strstr(at, twins[twin][0])); at++) {
            if ((at == name || at[-1] == '-') && strchr("-.0123456789", at[length])) {
                return arena_printf("%.*s%s%s", (int)(at - word), word, twins[twin][1],
                                    at + length);
            }
        }
    }
    return NULL;
}

static const char *variable(const char *name) {
    const char *const value = getenv(name);
    return value && *value ? value : NULL;
}

Names words_for_language(const Names *words, Language language) {
    static const char *const only[LANGUAGES] = {
        [C_LANGUAGE] =
            "@(?(-)-std=@(c|gnu|iso)[0-9]*|-fgnu89-inline|-W?(no-)?(error=)@(strict-prototypes|"
            "missing-prototypes|old-style-definition|implicit*|declaration-after-statement|"
            "nested-externs|bad-function-cast|c++-compat|int-conversion|incompatible-pointer-types)"
            ")",
        [CPP_LANGUAGE] =
            "@(?(-)-std=*++*|-stdlib=*|-f?(no-)@(rtti|permissive|concepts*|coroutines|char8_t|"
            "threadsafe-statics|template-*|constexpr-*|visibility-inlines-hidden)|-W?(no-)?(error=)"
            "@("
            "old-style-cast|non-virtual-dtor|overloaded-virtual|effc++|reorder|useless-cast|"
            "suggest-override))"};
    Names kept = {0};
    FOR_NAMES(word, *words) {
        NAMES_ADD(&kept, fits_pattern(word, only[!language]) ? NULL : word);
    }
    return kept;
}

Compiler *name_compiler(const char *typed) {
    Compiler *const compiler = arena_calloc(1, sizeof *compiler);
    compiler->typed = typed ? typed : variable("CC") ? variable("CC") : "cc";
    compiler->commands[C_LANGUAGE] = split_command("cc", compiler->typed);
    FOR_NAMES(word, compiler->commands[C_LANGUAGE]) {
        names_add(&compiler->commands[CPP_LANGUAGE], cpp_name(word) ? cpp_name(word) : word);
        allow_tool(&compiler->readable, word);
    }
    for (Language language = 0; language < LANGUAGES; language++) {
        compiler->commands[language] = words_for_language(&compiler->commands[language], language);
    }
    if (!typed && variable("CXX")) {
        compiler->commands[CPP_LANGUAGE] = split_command("cc", variable("CXX"));
        allow_tool(&compiler->readable, compiler->commands[CPP_LANGUAGE].items[0]);
    }
    return compiler;
}

/* gridbench.h, and the files of runtime/. */
const char *include_folder(void) {
    static const char *folder;
    if (!folder) {
        folder = scratch_path("include");
        make_folders(arena_printf("%s/runtime", folder));
        for (const EmbeddedFile *file = try_files; file->path; file++) {
            const char *const below = ends_with(file->path, "/gridbench.h") ? "" : "runtime/";
            if (!strstr(file->path, "/problems/")) {
                write_text_file(arena_printf("%s/%s%s", folder, below, basename(file->path)),
                                file->bytes);
            }
        }
    }
    return folder;
}

/* Older sanitizers fail at random if the program's own address is random too, so it is fixed. The
 * C++ library must be there from the start for them to see its exceptions. */
static Process driver_command(const Compiler *compiler, Language language, Names sanitizers,
                              const char *source, const char *program) {
    Process process = {.words = words_for_language(&compiler->commands[language], C_LANGUAGE),
                       .limit = 60};
    NAMES_ADD(&process.words, sanitizers.count ? "-O1" : "-O2", "-w", "-D_GNU_SOURCE", "-I",
              include_folder(), "-x", "c", arena_printf("%s/runtime/%s", include_folder(), source),
              "-x", "none", "-o", program, "-rdynamic", "-Wl,--no-as-needed", "-ldl", "-lm");
    NAMES_ADD(&process.words, language == C_LANGUAGE ? "-std=gnu11" : NULL);
    names_extend(&process.words, sanitizers.items);
    NAMES_ADD(&process.words, sanitizers.count ? "-no-pie" : NULL);
    return process;
}

const char *build_race_driver(const Compiler *compiler, Language language, bool with_openmp,
                              const char *folder) {
    const char *const driver = arena_printf("%s/race-driver", folder);
    Process build = driver_command(compiler, language,
                                   COMMAND("-fsanitize=thread", with_openmp ? "-fopenmp" : NULL),
                                   "driver.c", driver);
    run_programs(&build, 1, NULL);
    return has_succeeded(&build) ? driver : NULL;
}

/* What a driver prints without arguments, or NULL if it does not run. */
static const char *probe(const Compiler *compiler, const char *program) {
    Confinement confinement = {scratch_path(""), .readable = words_of(compiler->readable.items)};
    names_add(&confinement.readable, program);
    Process process = {
        fed(&confinement, COMMAND("--supervise"), "-",
            COMMAND("env", "ASAN_OPTIONS=detect_leaks=0:verify_asan_link_order=0", program)),
        .limit = 20};
    run_programs(&process, 1, NULL);
    return has_succeeded(&process)
               ? arena_printf("%.*s", (int)strcspn(process.output.text, "\n"), process.output.text)
               : NULL;
}

static void finish_first_use(Compiler *compiler, const Process *build, const char *driver,
                             bool has_openmp) {
    if (!has_succeeded(build)) {
        require_usable_scratch();
        die(STATUS_BAD_USAGE, "cannot compile with '%s': %s", compiler->typed,
            build->start_error ? strerror(build->start_error) : build->errors.text);
    }
    compiler->driver = driver;
    compiler->has_openmp = has_openmp;
    if (!(compiler->version = probe(compiler, driver))) {
        require_usable_scratch();
        die(STATUS_FAILED, "what '%s' compiles does not run here", compiler->typed);
    }
    compiler->is_clang = strcasestr(compiler->version, "clang") != NULL;
}

void prepare_compiler(Compiler *compiler, Language language, bool for_study) {
    if (compiler->is_prepared[language]) {
        return;
    }
    compiler->is_prepared[language] = true;
    const char *const folder = make_unique_folder(scratch_path(""), "drivers-");
    const char *const source = for_study ? "study_driver.c" : "driver.c";
    const char *const sanitized = arena_printf("%s/sanitized", folder);
    const char *const plain = arena_printf("%s/plain", folder);
    Process steps[] = {
        driver_command(compiler, language, COMMAND(SANITIZER_FLAGS), source, sanitized),
        driver_command(compiler, C_LANGUAGE, (Names){0}, source, plain),
        {.words = words_of(compiler->commands[C_LANGUAGE].items), .limit = 60}};
    NAMES_ADD(&steps[2].words, "-fopenmp", "-shared", "-x", "c", "/dev/null", "-o",
              arena_printf("%s/openmp", folder));
    run_programs(steps, compiler->driver ? 1 : COUNT_OF(steps), "preparing the compiler");
    if (!compiler->driver) {
        finish_first_use(compiler, &steps[1], plain, has_succeeded(&steps[2]));
    }
    const char *const name = names_join(&compiler->commands[language], " ");
    if (steps[0].start_error) {
        die(STATUS_BAD_USAGE, "cannot compile with '%s': %s", name, strerror(steps[0].start_error));
    }
    if (has_succeeded(&steps[0]) && probe(compiler, sanitized)) {
        compiler->sanitized_drivers[language] = sanitized;
    } else {
        require_usable_scratch();
        say("the sanitizers of '%s' cannot run here, so memory errors and undefined behaviour may "
            "go unnoticed",
            name);
    }
}
