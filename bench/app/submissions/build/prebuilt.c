#include "bench/app/submissions/build/prebuilt.h"

#include "bench/harness/base/files.h"

#include <sys/stat.h>

static void keep_list(const Submission *submission, const char *name, const Names *lines) {
    write_text_file(file_in(submission, name), names_join(lines, "\n"));
}

static Names kept_list(const Submission *submission, const char *name) {
    Names lines = {0};
    char *rest = read_text(file_in(submission, name));
    for (const char *line; (line = strsep(&rest, "\n"));) {
        NAMES_ADD(&lines, *line ? line : NULL);
    }
    return lines;
}

static bool is_shared(const char *path) {
    return fits_pattern(basename(path), "*.so*(.+([0-9]))");
}

/* Each line of nm's list is "NAME TYPE ...". Returns false if it is no object for this machine, or
 * defines again what the sources define. */
static bool read_symbols(const char *path, const Symbols *compiled, Symbols *symbols) {
    Process nm = {.words = COMMAND("nm", "--portability", "--extern-only", path,
                                   is_shared(path) ? "--dynamic" : NULL),
                  .limit = 60};
    run_programs(&nm, 1, NULL);
    if (nm.start_error) {
        say_missing("nm", nm.start_error, "binutils");
        die(STATUS_FAILED, "objects and libraries cannot be read without it");
    }
    bool is_usable = has_succeeded(&nm);
    char *rest = arena_printf("%s", nm.output.text);
    for (char *line; (line = strsep(&rest, "\n"));) {
        const char *const blank = strchr(line, ' ');
        const char type = (char)(blank ? blank[1] : '\0');
        line[strcspn(line, " @")] = '\0';
        if (type) {
            json_put(strchr("Uwv", type) ? symbols->used : symbols->defined, valid_text(line),
                     json_true());
            is_usable &= !strchr("TDBR", type) || !defines(compiled, line);
        }
    }
    return is_usable;
}

/* A large library mostly picks its instruction set as it runs, so its label would mean nothing. */
static void add_instructions(const char *path, Symbols *symbols) {
    struct stat status;
    if (stat(path, &status) == 0 && status.st_size < 1 << 20) {
        Process objdump = {.words = COMMAND("objdump", "--disassemble", "--no-show-raw-insn",
                                            "--no-addresses", path),
                           .limit = 60};
        run_programs(&objdump, 1, NULL);
        add_symbols(symbols, objdump.output.text);
    }
}

const char *gather_prebuilt(const Units *units, Prebuilt *prebuilt) {
    const Submission *const submission = units->submission;
    Symbols compiled = {0};
    Names names = {0};
    Names libraries = {0};
    *prebuilt = (Prebuilt){.symbols = no_symbols()};
    FOR_FILES(file, submission->files) {
        if (file->role == SOURCE_CODE || file->role == HEADER) {
            continue;
        }
        compiled = compiled.defined ? compiled : contents_of(units, PLAIN_BUILD).all;
        const char *path = absolute_path(file->place);
        if (file->role == ASSEMBLY) {
            path = file_in(submission,
                           arena_printf("assembled-%td.o", file - submission->files.items));
            Process assembler = assemble_command(units, file, path);
            run_programs(&assembler, 1, NULL);
            if (!has_succeeded(&assembler)) {
                return message_of(units, &assembler);
            }
        }
        Symbols symbols = no_symbols();
        if (!read_symbols(path, &compiled, &symbols) && !file->is_named) {
            continue;
        }
        add_instructions(path, &symbols);
        merge_symbols(&prebuilt->symbols, &symbols);
        merge_symbols(&compiled, &symbols);
        names_add(&names, file->path);
        names_add(file->role == LIBRARY ? &libraries : &prebuilt->link_inputs, path);
        if (is_shared(path)) {
            NAMES_ADD(&libraries, "-Xlinker", "-rpath", "-Xlinker", folder_of(path));
        }
    }
    if (libraries.count) { /* which may need each other, in any order */
        names_add(&prebuilt->link_inputs, "-Wl,--start-group");
        names_extend(&prebuilt->link_inputs, libraries.items);
        NAMES_ADD(&prebuilt->link_inputs, "-Wl,--end-group", "-ldl");
    }
    keep_list(submission, "prebuilt", &names);
    return NULL;
}

Names prebuilt_names(const Submission *submission) {
    return kept_list(submission, "prebuilt");
}

/* ldd runs none of the code. Its lines are "NAME => PATH (ADDRESS)" or "PATH (ADDRESS)". */
void note_shared_libraries(const Submission *submission) {
    Process ldd = {.words = COMMAND("ldd", built_file(submission, PLAIN_BUILD)), .limit = 60};
    run_programs(&ldd, 1, NULL);
    Names paths = {0};
    char *rest = arena_printf("%s", ldd.start_error ? "" : ldd.output.text);
    for (char *line; (line = strsep(&rest, "\n"));) {
        const char *const path = strchr(line, '/');
        const char *const end = strrchr(line, '(');
        if (path && end > path && !fits_pattern(path, "?(/usr)/lib*")) {
            names_add(&paths, arena_printf("%.*s", (int)(end - path - 1), path));
        }
    }
    keep_list(submission, "libraries", &paths);
}

Names shared_libraries_of(const Submission *submission) {
    return kept_list(submission, "libraries");
}
