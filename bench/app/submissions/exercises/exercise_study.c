#include "bench/app/submissions/exercises/exercise_study.h"

#include "bench/app/submissions/runtime/maker.h"
#include "bench/harness/measure/call.h"

#include <dlfcn.h>

enum { CACHE_LINE = 64 };

const char *const exercise_shapes[] = {SHAPE_NAMES, NULL};

/* One input. The function works in the maker's arrays, from which its outputs are collected. */
typedef struct {
    void *call;
    Maker maker;
    void *originals[MOST_ARRAYS]; /* of the arrays that the function changes */
} Prepared;

static const char *reference_library;
static void (*bound_run)(void *call);

#define FOR_ARRAYS(array, input)                                                                   \
    FOR_EACH(array, &((const Prepared *)(input))->maker.arrays[0],                                 \
             ((const Prepared *)(input))->maker.array_count)

Recipe recipe_for_case(const Exercise *exercise, const gb_case *of, uint64_t seed) {
    const gb_case full = exercise->full_case;
    Recipe recipe = {.oversized = (uint64_t)(of->rows > full.rows) |
                                  (uint64_t)(of->columns > full.columns) << 1,
                     .seed = seed};
    memset(recipe.sizes, 0xFF, sizeof recipe.sizes);
    memcpy(recipe.sizes, (int64_t[]){of->rows, of->columns},
           (of->columns ? 2 : 1) * sizeof *recipe.sizes);
    for (uint64_t shape = 0; exercise_shapes[shape]; shape++) {
        if (same_text(of->shape, exercise_shapes[shape])) {
            recipe.fill = shape;
        }
    }
    return recipe;
}

static void *allocate(size_t slot, size_t bytes) {
    (void)slot;
    return aligned_alloc(CACHE_LINE, (bytes / CACHE_LINE + 1) * CACHE_LINE);
}

static void refuse(const char *reason) {
    die(STATUS_BAD_USAGE, "the exercise is at fault, and no submission: %s", reason);
}

static Prepared *prepare(const gb_exercise *exercise, Recipe recipe) {
    Prepared *const input = checked(calloc(1, sizeof *input));
    input->call = checked(allocate(0, exercise->call_size));
    input->maker =
        (Maker){.recipe = recipe, .garbage = GARBAGE, .allocate = allocate, .refuse = refuse};
    make_call(&input->maker, exercise, input->call);
    FOR_ARRAYS(array, input) {
        if (array->part.role == IN_OUT) {
            input->originals[array - input->maker.arrays] =
                memcpy(checked(allocate(0, bytes_of(&array->part))), array->elements,
                       bytes_of(&array->part));
        }
    }
    return input;
}

static const gb_exercise *reference_exercise(void) {
    void *const library = dlopen(reference_library, RTLD_NOW);
    const gb_exercise *const exercise = library ? dlsym(library, "gridbench_exercise") : NULL;
    if (!exercise) {
        die(STATUS_FAILED, "cannot load the exercise: %s", dlerror());
    }
    return exercise;
}

static void *generate(const gb_case *of, uint64_t seed, const void *exercise) {
    return prepare(reference_exercise(), recipe_for_case(exercise, of, seed));
}

static void destroy(void *input) {
    Prepared *const prepared = input;
    for (size_t slot = 0; slot < prepared->maker.array_count; slot++) {
        free(prepared->maker.arrays[slot].elements);
        free(prepared->originals[slot]);
    }
    free(prepared->call);
    free(prepared);
}

static size_t output_size_of(const void *input) {
    size_t bytes = 0;
    FOR_ARRAYS(array, input) {
        bytes += array->part.role == INPUT ? 0 : padded(bytes_of(&array->part));
    }
    return bytes;
}

static double bytes(const void *input) {
    return ((const Prepared *)input)->maker.bytes;
}

/* It leaves garbage behind, so that an old answer cannot pass for a new one. */
static void collect(void *input, void *output) {
    char *next = output;
    FOR_ARRAYS(array, input) {
        if (array->part.role != INPUT) {
            memcpy(next, array->elements, bytes_of(&array->part));
            next += padded(bytes_of(&array->part));
        }
        if (array->part.role == OUTPUT) {
            memset(array->elements, GARBAGE, bytes_of(&array->part));
        }
    }
}

static void reset(void *input) {
    const Prepared *const prepared = input;
    FOR_ARRAYS(array, prepared) {
        if (array->part.role == IN_OUT) {
            memcpy(array->elements, prepared->originals[array - prepared->maker.arrays],
                   bytes_of(&array->part));
        }
    }
}

static bool agree(const void *input, const void *expected, const void *actual) {
    const gb_maker *const tolerance = &((const Prepared *)input)->maker.callbacks;
    size_t offset = 0;
    FOR_ARRAYS(array, input) {
        const Part *const part = &array->part;
        if (part->role == INPUT) {
            continue;
        }
        if (first_difference(part, (const char *)expected + offset, (const char *)actual + offset,
                             tolerance->relative, tolerance->absolute) < part->count) {
            return false;
        }
        offset += padded(bytes_of(part));
    }
    return true;
}

static uint64_t digest(const void *input) {
    uint64_t sum = 0;
    FOR_ARRAYS(array, input) {
        sum = digest_bytes(sum, array->elements,
                           array->part.role == INPUT ? bytes_of(&array->part) : 0);
    }
    return sum;
}

/* A study with reset() stops its clock after every pass over the pool, so only one that needs it
 * gets it. */
static bool changes_an_array(void) {
    Prepared *const smallest = prepare(reference_exercise(), (Recipe){0});
    bool changes = false;
    FOR_ARRAYS(array, smallest) {
        changes |= array->part.role == IN_OUT;
    }
    destroy(smallest);
    return changes;
}

gb_study exercise_study(const Exercise *exercise, const char *library) {
    reference_library = library;
    return (gb_study){.name = exercise->name,
                      .data = exercise,
                      .generate = generate,
                      .agree = agree,
                      .reset = library && changes_an_array() ? reset : NULL,
                      .destroy = destroy,
                      .output_size_of = output_size_of,
                      .unit = "bytes",
                      .work = bytes,
                      .bytes = bytes,
                      .shapes = exercise_shapes,
                      .digest = digest,
                      .collect = collect};
}

bool bind_exercise(void *library) {
    const gb_exercise *const exercise = dlsym(library, "gridbench_exercise");
    if (exercise) {
        destroy(prepare(exercise, (Recipe){0})); /* its make() may set up a table for its run() */
        bound_run = exercise->run;
    }
    return exercise != NULL;
}

bool run_exercise(gb_call *call) {
    bound_run(((const Prepared *)call->input)->call);
    return true;
}
