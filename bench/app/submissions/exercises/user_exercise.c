#include "bench/app/submissions/exercises/user_exercise.h"

#include "bench/app/submissions/exercises/exercise_study.h"
#include "bench/app/submissions/exercises/recipes.h"

#include <sys/param.h>

/* The ranges when all sizes are at their largest. A range may depend on an earlier size. */
typedef struct {
    size_t count;
    uint64_t least[MOST_SIZES], most[MOST_SIZES];
} Sizes;

enum { AWKWARD_POWERS = 32, NEAR_A_POWER = 3, THIN_KINDS = 4 };

static uint64_t top_of(const Sizes *sizes, size_t size, int64_t side) {
    return MAX(sizes->least[size], MIN(sizes->most[size], (uint64_t)side));
}

/* How many of each size's smallest values are tried in every combination. */
static uint64_t small_values(const Sizes *sizes) {
    static const uint64_t by_count[MOST_SIZES + 1] = {1, 130, 18, 7, 4, 3, 2, 2, 2};
    return by_count[sizes->count];
}

static gb_case case_at(const Exercise *exercise, int64_t side) {
    const Sizes *const sizes = exercise->data;
    return (gb_case){sizes->count > 0 ? (int64_t)MAX(1, top_of(sizes, 0, side)) : 1,
                     sizes->count > 1 ? (int64_t)MAX(1, top_of(sizes, 1, side)) : 0,
                     .shape = exercise_shapes[0]};
}

static int64_t count_in(const Exercise *exercise, Stage stage) {
    const Sizes *const sizes = exercise->data;
    switch (stage) {
    case SMALLEST_INPUTS:
        return FILLS * (int64_t)pow((double)small_values(sizes), (double)sizes->count);
    case AWKWARD_SIZES:
        return AWKWARD_POWERS * NEAR_A_POWER * (int64_t)sizes->count;
    case THIN_INPUTS:
        return THIN_KINDS * (int64_t)sizes->count;
    default:
        return stage == FULL_INPUTS ? FILLS : 0;
    }
}

/* Small values are the most likely. `share`, up to 1, is how far up the range it may reach, by the
 * number of its digits. */
static uint64_t draw_size(uint64_t least, uint64_t top, double share, uint64_t *random) {
    const double span = (double)(top - least);
    return least + gb_random(random) % (1 + (uint64_t)fmin(span, 8 + pow(span + 1, share)));
}

/* Each of these sets the sizes of one input, and returns false if there is no such input. */

static bool choose_smallest(const Sizes *sizes, TestSet set, uint64_t index, Recipe *recipe) {
    bool fits = true;
    recipe->fill = index % FILLS;
    index /= FILLS;
    for (size_t size = 0; size < sizes->count; size++, index /= small_values(sizes)) {
        recipe->sizes[size] = sizes->least[size] + index % small_values(sizes);
        fits &= recipe->sizes[size] <=
                MAX(top_of(sizes, size, set.side), MIN(sizes->most[size], sizes->least[size] + 1));
    }
    return fits;
}

static bool choose_awkward(const Sizes *sizes, TestSet set, uint64_t index, Recipe *recipe) {
    const size_t size = index % sizes->count;
    index /= sizes->count;
    recipe->sizes[size] = (UINT64_C(2) << index / NEAR_A_POWER) + index % NEAR_A_POWER - 1;
    return recipe->sizes[size] >= sizes->least[size] &&
           recipe->sizes[size] <= top_of(sizes, size, set.side);
}

/* One size is at its top or just below, and the others at their bottom or just above. */
static bool choose_thin(const Sizes *sizes, TestSet set, uint64_t index, Recipe *recipe) {
    const size_t size = index % sizes->count;
    const uint64_t kind = index / sizes->count, top = top_of(sizes, size, set.side);
    for (size_t other = 0; other < sizes->count; other++) {
        recipe->sizes[other] = sizes->least[other] + (kind % 2 == (sizes->least[other] > 0));
    }
    recipe->sizes[size] = top - MIN(top, sizes->count > 1 ? kind / 2 : kind + 1);
    return true;
}

static void *draw(const Exercise *exercise, TestSet set, int64_t index) {
    static const Fill telling_first[FILLS] = {UNIFORM, HIGHEST,  EXTREMES, LOWEST,
                                              SORTED,  REVERSED, CONSTANT, FEW_VALUES};
    const Sizes *const sizes = exercise->data;
    uint64_t random = gb_random(&set.seed) + ((uint64_t)set.stage << 56) + (uint64_t)index;
    Recipe recipe = {.seed = gb_random(&random)};
    random = gb_random(&random);
    recipe.fill = gb_random(&random) % 2 ? UNIFORM : gb_random(&random) % FILLS;
    const double share =
        set.stage == RANDOM_INPUTS ? fmin(1, 1.5 * (double)index / (double)set.count) : 0.4;
    for (size_t size = 0; size < sizes->count; size++) {
        const uint64_t top = top_of(sizes, size, set.side);
        recipe.sizes[size] =
            set.stage == FULL_INPUTS ? top : draw_size(sizes->least[size], top, share, &random);
    }
    bool (*const choose)(const Sizes *, TestSet, uint64_t, Recipe *) =
        set.stage == SMALLEST_INPUTS ? choose_smallest
        : sizes->count == 0          ? NULL
        : set.stage == AWKWARD_SIZES ? choose_awkward
        : set.stage == THIN_INPUTS   ? choose_thin
                                     : NULL;
    if (set.stage == FULL_INPUTS) {
        recipe.fill = telling_first[index % FILLS];
    }
    return !choose || choose(sizes, set, (uint64_t)index, &recipe) ? new_recipe(recipe) : NULL;
}

static void *generate(const Exercise *exercise, const gb_case *of, uint64_t seed) {
    return new_recipe(recipe_for_case(exercise, of, seed));
}

static const char *refuse(const gb_case *of, const void *exercise) {
    const Sizes *const sizes = ((const Exercise *)exercise)->data;
    if ((sizes->count > 0 && (uint64_t)of->rows < sizes->least[0]) ||
        (sizes->count > 1 && (uint64_t)of->columns < sizes->least[1])) {
        return "that is less than its make() allows";
    }
    return NULL;
}

static gb_study study(const Exercise *exercise, const char *library) {
    gb_study made = exercise_study(exercise, library);
    made.refuse = refuse;

    return made;
}

Exercise user_exercise(SourceFile source) {
    const char *const file = basename(source.path);
    return (Exercise){
        .name = valid_text(arena_printf("%.*s", (int)strcspn(file + 1, ".") + 1, file)),
        .data = arena_calloc(1, sizeof(Sizes)),
        .path = source.path,
        .text = source.text,
        .is_cpp = source.language == CPP_LANGUAGE,
        .longest_timed_call = 0.8,
        .case_at = case_at,
        .count_in = count_in,
        .draw = draw,
        .generate = generate,
        .load = load_recipe,
        .shrink = shrink_recipe,
        .destroy = free,
        .write_request = write_recipe,
        .write_text = write_recipe_text,
        .show = show_recipe,
        .study = study,
        .bind = bind_exercise,
        .run = run_exercise,
    };
}

void set_reference(Exercise *exercise, const Launch *plain, const Launch *sanitized) {
    exercise->reference = plain;
    exercise->sanitized_reference = sanitized;
    Sizes *const sizes = (Sizes *)exercise->data;
    const size_t mark = arena_mark();
    Recipe largest = {0};
    memset(largest.sizes, 0xFF, sizeof largest.sizes);
    const Outputs full = describe_recipe(exercise, arena_adopt(new_recipe(largest), free));
    bool has_output = !full.parts; /* a make() that crashes is for the reference's check to show */
    exercise->full_side = full.parts ? 1 : INT32_MAX;
    FOR_PARTS(part, full) {
        has_output |= part->role == OUTPUT || part->role == IN_OUT;
        exercise->full_bytes += part->role == AS_FILLED ? 0 : (double)bytes_of(part);
        if (part->role == SIZE) {
            sizes->least[sizes->count] = size_field(part, SIZE_LEAST);
            sizes->most[sizes->count++] = size_field(part, SIZE_MOST);
            exercise->full_side =
                MAX(exercise->full_side, (int64_t)MIN(size_field(part, SIZE_MOST), INT64_MAX / 8));
        }
    }
    if (!full.parts) {
        sizes->count = MOST_SIZES;
        memset(sizes->most, 0xFF, sizeof sizes->most);
    }
    arena_rewind(mark);
    if (!has_output) {
        die(STATUS_BAD_USAGE, "%s has no GB_OUTPUT or GB_IN_OUT, so there is nothing to check",
            exercise->path);
    }
    exercise->small_side = (int64_t)small_values(sizes);
    exercise->full_case = case_at(exercise, exercise->full_side);
}
