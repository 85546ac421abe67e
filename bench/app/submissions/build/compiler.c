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

Compiler *name_compiler(const char *typed) {
    Compiler *const compiler = arena_calloc(1, sizeof *compiler);
    compiler->typed = typed ? typed : variable("CC") ? variable("CC") : "cc";
    compiler->commands[C_LANGUAGE] = split_command("cc", compiler->typed);
    FOR_NAMES(word, compiler->commands[C_LANGUAGE]) {
        names_add(&compiler->commands[CPP_LANGUAGE], cpp_name(word) ? cpp_name(word) : word);
        allow_tool(&compiler->readable, word);
    }
    if (!typed && variable("CXX")) {
        compiler->commands[CPP_LANGUAGE] = split_command("cc", variable("CXX"));
        allow_tool(&compiler->readable, compiler->commands[CPP_LANGUAGE].items[0]);
    }
    return compiler;
}

static const char *write_embedded(const char *folder, const char *path) {
    const char *const copy = arena_printf("%s/%s", folder, basename(path));
    make_folders(folder);
    write_text_file(copy, embedded_text(try_files, path));
    return copy;
}

const char *include_folder(void) {
    static const char *folder;
    if (!folder) {
        folder = scratch_path("include");
        (void)write_embedded(folder, "bench/include/gridbench.h");
    }
    return folder;
}

/* Older sanitizers fail at random if the program's own address is random too, so it is fixed. The
 * C++ library must be there from the start for them to see its exceptions. */
static Process driver_command(const Compiler *compiler, Language language, bool sanitized,
                              const char *source, const char *program) {
    Process process = {words_of(compiler->commands[language].items), .limit = 60};
    NAMES_ADD(&process.words, sanitized ? "-O1" : "-O2", "-w", "-I", include_folder(), "-x", "c",
              source, "-x", "none", "-o", program, "-rdynamic", "-Wl,--no-as-needed", "-ldl",
              "-lm");
    if (sanitized) {
        NAMES_ADD(&process.words, SANITIZER_FLAGS, "-no-pie");
    }
    return process;
}

/* What a driver prints without arguments, or NULL if it does not run. */
static const char *probe(const Compiler *compiler, const char *program) {
    Confinement confinement = {scratch_path(""), .readable = words_of(compiler->readable.items)};
    names_add(&confinement.readable, program);
    Process process = {
        fed(&confinement, (Names){0}, "-",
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
    const char *const source =
        write_embedded(folder, for_study ? "bench/app/submissions/runtime/study_driver.c"
                                         : "bench/app/submissions/runtime/driver.c");
    (void)write_embedded(folder, "bench/app/submissions/runtime/protocol.h");
    (void)write_embedded(folder, "bench/app/submissions/runtime/maker.h");
    const char *const sanitized = arena_printf("%s/sanitized", folder), *const plain = arena_printf(
                                                                            "%s/plain", folder);
    Process steps[] = {driver_command(compiler, language, true, source, sanitized),
                       driver_command(compiler, C_LANGUAGE, false, source, plain),
                       {words_of(compiler->commands[C_LANGUAGE].items), .limit = 60}};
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
