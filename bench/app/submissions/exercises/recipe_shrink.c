/* Greedy: lower each size by a power of two, cutting that much out of the arrays, and then simplify
 * blocks of elements. It starts over for as long as anything helps. The maker moves whatever is out
 * of range back into it, so every candidate is a valid input. */
#include "bench/app/submissions/exercises/recipes.h"
#include "bench/harness/base/clock.h"

typedef struct {
    const Exercise *exercise;
    ShrinkGoal goal;
    RecipeInput *smallest; /* which gives all its arrays */
    Part arrays[MOST_ARRAYS];
    uint64_t leasts[MOST_SIZES];
    size_t size_count;
    bool progressed;
} Shrinker;

static bool has_time(const Shrinker *shrinker) {
    return wall_seconds() < shrinker->goal.deadline;
}

/* Makes the input the smallest, in the form that make() really gives it. False if nothing changed.
 */
static bool adopt(Shrinker *shrinker, const RecipeInput *input) {
    const size_t mark = arena_mark();
    const Outputs description = describe_recipe(shrinker->exercise, input);
    Recipe recipe = {.seed = input->recipe.seed, .is_tame = input->recipe.is_tame};
    shrinker->size_count = 0;
    if (!description.parts) { /* make() fails on it */
        recipe = input->recipe;
        recipe.given_count = 0;
    }
    FOR_PARTS(part, description) {
        if (part->role == SIZE) {
            recipe.oversized |=
                (uint64_t)(size_field(part, SIZE_VALUE) > size_field(part, SIZE_MOST))
                << shrinker->size_count;
            shrinker->leasts[shrinker->size_count] = size_field(part, SIZE_LEAST);
            recipe.sizes[shrinker->size_count++] = size_field(part, SIZE_VALUE);
        } else if (part->role == AS_FILLED) {
            shrinker->arrays[recipe.given_count] = *part;
            recipe.given_bytes[recipe.given_count++] = bytes_of(part);
        }
    }
    RecipeInput *const exact = new_recipe(recipe), *const before = shrinker->smallest;
    char *next = exact->given;
    FOR_PARTS(part, description) {
        if (part->role == AS_FILLED) {
            next = mempcpy(next, elements_of(part), bytes_of(part));
        }
    }
    const bool changed = !before || before->length != exact->length ||
                         memcmp(before->recipe.sizes, recipe.sizes, sizeof recipe.sizes) != 0 ||
                         memcmp(before->given, exact->given, exact->length) != 0;
    free(before);
    shrinker->smallest = exact;
    arena_rewind(mark);
    return changed;
}

/* Takes over the candidate. */
static bool adopt_if_failing(Shrinker *shrinker, RecipeInput *candidate) {
    const bool adopted =
        shrinker->goal.still_fails(candidate, shrinker->goal.state) && adopt(shrinker, candidate);
    free(candidate);
    shrinker->progressed |= adopted;
    return adopted;
}

/* Takes `count` off a size. An array whose length is a multiple of that size loses the matching
 * stretch from `first` on; any other is cut at its end by the maker. */
static bool try_cut(Shrinker *shrinker, size_t size, uint64_t first, uint64_t count) {
    const RecipeInput *const from = shrinker->smallest;
    const uint64_t value = from->recipe.sizes[size];
    RecipeInput *const candidate = new_recipe(from->recipe);
    candidate->recipe.sizes[size] -= count;
    const char *source = from->given;
    char *target = candidate->given;
    for (size_t array = 0; array < from->recipe.given_count; array++) {
        const size_t bytes = from->recipe.given_bytes[array];
        const size_t unit =
            shrinker->arrays[array].count % value == 0 && first + count < value ? bytes / value : 0;
        memcpy(mempcpy(target, source, first * unit), source + (first + count) * unit,
               bytes - (first + count) * unit);
        source += bytes;
        target += bytes;
    }
    return adopt_if_failing(shrinker, candidate);
}

static void lower_size(Shrinker *shrinker, size_t size) {
    enum { PLACES = 6 };
    for (uint64_t count = UINT64_C(1) << 40; count > 0 && size < shrinker->size_count; count /= 2) {
        for (uint64_t place = 0;
             place < PLACES && has_time(shrinker) && size < shrinker->size_count;) {
            const uint64_t value = shrinker->smallest->recipe.sizes[size];
            if (value < shrinker->leasts[size] + count || (place > 0 && place * count >= value)) {
                break;
            }
            /* First the end, and then stretches from the start. */
            place += !try_cut(shrinker, size, place ? (place - 1) * count : value - count, count);
        }
    }
}

typedef enum { TO_ZERO, TO_WHOLE, HALVE, SIMPLIFICATIONS } Simplification;

static bool try_simpler(Shrinker *shrinker, size_t array, size_t first, size_t count,
                        Simplification how) {
    const RecipeInput *const from = shrinker->smallest;
    const Part *const part = &shrinker->arrays[array];
    RecipeInput *const candidate = new_recipe(from->recipe);
    char *elements = memcpy(candidate->given, from->given, from->length);
    for (size_t earlier = 0; earlier < array; earlier++) {
        elements += from->recipe.given_bytes[earlier];
    }
    for (size_t index = first; index < first + count && index < part->count; index++) {
        long double aligned[1] = {0};
        memcpy(aligned, elements + index * part->element_size, part->element_size);
        const long double value = element_at(part, aligned, 0);
        set_element(part, aligned, 0,
                    how == TO_ZERO ? 0 : truncl(how == HALVE ? value / 2 : value) + 0);
        memcpy(elements + index * part->element_size, aligned, part->element_size);
    }
    if (memcmp(candidate->given, from->given, from->length) == 0) {
        free(candidate);
        return false;
    }
    return adopt_if_failing(shrinker, candidate);
}

static void simplify_array(Shrinker *shrinker, size_t array) {
    const Part *const part = &shrinker->arrays[array];
    for (size_t count = part->count; count > 0; count /= 2) {
        for (size_t first = 0; first < part->count && has_time(shrinker); first += count) {
            for (Simplification how = 0; how < SIMPLIFICATIONS; how++) {
                while (has_time(shrinker) && array < shrinker->smallest->recipe.given_count &&
                       try_simpler(shrinker, array, first, count, how)) {
                }
            }
        }
    }
}

void *shrink_recipe(const Exercise *exercise, const void *input, ShrinkGoal goal) {
    Shrinker shrinker = {exercise, goal, .progressed = true};
    (void)adopt(&shrinker, input);
    while (shrinker.progressed && has_time(&shrinker)) {
        shrinker.progressed = false;
        for (size_t size = 0; size < shrinker.size_count; size++) {
            lower_size(&shrinker, size);
        }
        for (size_t array = 0; array < shrinker.smallest->recipe.given_count; array++) {
            simplify_array(&shrinker, array);
        }
    }
    return shrinker.smallest;
}
