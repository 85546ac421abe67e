/* The program in which `gridbench try` checks a user's function. protocol.h says what it reads and
 * writes.
 *
 *     driver LIBRARY MODE COUNT BUDGET LONGEST
 *
 * It answers at most COUNT requests. It stops early once the user's code has had BUDGET seconds in
 * all, or LONGEST in one call. The library holds that code, with an exercise or a problem's
 * adapter. Being a library, its names cannot clash with any here. Without arguments, the driver
 * prints its compiler's name. */
#include "answers.h"
#include "blocks.h"
#include "checked_call.h"
#include "problem_call.h"
#include "tracing.h"
#include "usage.h"

#include <dlfcn.h>
#include <fenv.h>
#include <signal.h>

enum { LIBRARY = 1, MODE, COUNT, BUDGET, LONGEST, WORDS };

static Maker maker;

static void refuse(const char *reason) {
    give_up(BAD_EXERCISE, "%s", reason);
}

static void explain_fault(int signal_number, siginfo_t *info, void *context) {
    (void)context;
    const char *const address = info->si_addr;
    const Array *const array = info->si_code > 0 ? array_guarded_at(&maker, address) : NULL;
    if (array) {
        give_up(STRAYED, "it read or wrote %s of %s",
                address < (char *)array->elements ? "before the start" : "past the end",
                array->part.name);
    }
    (void)signal(signal_number, SIG_DFL);
    (void)raise(signal_number);
}

/* Copies of the inputs: as they were filled for a description, and otherwise as make() left them.
 */
static Array copies[MOST_ARRAYS];

static void copy_array(const Array *array) {
    static Buffer buffers[MOST_ARRAYS];
    Array *const copy = &copies[array - maker.arrays];
    copy->part = array->part;
    copy->elements = with_room(&buffers[array - maker.arrays], bytes_of(&array->part));
    if (!copy->elements) {
        refuse("the arrays cannot be allocated at this size: out of memory");
    }
    memcpy(copy->elements, array->elements, bytes_of(&array->part));
}

#define FOR_ARRAYS(array)                                                                          \
    for (const Array *array = maker.arrays; array < maker.arrays + maker.array_count; array++)

static void describe(Answer header) {
    const bool has_arrays = maker.mode == DESCRIBING;
    header.part_count =
        maker.size_count + (has_arrays ? maker.filled_count + maker.array_count : 0);
    write_header(header);
    for (size_t index = 0; index < maker.size_count; index++) {
        write_part(&maker.sizes[index], maker.size_values[index]);
    }
    FOR_ARRAYS(array) {
        if (has_arrays && array->part.role != OUTPUT) {
            Array copy = copies[array - maker.arrays];
            copy.part.role = AS_FILLED;
            write_part(&copy.part, copy.elements);
        }
    }
    FOR_ARRAYS(array) {
        if (has_arrays) {
            write_part(&array->part, array->elements);
        }
    }
}

/* Returns its CPU time, and any sleep. */
static double call_stage(void (*stage)(void *call), void *call, double *wall_seconds) {
    if (!stage) {
        return 0;
    }
    const long sleeps = sleeps_so_far();
    const double cpu_start = process_seconds();
    const double start = seconds_on(CLOCK_MONOTONIC);
    const char *const changed = call_checked(stage, call);
    *wall_seconds = seconds_on(CLOCK_MONOTONIC) - start;
    const double cpu_seconds = process_seconds() - cpu_start;
    if (changed) {
        give_up(CHANGED_STATE,
                "it changed %s%s, which a function must give back to its caller as it found it",
                strchr(changed, ' ') ? "" : "the callee-saved register ", changed);
    }
    return sleeps_so_far() > sleeps ? fmax(cpu_seconds, *wall_seconds) : cpu_seconds;
}

static void call_function(const gb_exercise *exercise, void *call, Answer *header) {
    const bool rounds = maker.mode == ROUNDING_UP || maker.mode == ROUNDING_DOWN;
    const double heap = heap_bytes();
    if (rounds) {
        (void)fesetround(maker.mode == ROUNDING_UP ? FE_UPWARD : FE_DOWNWARD);
    }
    spoil_lengths(&maker);
    header->preparing_seconds = call_stage(exercise->prepare, call, &(double){0});
    header->held_bytes += exercise->prepare ? heap_bytes() - heap : 0;
    trace.blocks = 0;
    header->seconds = call_stage(exercise->run, call, &header->wall_seconds);
    header->blocks = trace.blocks;
    header->finishing_seconds = call_stage(exercise->finish, call, &(double){0});
    if (rounds) {
        (void)fesetround(FE_TONEAREST);
    }
    header->leaked_bytes = heap_bytes() - heap;
}

static void answer(const gb_exercise *exercise, void *call, Answer *header) {
    FOR_ARRAYS(array) {
        if (array->part.role == INPUT) {
            copy_array(array);
        }
    }
    call_function(exercise, call, header);
    FOR_ARRAYS(array) {
        const Part *const part = &array->part;
        if (part->role == INPUT &&
            memcmp(copies[array - maker.arrays].elements, array->elements, bytes_of(part)) != 0) {
            give_up(CHANGED_INPUT, "it changed %s, which is const. Copy that before you change it",
                    part->name);
        }
        if (array->length && *array->length > part->count) {
            give_up(TOO_LONG, "it gave %s a length of %zu, but that has room for only %zu",
                    part->name, *array->length, (size_t)part->count);
        }
    }
    header->part_count = maker.mode == TRACING ? 0 : header->output_count;
    write_header(*header);
    FOR_ARRAYS(array) {
        if (array->part.role != INPUT && header->part_count > 0) {
            const Part part = used_part(array);
            write_part(&part, array->elements);
        }
    }
}

/* The garbage differs from the reference's, and from that of the last call on the same input. */
static uint64_t choose_garbage(void) {
    static uint64_t last_seed, repeats;
    repeats = maker.recipe.seed == last_seed ? repeats + 1 : 0;
    last_seed = maker.recipe.seed;
    return (maker.recipe.seed / PLACEMENTS + repeats + (maker.mode == CHECKING ? 0 : 1)) %
           GARBAGE_KINDS;
}

static Answer serve_request(const gb_exercise *exercise, void *call) {
    maker.garbage = choose_garbage();
    const double heap = heap_bytes();
    const double start = process_seconds();
    const bool is_made = make_call(&maker, exercise, call);
    Answer header = {.kind = is_made ? ANSWERED : LEFT_OUT,
                     .making_seconds = process_seconds() - start - maker.own_seconds,
                     .array_bytes = maker.bytes,
                     .held_bytes = heap_bytes() - heap,
                     .relative = maker.callbacks.relative,
                     .absolute = maker.callbacks.absolute,
                     .garbage = maker.garbage,
                     .filled_count = maker.filled_count,
                     .needs_reset = exercise->prepare != NULL};
    FOR_ARRAYS(array) {
        header.needs_reset |= array->part.role == IN_OUT;
        header.output_count += array->part.role != INPUT;
        if (array->part.role != OUTPUT && array->part.count > header.longest_input) {
            header.longest_input = array->part.count;
        }
    }
    if (maker.mode == OUTLINING || maker.mode == DESCRIBING) {
        describe(header);
    } else if (is_made) {
        answer(exercise, call, &header);
    } else {
        write_header(header);
    }
    if (is_made) {
        exercise->destroy(call);
    }
    (void)fflush(answers);
    return header;
}

/* A constant of 32 bits may stand for a signed or an unsigned number, so both are given. */
static void write_trace(void) {
    static uint32_t addresses[MOST_CODE_BYTES / 4];
    static long double constants[CONSTANT_PLACES];
    Part reached = {.element_size = sizeof *addresses, .role = TRACE, .kind = UNSIGNED};
    Part compared = {.element_size = sizeof *constants, .role = TRACE, .kind = FLOATING};
    const uint8_t *const end = trace.reached + MOST_CODE_BYTES;
    for (const uint8_t *at = trace.reached; (at = memchr(at, 1, (size_t)(end - at))); at++) {
        addresses[reached.count++] = (uint32_t)(at - trace.reached);
    }
    for (size_t place = 0; place < CONSTANT_PLACES; place++) {
        for (uint16_t side = 0; side < 2 && trace.constants[place]; side++) {
            const Part type = {.element_size = trace.widths[place] ? trace.widths[place] : 1U,
                               .kind = side ? SIGNED : UNSIGNED};
            constants[compared.count++] = element_at(&type, &trace.constants[place], 0);
        }
    }
    write_header((Answer){.kind = TRACED, .part_count = 2});
    write_part(&reached, addresses);
    write_part(&compared, constants);
}

static const gb_exercise *load_exercise(const char *path) {
    void *const library = dlopen(path, RTLD_NOW);
    if (!library) {
        give_up(NOT_LOADED, "%s", dlerror());
    }
    void *const adapter = dlsym(library, "gridbench_call");
    const gb_exercise *const own = dlsym(library, "gridbench_exercise");
    Dl_info place;
    if (!dladdr(adapter ? adapter : own, &place)) {
        give_up(NOT_LOADED, "it holds no exercise");
    }
    *(void **)&solve = adapter;
    trace.library = maker.mode == TRACING ? (uintptr_t)place.dli_fbase : 0;
    return adapter ? &gridbench_exercise : own;
}

int main(int argc, char **argv) {
    if (argc < WORDS) {
#ifdef _OPENMP
#pragma omp parallel /* OpenMP loads its tools at its first use */
        (void)getpid();
#endif
        return puts(GB_COMPILER) < 0;
    }
    /* The function may print and read as it likes, so it gets none of the real streams. */
    FILE *const requests = fdopen(dup(STDIN_FILENO), "r");
    answers = fdopen(dup(STDOUT_FILENO), "w");
    if (!requests || !answers || !freopen("/dev/null", "r", stdin) ||
        !freopen("/dev/null", "w", stdout)) {
        return 1;
    }
    maker.mode = strtoull(argv[MODE], NULL, 10);
    maker.allocate = GB_SANITIZED ? allocate_on_heap : allocate_between_guards;
    maker.refuse = refuse;
    maker.clock = process_seconds;
    maker.note_filled = maker.mode == DESCRIBING ? copy_array : NULL;
    if (!GB_SANITIZED) {
        (void)sigaction(SIGSEGV,
                        &(struct sigaction){.sa_sigaction = explain_fault, .sa_flags = SA_SIGINFO},
                        NULL);
    }
    const gb_exercise *const exercise = load_exercise(argv[LIBRARY]);
    static void *call;
    if (posix_memalign(&call, WIDEST_VECTOR, exercise->call_size + 1) != 0) {
        refuse("its Call cannot be allocated: out of memory");
    }
    double budget = strtod(argv[BUDGET], NULL);
    for (uint64_t left = strtoull(argv[COUNT], NULL, 10);
         left > 0 && read_request(requests, &maker); left--) {
        const Answer spent = serve_request(exercise, call);
        budget -= spent.making_seconds + spent.preparing_seconds + spent.seconds +
                  spent.finishing_seconds;
        if (left > 1 && (budget < 0 || spent.seconds > strtod(argv[LONGEST], NULL))) {
            write_header((Answer){.kind = OUT_OF_TIME});
            break;
        }
    }
    if (maker.mode == TRACING) {
        write_trace();
    }
    _exit(fflush(answers) != 0 || ferror(answers));
}
