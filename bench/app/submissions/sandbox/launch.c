#include "bench/app/submissions/sandbox/launch.h"

#include "bench/harness/base/files.h"

#include <errno.h>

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
    memcpy(&answer->header, *at, sizeof answer->header);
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
    return answer->header.kind < CHANGED_INPUT || answer->header.part_count == 1;
}

/* A library may be too large to load, or need another that is missing. But one that may not be read
 * was kept out by gridbench. */
static Finding failure_to_load(const char *reason) {
    if (strstr(reason, "zero-fill") || strstr(reason, "allocate memory")) {
        return (Finding){.verdict = MEMORY_LIMIT};
    }
    require_usable_scratch();
    if (strstr(reason, strerror(EACCES)) || strstr(reason, strerror(EPERM))) {
        die(STATUS_FAILED, "cannot load a library that was just built: %s", reason);
    }
    return (Finding){COMPILE_ERROR,
                     .detail = arena_printf("it was built, but cannot be loaded: %s", reason)};
}

static Finding read_complaint(const Outputs *answer) {
    static const Verdict verdicts[] = {[CHANGED_INPUT] = WRITES_TO_INPUT,
                                       [TOO_LONG] = WRONG_ANSWER,
                                       [CHANGED_STATE] = UNDEFINED_BEHAVIOUR,
                                       [STRAYED] = MEMORY_ERROR};
    const char *const sentence = arena_printf("%.*s", (int)answer->parts[0]->count,
                                              (const char *)elements_of(answer->parts[0]));
    if (answer->header.kind == BAD_EXERCISE) {
        die(STATUS_BAD_USAGE, "the exercise is at fault, and no submission: %s", sentence);
    }
    return answer->header.kind == NOT_LOADED
               ? failure_to_load(sentence)
               : (Finding){verdicts[answer->header.kind], .detail = sentence};
}

/* A leak is no wrong answer. Threads that spin while they wait would use up their CPU time. */
static void set_environment(const Launch *launch) {
    enum { USUAL_THREADS = 3 };
    const char *const settings[][2] = {
        {"ASAN_OPTIONS", "detect_leaks=0:handle_abort=1:handle_sigill=1:color=never:quarantine_"
                         "size_mb=64:verify_asan_link_order=0"},
        {"UBSAN_OPTIONS", "color=never:print_stacktrace=1"},
        {"TSAN_OPTIONS", "color=never:halt_on_error=1:ignore_noninstrumented_modules=1:"
                         "report_thread_leaks=0:detect_deadlocks=0:report_signal_unsafe=0"},
        {"OMP_WAIT_POLICY", "passive"},
        {"OMP_NUM_THREADS", arena_printf("%d", launch->threads ? launch->threads : USUAL_THREADS)}};
    for (size_t index = 0; index < COUNT_OF(settings); index++) {
        if (setenv(settings[index][0], settings[index][1], true) != 0) {
            die(STATUS_FAILED, "out of memory");
        }
    }
}

static Process run_once(const Launch *launch, const char *input_path, Names arguments,
                        size_t most_bytes) {
    const char *const folder = launch->confinement.folder;
    Process process = {.words = words_of(launch->words.items),
                       .input = input_path,
                       .limit = launch->timeout,
                       .most_bytes = most_bytes,
                       .most_memory = launch->most_memory,
                       .limit_restarts = launch->is_function,
                       .aborts_at_limit = launch->is_sanitized};
    names_extend(&process.words, arguments.items);
    if (folder) {
        Confinement confinement = launch->confinement;
        confinement.folder = scratch_path("runs");
        confinement.readable = words_of(confinement.readable.items);
        names_add(&confinement.readable, input_path);
        make_folders(confinement.folder);
        set_environment(launch);
        process.words = fed(&confinement, COMMAND("--supervise"), "-", process.words);
    }
    run_programs(&process, 1, NULL);
    if (folder) {
        remove_tree(scratch_path("runs"));
    }
    return process;
}

static Process run_process(const Launch *launch, const char *input_path, Names arguments,
                           size_t most_bytes) {
    Process process = run_once(launch, input_path, arguments, most_bytes);
    /* A program that was stopped along with gridbench may find that a timer of its own has run out.
     */
    if (process.was_suspended && process.status && !process.overran) {
        process = run_once(launch, input_path, arguments, most_bytes);
    }
    if (process.start_error) {
        die(STATUS_BAD_USAGE, "cannot run '%s': %s", launch->words.items[0],
            strerror(process.start_error));
    }
    if (process.status && launch->confinement.folder) {
        require_usable_scratch();
    }
    if (launch->is_sanitized && strstr(process.errors.text, "Shadow memory range interleaves")) {
        die(STATUS_FAILED,
            "AddressSanitizer cannot lay out its memory here; a lower vm.mmap_rnd_bits may help");
    }
    return process;
}

Process run_program(const Launch *launch, const char *input_path, size_t most_bytes) {
    return run_process(launch, input_path, (Names){0}, most_bytes);
}

static const char *seconds_text(double seconds) {
    return arena_printf("%g", seconds > 0 ? seconds : INFINITY);
}

Transcript run_function(const Launch *launch, const char *input_path, Order order) {
    const Names arguments =
        COMMAND(arena_printf("%d", (int)order.mode), arena_printf("%zu", order.count),
                seconds_text(order.allowance.in_all), seconds_text(order.allowance.in_one_call));
    Transcript run = {.process = run_process(launch, input_path, arguments, 0)};
    const char *at = run.process.output.text;
    const char *const end = at + run.process.output.length;
    for (Outputs answer; run.complaint.verdict == ACCEPTED && read_answer(&at, end, &answer);) {
        if (answer.header.kind >= CHANGED_INPUT) {
            run.complaint = read_complaint(&answer);
        } else if (answer.header.kind == TRACED) {
            run.trace = answer;
        } else if (answer.header.kind == OUT_OF_TIME) {
            run.ran_out_of_time = true;
        } else {
            APPEND(run.answers, run.count, answer);
        }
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
