/* The program in which `gridbench try` checks a user's function. protocol.h says what it reads and
 * writes.
 *
 *     driver LIBRARY check|expect|describe
 *
 * The library holds the user's code, with an exercise or a problem's adapter. Being a library, its
 * names cannot clash with any here. Without arguments, the driver prints its compiler's name. */
#include "maker.h"

#include <dlfcn.h>
#include <time.h>
#include <unistd.h>

static FILE *answers;
static uint64_t blocks;

/* A build with -fsanitize-coverage=trace-pc calls this on entering each block of its code. */
void __sanitizer_cov_trace_pc(void) { // NOLINT(bugprone-reserved-identifier)
    blocks++;
}

static void write_part(const Part *part, const void *elements) {
    static const char padding[16];
    fwrite(part, sizeof *part, 1, answers);
    fwrite(elements, 1, bytes_of(part), answers);
    fwrite(padding, 1, padded(bytes_of(part)) - bytes_of(part), answers);
}

static _Noreturn void give_up(AnswerKind kind, const char *reason) {
    fwrite(&(Answer){kind, .part_count = 1}, sizeof(Answer), 1, answers);
    write_part(&(Part){"", strlen(reason) + 1, 1, SENTENCE, UNSIGNED}, reason);
    _exit(fflush(answers) != 0);
}

static void refuse(const char *reason) {
    give_up(BAD_EXERCISE, reason);
}

/* A block has exactly its array's size, so that AddressSanitizer sees any step outside it. An array
 * of a size that came before gets the same block again, as from a caller that refills its buffer.
 */
static void *reuse_block(size_t slot, size_t bytes) {
    enum { SIZES = 509, LARGE = 1 << 14, EMPTY = 16 };
    static struct {
        char *block;
        size_t bytes;
    } kept[3 * MOST_ARRAYS][SIZES + 1];
    const size_t place = bytes < LARGE ? bytes % SIZES : SIZES;
    if (!kept[slot][place].block || kept[slot][place].bytes != bytes) {
        free(kept[slot][place].block);
        kept[slot][place].block = malloc(bytes ? bytes : EMPTY);
        kept[slot][place].bytes = bytes;
    }
    char *const block = kept[slot][place].block;
    return block && !bytes ? block + EMPTY : block; /* malloc(0) would have a byte to read */
}

static void *copy_of(size_t slot, const Array *array) {
    void *const copy = reuse_block(slot, bytes_of(&array->part));
    if (!copy) {
        refuse("the arrays cannot be allocated at this size: out of memory");
    }
    return memcpy(copy, array->elements, bytes_of(&array->part));
}

/* A problem as an exercise. Its recipe gives the header's numbers as sizes, and each grid as bytes.
 */

static int64_t (*solve)(const int32_t *header, void *const *grids);

typedef struct {
    int32_t header[MOST_SIZES];
    void *grids[MOST_ARRAYS];
    int64_t *answer;
} ProblemCall;

static void make_problem(gb_maker *maker, ProblemCall *call) {
    const Recipe *const recipe = &((const Maker *)maker)->recipe;
    for (size_t index = 0; index < MOST_SIZES; index++) {
        call->header[index] = (int32_t)recipe->sizes[index];
    }
    for (size_t grid = 0; grid < recipe->given_count; grid++) {
        call->grids[grid] =
            GB_INPUT(maker, "a grid", uint8_t, recipe->given_bytes[grid], -INFINITY, INFINITY);
    }
    call->answer = GB_OUTPUT(maker, "answer", int64_t, 1);
}

static void run_problem(ProblemCall *call) {
    *call->answer = solve(call->header, call->grids);
}

GB_EXERCISE(ProblemCall, make_problem, run_problem)

static double cpu_seconds(void) {
    struct timespec now;
    (void)clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

static void answer(const Maker *maker, const gb_exercise *exercise, void *call,
                   double making_seconds) {
    const Array *const arrays = maker->arrays;
    const void *before[MOST_ARRAYS] = {0};
    Answer header = {ANSWERED, .making_seconds = making_seconds,
                     .relative = maker->callbacks.relative, .absolute = maker->callbacks.absolute};
    for (size_t slot = 0; slot < maker->array_count; slot++) {
        if (arrays[slot].part.role == INPUT) {
            before[slot] = copy_of(MOST_ARRAYS + slot, &arrays[slot]);
        } else {
            header.part_count++;
        }
    }
    blocks = 0;
    const double start = cpu_seconds();
    exercise->run(call);
    header.cpu_seconds = cpu_seconds() - start;
    header.blocks = blocks;
    for (size_t slot = 0; slot < maker->array_count; slot++) {
        if (before[slot] &&
            memcmp(before[slot], arrays[slot].elements, bytes_of(&arrays[slot].part)) != 0) {
            fwrite(&(Answer){CHANGED_INPUT, .part_count = 1}, sizeof(Answer), 1, answers);
            write_part(&(Part[]){named_part(arrays[slot].part.name, (Part){.element_size = 1})}[0],
                       "");
            return;
        }
    }
    fwrite(&header, sizeof header, 1, answers);
    for (size_t slot = 0; slot < maker->array_count; slot++) {
        if (!before[slot]) {
            write_part(&arrays[slot].part, arrays[slot].elements);
        }
    }
}

static Array filled[MOST_ARRAYS];
static size_t filled_count;

static void note_filled(const Array *array) {
    filled[filled_count] = (Array){array->part, copy_of(2 * MOST_ARRAYS + filled_count, array)};
    filled[filled_count++].part.role = AS_FILLED;
}

static void describe(const Maker *maker) {
    fwrite(&(Answer){ANSWERED, .part_count = maker->size_count + filled_count + maker->array_count},
           sizeof(Answer), 1, answers);
    for (size_t index = 0; index < maker->size_count; index++) {
        write_part(&maker->sizes[index], maker->size_values[index]);
    }
    for (size_t index = 0; index < filled_count; index++) {
        write_part(&filled[index].part, filled[index].elements);
    }
    for (size_t slot = 0; slot < maker->array_count; slot++) {
        write_part(&maker->arrays[slot].part, maker->arrays[slot].elements);
    }
    filled_count = 0;
}

static bool read_request(FILE *requests, Maker *maker) {
    static char *given;
    if (fread(&maker->recipe, sizeof maker->recipe, 1, requests) != 1) {
        return false;
    }
    size_t bytes = 0;
    for (size_t index = 0; index < maker->recipe.given_count; index++) {
        bytes += maker->recipe.given_bytes[index];
    }
    free(given);
    maker->given = given = malloc(bytes + 1);
    return given && fread(given, 1, bytes, requests) == bytes;
}

int main(int argc, char **argv) {
    if (argc < 3) {
        return puts(GB_COMPILER) < 0;
    }
    /* The function may print and read as it likes, so it gets none of the real streams. */
    FILE *const requests = fdopen(dup(STDIN_FILENO), "r");
    answers = fdopen(dup(STDOUT_FILENO), "w");
    if (!requests || !answers || !freopen("/dev/null", "r", stdin) ||
        !freopen("/dev/null", "w", stdout)) {
        return 1;
    }
    void *const library = dlopen(argv[1], RTLD_NOW);
    if (!library) {
        give_up(NOT_LOADED, dlerror());
    }
    *(void **)&solve = dlsym(library, "gridbench_call");
    const gb_exercise *const exercise =
        solve ? &gridbench_exercise : dlsym(library, "gridbench_exercise");
    static void *call;
    if (!exercise || !(call = malloc(exercise->call_size + 1))) {
        give_up(NOT_LOADED, "it holds no exercise");
    }
    const bool describes = strcmp(argv[2], "describe") == 0;
    static Maker maker = {.allocate = reuse_block, .refuse = refuse};
    maker.garbage = strcmp(argv[2], "expect") == 0 ? OTHER_GARBAGE : GARBAGE;
    maker.note_filled = describes ? note_filled : NULL;
    while (read_request(requests, &maker) && !ferror(answers)) {
        const double start = cpu_seconds();
        make_call(&maker, exercise, call);
        if (describes) {
            describe(&maker);
        } else {
            answer(&maker, exercise, call, cpu_seconds() - start);
        }
        (void)fflush(answers);
    }
    _exit(ferror(answers) != 0);
}
