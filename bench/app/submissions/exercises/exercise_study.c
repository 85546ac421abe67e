#include "bench/app/submissions/exercises/exercise_study.h"

#include "bench/app/submissions/exercises/layout.h"

#include <dlfcn.h>

const char *const exercise_shapes[] = {SHAPE_NAMES, NULL};

/* One input. The function works in the maker's arrays, from which its outputs are collected. */
typedef struct {
    void *call; /* NULL until a submission's make() has run */
    bool has_run, is_prepared;
    double held_bytes;
    Maker maker;
    void *originals[MOST_ARRAYS]; /* of the arrays that the function changes */
} Input;

static const char *reference_library;
static const gb_exercise *bound;

#define FOR_ARRAYS(array, input)                                                                   \
    for (const Array *array = ((const Input *)(input))->maker.arrays,                              \
                     *const end = array + ((const Input *)(input))->maker.array_count;             \
         array < end; array++)

Recipe recipe_for_case(const Exercise *exercise, const gb_case *of, uint64_t seed) {
    const gb_case full = exercise->full_case;
    Recipe recipe = {.oversized = (uint64_t)(of->rows > full.rows) |
                                  (uint64_t)(of->columns > full.columns) << 1,
                     .seed = seed,
                     .seeks = true,
                     .is_tame = true};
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

static void refuse(const char *reason) {
    die(STATUS_BAD_USAGE, "the exercise is at fault, and no submission: %s", reason);
}

/* So that an old answer cannot pass for a new one. */
static void spoil_outputs(const Input *input) {
    FOR_ARRAYS(array, input) {
        if (array->part.role == OUTPUT) {
            fill_with_garbage(&array->part, array->elements,
                              array->part.kind == FLOATING ? NAN_GARBAGE : LOW_GARBAGE);
        }
    }
    spoil_lengths(&input->maker);
}

static void finish(Input *input) {
    if (input->has_run && bound->finish) {
        bound->finish(input->call);
    }
    input->is_prepared &= !input->has_run;
    input->has_run = false;
}

static void reset(void *state) {
    Input *const input = state;
    finish(input);
    if (input->is_prepared) {
        return;
    }
    FOR_ARRAYS(array, input) {
        if (array->part.role == IN_OUT) {
            memcpy(array->elements, input->originals[array - input->maker.arrays],
                   bytes_of(&array->part));
        }
    }
    if (bound->prepare) {
        bound->prepare(input->call);
    }
    input->is_prepared = true;
}

/* Runs the bound make(), over the arrays that are filled already. */
static void make_own(Input *input) {
    Array ready[MOST_ARRAYS];
    memcpy(ready, input->maker.arrays, sizeof ready);
    input->maker.ready = ready;
    input->maker.ready_count = input->maker.array_count;
    input->call = allocate_call(bound);
    if (!make_call(&input->maker, bound, input->call)) {
        refuse("gb_assume() leaves out an input for one submission, and not for another");
    }
    input->maker.ready = NULL;
    FOR_ARRAYS(array, input) {
        const size_t bytes = bytes_of(&array->part);
        if (array->part.role == IN_OUT) {
            input->originals[array - input->maker.arrays] =
                memcpy(checked(malloc(bytes + 1)), array->elements, bytes);
        }
    }
    spoil_outputs(input);
    reset(input);
}

static void fill_arrays(Input *input, const Layout *layout) {
    static size_t no_length; /* until make_own() gives the real one */
    Maker *const maker = &input->maker;
    maker->recipe = layout->recipe;
    start_making(maker);
    FOR_EACH(array, &layout->arrays[0], layout->array_count) {
        const Part *const part = &array->part;
        maker->callbacks.alignment = array->alignment;
        (void)make_array(&maker->callbacks, part->name, (char)part->role, (char)part->kind,
                         part->element_size, part->count, array->least, array->most);
        maker->arrays[maker->array_count - 1].length = array->length ? &no_length : NULL;
    }
    input->held_bytes = layout->held_bytes;
}

static void *generate(const gb_case *of, uint64_t seed, const void *exercise) {
    Input *const input = checked(calloc(1, sizeof *input));
    input->maker = (Maker){.recipe = recipe_for_case(exercise, of, seed),
                           .allocate = allocate_aligned,
                           .refuse = refuse};
    if (bound) {
        make_own(input);
    } else {
        const Layout layout = layout_of(reference_library, input->maker.recipe);
        fill_arrays(input, &layout);
    }
    return input;
}

static void destroy(void *state) {
    Input *const input = state;
    FOR_ARRAYS(array, input) {
        free(array->elements);
        free(input->originals[array - input->maker.arrays]);
    }
    free(input->call);
    free(input);
}

/* An output that has a length starts with it. */
static size_t room_for(const Array *array) {
    return array->part.role == INPUT
               ? 0
               : padded(bytes_of(&array->part)) + (array->length ? padded(sizeof(size_t)) : 0);
}

static size_t output_size_of(const void *input) {
    size_t bytes = 0;
    FOR_ARRAYS(array, input) {
        bytes += room_for(array);
    }
    return bytes;
}

static double array_bytes(const void *input) {
    return ((const Input *)input)->maker.bytes;
}

static double working_bytes(const void *input) {
    return array_bytes(input) + ((const Input *)input)->held_bytes;
}

static void collect(void *state, void *output) {
    Input *const input = state;
    if (!input->has_run) {
        return;
    }
    finish(input);
    char *next = output;
    FOR_ARRAYS(array, input) {
        if (array->length) {
            memcpy(next, array->length, sizeof(size_t));
        }
        if (array->part.role != INPUT) {
            const Part used = used_part(array);
            memcpy(next + room_for(array) - padded(bytes_of(&array->part)), array->elements,
                   bytes_of(&used));
        }
        next += room_for(array);
    }
    spoil_outputs(input);
}

/* The usual tolerance needs more runs of the reference, so it is for the checks, which also try the
 * first inputs of the timing. Here such an output must only be a number where the other is. */
static bool elements_agree(const Part *part, const char *expected, const char *actual,
                           const gb_maker *tolerance) {
    if (memcmp(expected, actual, bytes_of(part)) == 0) {
        return true;
    }
    for (size_t index = 0; index < part->count; index++) {
        const long double wanted = element_at(part, expected, index);
        const long double found = element_at(part, actual, index);
        const bool is_close =
            part->kind == FLOATING && (isnan(tolerance->relative) || isnan(wanted)
                                           ? !isnan(wanted) == !isnan(found)
                                           : gb_close((double)wanted, (double)found,
                                                      tolerance->relative, tolerance->absolute));
        if (wanted != found && !is_close) {
            return false;
        }
    }
    return true;
}

static bool agree(const void *input, const void *expected, const void *actual) {
    const char *wanted = expected;
    const char *found = actual;
    FOR_ARRAYS(array, input) {
        Part part = array->part;
        const size_t start = room_for(array) - padded(bytes_of(&part));
        if (array->length) {
            memcpy(&part.count, found, sizeof(size_t));
        }
        if (part.role != INPUT && (part.count > array->part.count ||
                                   (array->length && memcmp(wanted, found, sizeof(size_t)) != 0) ||
                                   !elements_agree(&part, wanted + start, found + start,
                                                   &((const Input *)input)->maker.callbacks))) {
            return false;
        }
        wanted += room_for(array);
        found += room_for(array);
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
gb_study exercise_study(const Exercise *exercise, const char *library) {
    reference_library = library;
    return (gb_study){.name = exercise->name,
                      .data = exercise,
                      .generate = generate,
                      .agree = agree,
                      .reset = exercise->needs_reset ? reset : NULL,
                      .destroy = destroy,
                      .output_size_of = output_size_of,
                      .unit = "bytes",
                      .work = array_bytes,
                      .bytes = working_bytes,
                      .shapes = exercise_shapes,
                      .digest = digest,
                      .collect = collect};
}

void bind_exercise(void *library, const Pool *pool) {
    bound = checked(dlsym(library, "gridbench_exercise"));
    for (size_t index = 0; pool && index < pool->count; index++) {
        Input *const input = checked(pool->inputs[index]);
        const size_t output_bytes = output_size_of(input);
        make_own(input);
        if (output_size_of(input) != output_bytes) {
            refuse("make() asks for other outputs with one submission than with another");
        }
        pool->digests[index] = input_digest(pool->study, pool->inputs[index]);
    }
}

bool run_exercise(gb_call *call) {
    Input *const input = call->input;
    input->has_run = true;
    bound->run(input->call);
    return true;
}
