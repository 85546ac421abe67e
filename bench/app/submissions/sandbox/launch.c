#include "bench/app/submissions/sandbox/launch.h"

#include "bench/harness/base/files.h"
#include "bench/harness/base/system.h"

#include <errno.h>
#include <sys/param.h>

const char *element_text(const Part *part, size_t index) {
    const int digits = part->kind != FLOATING                 ? 20
                       : part->element_size == sizeof(float)  ? 9
                       : part->element_size == sizeof(double) ? 17
                                                              : 36;
    return arena_printf("%.*Lg", digits, element_at(part, elements_of(part), index));
}

/* The user's code shares the driver's process, so nothing here is taken on trust. */
static bool read_answer(const char **at, const char *end, Outputs *answer) {
    if ((size_t)(end - *at) < sizeof(Answer)) {
        return false;
    }
    answer->header = *(const Answer *)*at;
    *at += sizeof(Answer);
    if (answer->header.kind > NOT_LOADED ||
        answer->header.part_count > MOST_SIZES + 2 * MOST_ARRAYS) {
        return false;
    }
    answer->parts = arena_calloc(answer->header.part_count, sizeof(Part *));
    for (size_t index = 0; index < answer->header.part_count; index++) {
        const Part *const part = answer->parts[index] = (const Part *)*at;
        if ((size_t)(end - *at) < sizeof *part || part->count > UINT32_MAX ||
            part->name[NAME_BYTES - 1] ||
            (size_t)(end - *at) - sizeof *part < padded(bytes_of(part))) {
            return false;
        }
        *at += sizeof *part + padded(bytes_of(part));
    }
    return answer->header.kind == ANSWERED || answer->header.part_count == 1;
}

/* A library may be too large to load, which is its own fault. Any other failure to load it is not.
 */
static void stop_at_refusal(Transcript *run, const Outputs *answer) {
    const char *const reason = arena_printf("%.*s", (int)answer->parts[0]->count,
                                            (const char *)elements_of(answer->parts[0]));
    if (answer->header.kind == BAD_EXERCISE) {
        die(STATUS_BAD_USAGE, "the exercise is at fault, and no submission: %s", reason);
    }
    if (!strstr(reason, "zero-fill") && !strstr(reason, "allocate memory")) {
        require_usable_scratch();
        die(STATUS_FAILED, "cannot load a library that was just built: %s", reason);
    }
    run->process.used_too_much_memory = true;
}

/* A leak is no wrong answer. Threads that spin while they wait would use up their CPU time. */
static void set_environment(void) {
    const char *const threads = arena_printf("%d", MIN(MAX(cpu_count(), 2), 3));
    const char *const settings[][2] = {
        {"ASAN_OPTIONS", "detect_leaks=0:handle_abort=1:handle_sigill=1:color=never:quarantine_"
                         "size_mb=64:verify_asan_link_order=0"},
        {"UBSAN_OPTIONS", "color=never:print_stacktrace=1"},
        {"OMP_WAIT_POLICY", "passive"},
        {"OMP_NUM_THREADS", threads}};
    for (size_t index = 0; index < COUNT_OF(settings); index++) {
        if (setenv(settings[index][0], settings[index][1], true) != 0) {
            die(STATUS_FAILED, "out of memory");
        }
    }
}

static Process run_once(const Launch *launch, const char *input_path, const char *mode,
                        size_t most_bytes) {
    const char *const folder = launch->confinement.folder;
    Process process = {words_of(launch->words.items),
                       input_path,
                       .limit = launch->timeout,
                       .most_bytes = most_bytes,
                       .most_memory = launch->most_memory,
                       .limit_restarts = launch->is_function,
                       .aborts_at_limit = launch->is_sanitized};
    NAMES_ADD(&process.words, launch->is_function ? mode : NULL);
    if (folder) {
        Confinement confinement = launch->confinement;
        confinement.folder = scratch_path("runs");
        confinement.readable = words_of(confinement.readable.items);
        names_add(&confinement.readable, input_path);
        make_folders(confinement.folder);
        set_environment();
        process.words = fed(&confinement, COMMAND("--supervise"), "-", process.words);
    }
    run_programs(&process, 1, NULL);
    if (folder) {
        remove_tree(scratch_path("runs"));
    }
    return process;
}

Transcript run_on_file(const Launch *launch, const char *input_path, const char *mode,
                       size_t most_bytes) {
    Transcript run = {.process = run_once(launch, input_path, mode, most_bytes)};
    const Process *const process = &run.process;
    /* A program that was stopped along with gridbench may find that a timer of its own has run out.
     */
    if (process->was_suspended && process->status && !process->overran) {
        run.process = run_once(launch, input_path, mode, most_bytes);
    }
    if (process->start_error) {
        die(STATUS_BAD_USAGE, "cannot run '%s': %s", launch->words.items[0],
            strerror(process->start_error));
    }
    if (process->status && launch->confinement.folder) {
        require_usable_scratch();
    }
    const char *at = process->output.text, *const end = at + process->output.length;
    for (Outputs answer; launch->is_function && read_answer(&at, end, &answer);) {
        if (answer.header.kind >= BAD_EXERCISE) {
            stop_at_refusal(&run, &answer);
            break;
        }
        APPEND(run.answers, run.count, answer);
    }
    return run;
}

FILE *start_input(const char *path) {
    FILE *const stream = fopen(path, "we");
    if (!stream) {
        die(STATUS_FAILED, "cannot write '%s': %s", path, strerror(errno));
    }
    return stream;
}

void finish_input(FILE *stream, const char *path) {
    if (ferror(stream) | fclose(stream)) {
        die(STATUS_FAILED, "cannot write '%s': %s", path, strerror(errno));
    }
}
