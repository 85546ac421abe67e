#include "bench/app/submissions/build/units.h"

#include "bench/app/submissions/build/flags.h"
#include "bench/harness/base/files.h"

#include <dlfcn.h>

Units units_of(const Submission *submission, const Exercise *exercise) {
    Units units = {
        .submission = submission, .exercise = exercise, .compiler = submission->compiler};
    if (exercise && exercise->path) {
        const SourceFile file = {.path = exercise->path,
                                 .place = exercise->path,
                                 .text = exercise->text,
                                 .language = exercise->is_cpp ? CPP_LANGUAGE : C_LANGUAGE};
        APPEND(units.files.items, units.files.count, file);
    }
    units.first_own = units.files.count;
    FOR_FILES(file, submission->files) {
        if (file->role == SOURCE_CODE) {
            APPEND(units.files.items, units.files.count, *file);
        }
    }
    return units;
}

Language language_of(const Units *units) {
    FOR_FILES(file, units->files) {
        if (file->language == CPP_LANGUAGE) {
            return CPP_LANGUAGE;
        }
    }
    return C_LANGUAGE;
}

const char *assembly_file(const Units *units, size_t unit, BuildKind kind) {
    return arena_printf("%s-%zu.s", built_file(units->submission, kind), unit);
}

static const char *object_file(const Units *units, size_t unit) {
    return file_in(units->submission, arena_printf("%zu.o", unit));
}

bool optimises_at_link(const Units *units) {
    const char *const words =
        arena_printf(" %s %s", units->compiler->typed, units->submission->flags);
    return strstr(words, " -flto") && !strstr(words, " -fno-lto");
}

/* In C, a function that is `inline` but not `static` links only where every call is inlined. The
 * builds with checks inline less, so there it gets a body of its own. */
static bool has_bare_inline(const Units *units) {
    return any_text_matches(&units->submission->files, "^inline[ \t]+([^s]|s[^t])");
}

static void add_checks(Names *words, const Compiler *compiler, BuildKind kind) {
    if (kind == SANITIZED_BUILD) {
        NAMES_ADD(words, "-O1", "-fno-omit-frame-pointer", SANITIZER_FLAGS,
                  compiler->is_clang ? "-fno-sanitize=function" : NULL);
    } else if (kind == RACE_BUILD) {
        /* An optimiser can hide a race in a register, but another build may not. */
        NAMES_ADD(words, "-O0", "-fsanitize=thread");
    }
    if (kind != PLAIN_BUILD) {
        NAMES_ADD(words, "-w", "-U_FORTIFY_SOURCE");
    }
}

/* The user's flags follow the inputs, and only the checks' own follow those. A library's calls of
 * its own functions may be inlined, as a program's are. */
static Process compiler_command(const Units *units, Language language, const Names *inputs,
                                BuildKind kind) {
    Process process = {.words = words_of(units->compiler->commands[language].items),
                       .limit = 60,
                       .most_memory = 4e9};
    Names *const words = &process.words;
    NAMES_ADD(words, "-fPIC", "-fno-semantic-interposition", "-falign-functions=64",
              "-ffunction-sections", "-fdata-sections",
              units->compiler->is_clang ? "-Qunused-arguments" : NULL);
    names_extend(words, inputs->items);
    names_extend(words, users_flags(units->submission, language).items);
    names_add(words, "-fno-sanitize=all");
    add_checks(words, units->compiler, kind);
    return process;
}

/* The #line makes messages and profiles speak of the user's own file. Valgrind 3.19 needs DWARF 4.
 */
static Process translate_command(const Units *units, size_t unit, const Traits *traits,
                                 BuildKind kind) {
    const SourceFile *const file = &units->files.items[unit];
    const char *const copy =
        file_in(units->submission, arena_printf("%zu.%s", unit, file->language ? "cpp" : "c"));
    const bool is_adapted = traits->is_adapted && unit == traits->adapted_file;
    write_text_file(
        copy, arena_printf("#line 1 \"%s\"\n%s\n\n#line 1 \"" ADAPTER_FILE "\"\n%s",
                           escaped(file->path, "\"\\?\n\r", "\\%03o"), file->text,
                           is_adapted ? units->exercise->adapters[traits->adapter].text : ""));
    Names inputs = COMMAND(copy, "-gdwarf-4", "-DONLINE_JUDGE", traits->kind->visibility);
    names_extend(&inputs, include_flags(units->submission, units->exercise, file).items);
    NAMES_ADD(&inputs, units->compiler->has_openmp ? "-fopenmp" : NULL);
    NAMES_ADD(&inputs, kind == SANITIZED_BUILD ? "-D_GLIBCXX_ASSERTIONS" : NULL);
    NAMES_ADD(&inputs, kind != PLAIN_BUILD && file->language == C_LANGUAGE && has_bare_inline(units)
                           ? "-fgnu89-inline"
                           : NULL);
    return compiler_command(units, file->language, &inputs, kind);
}

/* Without optimisation, every line keeps its own code, and every comparison its own constant. The
 * exercise's run() must leave the callee-saved registers alone, or it would restore what the
 * function has spoilt, or crash on it, before the driver could look. */
static void add_tracing(Names *words, const Units *units, size_t unit) {
    const bool is_clang = units->compiler->is_clang;
    NAMES_ADD(words, "-O0",
              is_clang ? "-fsanitize-coverage=bb,no-prune,trace-pc,trace-cmp"
                       : "-fsanitize-coverage=trace-pc,trace-cmp");
    if (unit < units->first_own) {
        names_add(words, "-fomit-frame-pointer");
#ifdef __x86_64__
        NAMES_ADD(words, is_clang ? NULL : "-ffixed-rbx", "-ffixed-r12", "-ffixed-r13",
                  "-ffixed-r14", "-ffixed-r15");
#endif
    }
}

Process compile_command(const Units *units, size_t unit, const Traits *traits, BuildKind kind) {
    Process process = translate_command(units, unit, traits, kind);
    NAMES_ADD(&process.words, "-fno-lto", "-S", "-o", assembly_file(units, unit, kind));
    if (kind == TRACED_BUILD) {
        add_tracing(&process.words, units, unit);
    } else if (kind == COUNTING_BUILD) {
        NAMES_ADD(&process.words, "-O1", "-fsanitize-coverage=trace-pc");
    }
    return process;
}

Process object_command(const Units *units, size_t unit, const Traits *traits) {
    Process process = translate_command(units, unit, traits, PLAIN_BUILD);
    NAMES_ADD(&process.words, "-c", "-o", object_file(units, unit));
    return process;
}

Process assemble_command(const Units *units, const SourceFile *file, const char *object) {
    Names inputs =
        COMMAND("-c", *file->place == '-' ? absolute_path(file->place) : file->place, "-o", object,
                "-gdwarf-4", "-Wa,--noexecstack", "-I", folder_of(file->place));
    names_extend(&inputs, include_flags(units->submission, units->exercise, file).items);
    return compiler_command(units, C_LANGUAGE, &inputs, PLAIN_BUILD);
}

Contents contents_of(const Units *units, BuildKind kind) {
    Contents contents = {{no_symbols(), no_symbols()}, no_symbols()};
    for (size_t unit = 0; unit < units->files.count; unit++) {
        Symbols symbols = no_symbols();
        add_symbols(&symbols, read_text(assembly_file(units, unit, kind)));
        merge_symbols(&contents.by_language[units->files.items[unit].language], &symbols);
        merge_symbols(&contents.all, &symbols);
    }
    return contents;
}

/* A user's own declaration of such a name stands at the start of a line. */
bool is_from_c_library(const Units *units, const char *name) {
    if (!dlsym(RTLD_DEFAULT, name)) {
        return false;
    }
    const char *const declaration = arena_printf("^[[:alpha:]_][^(;={]*[ *]%s *\\([^{]*$", name);
    FOR_FILES(file, units->files) {
        const bool may_call =
            file->language == C_LANGUAGE || file < units->files.items + units->first_own;
        if (may_call && matches(file->text, declaration)) {
            return false;
        }
    }
    return true;
}

static bool may_bridge(const char *name, const void *units) {
    return !is_from_c_library(units, name);
}

/* Code that nothing calls is dropped, so a file may have a main() that needs other files. */
Process link_command(const Units *units, const Traits *traits, const Prebuilt *prebuilt,
                     BuildKind kind) {
    Contents contents = contents_of(units, kind);
    merge_symbols(&contents.by_language[C_LANGUAGE], &prebuilt->symbols);
    const bool from_objects = kind == PLAIN_BUILD && optimises_at_link(units);
    Names inputs = {0};
    for (size_t unit = 0; unit < units->files.count; unit++) {
        names_add(&inputs,
                  from_objects ? object_file(units, unit) : assembly_file(units, unit, kind));
    }
    names_extend(&inputs, prebuilt->link_inputs.items);
    names_extend(&inputs,
                 bridges_between_languages(&contents.by_language[C_LANGUAGE],
                                           &contents.by_language[CPP_LANGUAGE], may_bridge, units)
                     .items);
    const bool needs_openmp = uses(&contents.all, "^(GOMP|omp|__kmpc)_") ||
                              uses(&prebuilt->symbols, "^(GOMP|omp|__kmpc)_");
    NAMES_ADD(&inputs, "-o", built_file(units->submission, kind), "-pthread", "-lm",
              "-Wl,--gc-sections", needs_openmp ? "-fopenmp" : NULL);
    const Names folders = library_folders(units->submission);
    FOR_NAMES(folder, folders) {
        NAMES_ADD(&inputs, "-Xlinker", "-rpath", "-Xlinker", folder);
    }
    if (traits->kind
            ->is_library) { /* the other builds, and a study, use functions of their driver */
        NAMES_ADD(&inputs, "-shared", "-Wl,-Bsymbolic",
                  traits->kind->is_function && kind == PLAIN_BUILD ? "-Wl,-z,defs" : NULL);
    } else if (kind != PLAIN_BUILD) {
        names_add(&inputs, "-no-pie"); /* for the same reason as the driver */
    }
    NAMES_ADD(&inputs, kind != PLAIN_BUILD && has_bare_inline(units)
                           ? "-Wl,--allow-multiple-definition"
                           : NULL);
    const bool needs_cpp =
        language_of(units) == CPP_LANGUAGE ||
        uses(&prebuilt->symbols, "^(_ZSt|_ZNSt|_Zn[wa]|__cxa_(throw|guard)|__gxx_)");
    Process process = compiler_command(units, needs_cpp ? CPP_LANGUAGE : C_LANGUAGE, &inputs, kind);
    NAMES_ADD(&process.words, from_objects ? NULL : "-fno-lto", "-g0");
    return process;
}

const char *message_of(const Units *units, const Process *compiler) {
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
    const Revision *const revision = units->submission->revision;
    const Names folders = COMMAND(units->submission->folder, revision ? revision->copy : NULL);
    FOR_NAMES(folder, folders) {
        const char *const scratch = arena_printf("%s/", folder);
        for (char *at; (at = strstr(text, scratch));) {
            memmove(at, at + strlen(scratch), strlen(at + strlen(scratch)) + 1);
        }
    }
    return strlen(text) > LONGEST
               ? arena_printf("%.*s\n[The compiler's message is cut here, after %d bytes.]\n",
                              LONGEST, text, LONGEST)
               : text;
}
