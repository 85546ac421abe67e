#include "bench/app/submissions/exercises/outline.h"

#include "bench/app/submissions/exercises/recipes.h"

#include <sys/param.h>

uint64_t small_values(const Outline *outline) {
    static const uint64_t by_count[MOST_SIZES + 1] = {1, 130, 18, 7, 4, 3, 2, 2, 2};
    return by_count[outline->count];
}

double bytes_up_to(const Exercise *exercise, int64_t side) {
    size_t power = 0;
    while (power + 1 < SIDE_POWERS && INT64_C(1) << power < side) {
        power++;
    }
    return outline_of(exercise)->bytes[power];
}

static Recipe with_sizes(Anchor anchor, uint64_t number, uint64_t seed) {
    Recipe recipe = {.seed = seed};
    for (size_t size = 0; size < MOST_SIZES; size++) {
        recipe.anchors[size] = (uint8_t)anchor;
        recipe.sizes[size] = number;
    }
    return recipe;
}

/* Widens the ranges to hold those of each answer. */
static Transcript ask_for_outlines(Exercise *exercise, const Recipe *recipes, size_t count) {
    Outline *const outline = (Outline *)exercise->data;
    const Transcript run = describe_recipes(exercise, recipes, count);
    FOR_EACH(answer, run.answers, run.count) {
        size_t size = 0;
        FOR_PARTS(part, *answer) {
            const uint64_t least = size_field(part, SIZE_LEAST);
            const uint64_t most = size_field(part, SIZE_MOST);
            const bool is_new = size == outline->count;
            outline->is_dependent[size] |=
                !is_new && (least != outline->least[size] || most != outline->most[size]);
            outline->least[size] = is_new ? least : MIN(least, outline->least[size]);
            outline->most[size] = is_new ? most : MAX(most, outline->most[size]);
            outline->count += is_new;
            size++;
        }
        outline->filled_arrays = MAX(outline->filled_arrays, answer->header.filled_count);
        exercise->needs_reset |= answer->header.needs_reset != 0;
        if (answer->header.kind == ANSWERED && answer->header.output_count == 0 &&
            answer == run.answers && count == 1) {
            die(STATUS_BAD_USAGE, "%s has no GB_OUTPUT or GB_IN_OUT, so there is nothing to check",
                exercise->path);
        }
    }
    return run;
}

static const Outputs *first_kept(const Transcript *run) {
    FOR_EACH(answer, run->answers, run->count) {
        if (answer->header.kind == ANSWERED) {
            return answer;
        }
    }
    return NULL;
}

/* gb_assume() may rule out the very largest sizes. False if make() fails. */
static bool find_full_sizes(Exercise *exercise) {
    enum { STEPS_DOWN = 64 };
    Recipe recipes[STEPS_DOWN];
    for (uint64_t step = 0; step < STEPS_DOWN; step++) {
        recipes[step] = with_sizes(DOWN_FROM_MOST, step, step);
    }
    recipes[0].seeks = true;
    const Transcript largest = ask_for_outlines(exercise, recipes, 1);
    if (largest.count == 0) {
        return false;
    }
    const Transcript smaller =
        first_kept(&largest) ? largest : ask_for_outlines(exercise, recipes + 1, STEPS_DOWN - 1);
    const Outputs *const full = first_kept(&smaller) ? first_kept(&smaller) : largest.answers;
    Outline *const outline = (Outline *)exercise->data;
    memset(outline->full, 0xFF, sizeof outline->full);
    for (size_t size = 0; size < full->header.part_count; size++) {
        outline->full[size] = size_field(full->parts[size], SIZE_VALUE);
    }
    return true;
}

static void weigh_sides(Exercise *exercise, int64_t full_side) {
    Recipe recipes[SIDE_POWERS];
    size_t count = 0;
    do {
        recipes[count] = with_sizes(FROM_ZERO, UINT64_C(1) << count, 0);
    } while (INT64_C(1) << count++ < full_side);
    const Transcript run = ask_for_outlines(exercise, recipes, count);
    double *const bytes = ((Outline *)exercise->data)->bytes;
    for (size_t power = 0; power < SIDE_POWERS; power++) {
        bytes[power] = fmax(power ? bytes[power - 1] : 0,
                            power < run.count ? run.answers[power].header.array_bytes : 0);
    }
}

static void require_enough_inputs(Exercise *exercise) {
    enum { TRIED = 400, FEWEST_KEPT = 4 };
    const size_t count =
        (size_t)fmax(1, fmin(TRIED, 3e7 / bytes_up_to(exercise, exercise->sides[SMALL])));
    Recipe *const recipes = arena_calloc(count, sizeof *recipes);
    uint64_t random = 0;
    FOR_EACH(recipe, recipes, count) {
        *recipe = with_sizes(FROM_LEAST, 0, gb_random(&random));
        FOR_EACH(size, &recipe->sizes[0], MOST_SIZES) {
            *size = gb_random(&random) % small_values(outline_of(exercise));
        }
    }
    const Transcript run = ask_for_outlines(exercise, recipes, count);
    size_t kept = 0;
    FOR_EACH(answer, run.answers, run.count) {
        kept += answer->header.kind == ANSWERED;
    }
    if (run.count == TRIED && kept < FEWEST_KEPT) {
        die(STATUS_BAD_USAGE,
            "the exercise is at fault, and no submission: gb_assume() leaves out %zu of %d small "
            "inputs. "
            "Let make() rewrite an input to fit, in place of leaving it out",
            TRIED - kept, TRIED);
    }
}

static void choose_sides(Exercise *exercise, int64_t full_side) {
    static const double most_bytes[] = {[BRIEF] = 4e4, [MODERATE] = 6e5, [LARGE] = 1e7};
    int64_t side = exercise->sides[SMALL] =
        MIN((int64_t)small_values(outline_of(exercise)), full_side);
    for (Tier tier = BRIEF; tier <= LARGE; tier++) {
        for (int64_t next = 1; side < full_side && bytes_up_to(exercise, next) <= most_bytes[tier];
             next *= 2) {
            side = MAX(side, MIN(next + 1, full_side));
        }
        exercise->sides[tier] = side;
    }
    exercise->sides[FULL] = full_side;
}

void find_outline(Exercise *exercise) {
    Outline *const outline = (Outline *)exercise->data;
    const size_t mark = arena_mark();
    exercise->needs_reset = false;
    if (!find_full_sizes(exercise)) { /* which the reference's check then shows */
        *outline = (Outline){.count = MOST_SIZES};
        memset(outline->most, 0xFF, sizeof outline->most);
        memset(outline->full, 0xFF, sizeof outline->full);
        choose_sides(exercise, INT32_MAX);
        arena_rewind(mark);
        return;
    }
    int64_t full_side = 1;
    for (size_t size = 0; size < outline->count; size++) {
        full_side = MAX(full_side, (int64_t)MIN(outline->most[size], INT64_MAX / 8));
    }
    weigh_sides(exercise, full_side);
    choose_sides(exercise, full_side);
    require_enough_inputs(exercise);
    arena_rewind(mark);
}
