#include "bench/app/submissions/exercises/recipe_sets.h"

#include "bench/app/submissions/exercises/outline.h"
#include "bench/app/submissions/exercises/recipes.h"

#include <sys/param.h>

/* One input in the making. It starts with random small sizes, and a random fill. */
typedef struct {
    const Outline *outline;
    TestSet set;
    uint64_t index; /* in its stage */
    uint64_t random;
    Recipe recipe;
} Draw;

/* The index is a number with one digit for each choice. */
static uint64_t next_digit(Draw *draw, uint64_t choices) {
    const uint64_t digit = draw->index % choices;
    draw->index /= choices;
    return digit;
}

static uint64_t random_below(Draw *draw, uint64_t end) {
    return gb_random(&draw->random) % MAX(end, 1);
}

static void set_size(Draw *draw, size_t size, Anchor anchor, uint64_t number) {
    draw->recipe.anchors[size] = (uint8_t)anchor;
    draw->recipe.sizes[size] = number;
}

static uint64_t span_of_size(const Draw *draw, size_t size) {
    return top_of(draw->outline, size, draw->set.side) - draw->outline->least[size];
}

/* Small values are the most likely. `share`, up to 1, is how far up its range a size may reach, by
 * the number of its digits. */
static void draw_sizes(Draw *draw, double share) {
    for (size_t size = 0; size < draw->outline->count; size++) {
        const double span = (double)span_of_size(draw, size);
        const uint64_t offset =
            random_below(draw, 1 + (uint64_t)fmin(span, 8 + pow(span + 1, share)));
        /* A dependent range is mostly far narrower, and would clamp most draws to its end. */
        const bool is_near_its_start = draw->outline->is_dependent[size] && random_below(draw, 2);
        set_size(draw, size, FROM_LEAST, is_near_its_start ? random_below(draw, 20) : offset);
    }
}

/* Each of these makes the choices of one stage, and returns false if there is no such input. */

static bool choose_smallest(Draw *draw) {
    draw->recipe.fill = next_digit(draw, PLAIN_FILLS);
    draw->recipe.seed = with_placement(draw->recipe.seed, draw->recipe.fill + draw->index);
    bool fits = true;
    for (size_t size = 0; size < draw->outline->count; size++) {
        const uint64_t offset = next_digit(draw, small_values(draw->outline));
        const uint64_t range = draw->outline->most[size] - draw->outline->least[size];
        set_size(draw, size, FROM_LEAST, offset);
        fits &= offset <= MAX(span_of_size(draw, size), MIN(range, 1));
    }
    return fits;
}

static bool choose_random(Draw *draw) {
    draw_sizes(draw, fmin(1, 1.5 * (double)draw->index / (double)draw->set.count));
    return true;
}

enum { AWKWARD_POWERS = 32, NEAR_A_POWER = 3 };

/* With several sizes the others are small, so this one can go through its whole range. */
static bool choose_awkward(Draw *draw) {
    const Outline *const outline = draw->outline;
    draw->recipe.seed = with_placement(draw->recipe.seed, next_digit(draw, PLACEMENTS));
    const size_t size = next_digit(draw, outline->count);
    const uint64_t step = next_digit(draw, NEAR_A_POWER);
    const uint64_t value = (UINT64_C(2) << draw->index) + step - 1;
    set_size(draw, size, FROM_ZERO, value);
    return value >= outline->least[size] &&
           value <= top_of(outline, size,
                           outline->count > 1 ? MAX(draw->set.side, 4097) : draw->set.side);
}

enum { THIN_KINDS = 4 };

/* One size is at its top or just below, and the others at their bottom or just above. */
static bool choose_thin(Draw *draw) {
    const Outline *const outline = draw->outline;
    const size_t size = next_digit(draw, outline->count);
    const uint64_t kind = draw->index;
    const uint64_t top = top_of(outline, size, draw->set.side);
    for (size_t other = 0; other < outline->count; other++) {
        set_size(draw, other, FROM_LEAST, kind % 2 == (outline->least[other] > 0));
    }
    set_size(draw, size, FROM_ZERO, top - MIN(top, outline->count > 1 ? kind / 2 : kind + 1));
    draw->recipe.seed = with_placement(draw->recipe.seed, AT_THE_END);
    return true;
}

static bool choose_full(Draw *draw) {
    static const Fill telling_first[PLAIN_FILLS] = {UNIFORM, HIGHEST,  EXTREMES, LOWEST,    SORTED,
                                                    EQUAL,   REVERSED, CONSTANT, FEW_VALUES};
    for (size_t size = 0; size < draw->outline->count; size++) {
        set_size(draw, size, FROM_ZERO,
                 MIN(top_of(draw->outline, size, draw->set.side), draw->outline->full[size]));
    }
    draw->recipe.fill = telling_first[draw->index % PLAIN_FILLS];
    draw->recipe.seed = with_placement(draw->recipe.seed, draw->index);
    draw->recipe.seeks = draw->index == 0;
    return true;
}

enum { RELATIONS = 5, VALUES_IN_A_ROW = 300, RELATED_VALUES = 400 };

static bool choose_related(Draw *draw) {
    static const struct {
        Anchor anchor;
        uint64_t number;
    } relations[RELATIONS] = {{EQUAL_TO_EARLIER, 0},
                              {FROM_LEAST, 0},
                              {FROM_LEAST, 1},
                              {DOWN_FROM_MOST, 0},
                              {DOWN_FROM_MOST, 1}};
    const uint64_t relation = next_digit(draw, RELATIONS);
    const size_t size = 1 + next_digit(draw, draw->outline->count - 1);
    const size_t other = random_below(draw, size);
    const uint64_t span = span_of_size(draw, other);
    const uint64_t offset =
        draw->index < VALUES_IN_A_ROW ? draw->index : random_below(draw, span + 1);
    set_size(draw, other, FROM_LEAST, offset);
    set_size(draw, size, relations[relation].anchor, relation ? relations[relation].number : other);
    return offset <= span && (relation == 0 || draw->outline->is_dependent[size]);
}

/* A run of ordinary elements, and the one that differs. The first two are the starkest. */
static const struct {
    Fill fill;
    Oddity oddity;
} contrasts[] = {{LOWEST, ODD_HIGHEST},  {HIGHEST, ODD_LOWEST},   {CONSTANT, ODD_ABOVE},
                 {CONSTANT, ODD_RANDOM}, {SORTED, ODD_LOWEST},    {SORTED, ODD_HIGHEST},
                 {EQUAL, ODD_BELOW},     {MIDDLING, ODD_HIGHEST}, {MIDDLING, ODD_LOWEST}};

static void set_contrast(Draw *draw, uint64_t contrast, int64_t index) {
    draw->recipe.fill = contrasts[contrast].fill;
    draw->recipe.oddity = contrasts[contrast].oddity;
    draw->recipe.odd_arrays = UINT64_C(1) << random_below(draw, draw->outline->filled_arrays);
    draw->recipe.odd_index = index;
}

enum {
    CONTRASTS = COUNT_OF(contrasts),
    LONGEST_IN_FULL = 70,
    LONGEST_ODD = 130,
    RANDOM_ODD = 8000,
    ODD_EDGES = 4000
};

/* With one size, every length has every place. Beyond 70, a place gets three contrasts, not all. */
static bool choose_odd_element(Draw *draw) {
    const uint64_t contrast = next_digit(draw, CONTRASTS);
    if (draw->outline->count != 1) {
        draw_sizes(draw, 1);
        set_contrast(draw, contrast, (int64_t)random_below(draw, UINT32_MAX));
        return true;
    }
    uint64_t offset = 1;
    for (; draw->index >= offset; offset++) {
        draw->index -= offset;
    }
    const uint64_t length = draw->outline->least[0] + offset;
    set_size(draw, 0, FROM_LEAST, offset);
    /* An array may be some times as long as the size. */
    set_contrast(draw, contrast,
                 (int64_t)(length * random_below(draw, 16) + draw->index +
                           (offset % 2 ? length - offset : 0)));
    return offset <= draw->outline->most[0] - draw->outline->least[0] &&
           (offset <= LONGEST_IN_FULL || contrast < 2 ||
            contrast == 2 + draw->index % (CONTRASTS - 2));
}

/* Fast code works in blocks of a power of two, and then on what is left over. */
static bool choose_odd_edge(Draw *draw) {
    draw_sizes(draw, 0.5 + (double)random_below(draw, 51) / 100);
    const uint64_t length =
        draw->outline->count == 1 ? draw->outline->least[0] + draw->recipe.sizes[0] : 1 << 12;
    const uint64_t block = UINT64_C(4)
                           << random_below(draw, (uint64_t)log2((double)length + 4) - 1);
    const uint64_t edges[] = {block, length / block * block,
                              random_below(draw, length / block + 1) * block, 0};
    const uint64_t edge = edges[random_below(draw, COUNT_OF(edges))];
    const int64_t step =
        edge ? (int64_t)random_below(draw, 3) - 1 : -(int64_t)random_below(draw, block);
    set_contrast(draw, next_digit(draw, 2) ? next_digit(draw, 2) : next_digit(draw, CONTRASTS),
                 (int64_t)edge + step);
    return true;
}

enum { BACKGROUNDS = 4, SCALES = 3, USES_OF_A_CONSTANT = SCALES * (BACKGROUNDS + 3) };

static bool choose_near_constant(Draw *draw) {
    static const Fill backgrounds[BACKGROUNDS] = {LOWEST, HIGHEST, UNIFORM, SORTED};
    Recipe *const recipe = &draw->recipe;
    const uint64_t scale = next_digit(draw, SCALES);
    const uint64_t use = next_digit(draw, BACKGROUNDS + 3);
    recipe->special_step = (int32_t)next_digit(draw, 3) - 1;
    recipe->special = draw->set.constants->values[draw->index];
    for (size_t size = 0; size < draw->outline->count; size++) {
        const uint64_t reach = scale == 0   ? 2
                               : scale == 1 ? small_values(draw->outline)
                                            : 1000 / draw->outline->count / draw->outline->count;
        set_size(draw, size, FROM_LEAST,
                 MIN(span_of_size(draw, size), reach / 2 + random_below(draw, reach / 2 + 1)));
    }
    if (use < BACKGROUNDS) {
        recipe->fill = backgrounds[use];
        recipe->oddity = ODD_SPECIAL;
        recipe->odd_arrays = scale == 1
                                 ? UINT64_MAX
                                 : UINT64_C(1) << random_below(draw, draw->outline->filled_arrays);
        recipe->odd_index = (int64_t)random_below(draw, UINT32_MAX);
    } else if (use < BACKGROUNDS + 2) {
        recipe->fill = use == BACKGROUNDS ? ALL_SPECIAL : SOME_SPECIAL;
    } else { /* as a size */
        const long double value = recipe->special + recipe->special_step;
        const size_t size = scale % MAX(draw->outline->count, 1);
        if (!(value > 0 && value <= (long double)top_of(draw->outline, size, draw->set.side))) {
            return false;
        }
        draw_sizes(draw, 0.4);
        set_size(draw, size, FROM_ZERO, (uint64_t)value);
    }
    return true;
}

int64_t count_recipes(const Exercise *exercise, TestSet set) {
    const Outline *const outline = outline_of(exercise);
    const int64_t sizes = (int64_t)outline->count;
    switch (set.stage) {
    case SMALLEST_INPUTS:
        return PLAIN_FILLS * (int64_t)pow((double)small_values(outline), (double)sizes);
    case AWKWARD_SIZES:
        return AWKWARD_POWERS * NEAR_A_POWER * PLACEMENTS * sizes;
    case THIN_INPUTS:
        return THIN_KINDS * sizes;
    case FULL_INPUTS:
        return PLAIN_FILLS;
    case RELATED_SIZES:
        return RELATIONS * RELATED_VALUES * MAX(sizes - 1, 0);
    case ODD_ELEMENTS:
        return sizes == 1 ? CONTRASTS * LONGEST_ODD * (LONGEST_ODD + 1) / 2 : RANDOM_ODD;
    case ODD_AT_EDGES:
        return ODD_EDGES;
    case NEAR_CONSTANTS:
        return USES_OF_A_CONSTANT * 3 * (int64_t)set.constants->count;
    default:
        return 0;
    }
}

void *draw_recipe(const Exercise *exercise, TestSet set, int64_t index) {
    static bool (*const choose[])(Draw * draw) = {[SMALLEST_INPUTS] = choose_smallest,
                                                  [RANDOM_INPUTS] = choose_random,
                                                  [AWKWARD_SIZES] = choose_awkward,
                                                  [THIN_INPUTS] = choose_thin,
                                                  [FULL_INPUTS] = choose_full,
                                                  [RELATED_SIZES] = choose_related,
                                                  [ODD_ELEMENTS] = choose_odd_element,
                                                  [ODD_AT_EDGES] = choose_odd_edge,
                                                  [NEAR_CONSTANTS] = choose_near_constant};
    uint64_t random = gb_random(&set.seed) + ((uint64_t)set.stage << 56) +
                      ((uint64_t)set.side << 32) + (uint64_t)index;
    Draw draw = {.outline = outline_of(exercise),
                 .set = set,
                 .index = (uint64_t)index,
                 .recipe.seed = gb_random(&random)};
    draw.random = gb_random(&random);
    draw.recipe.fill = random_below(&draw, 2) ? UNIFORM : random_below(&draw, PLAIN_FILLS);
    draw_sizes(&draw, 0.4);
    return choose[set.stage](&draw) ? new_recipe(draw.recipe) : NULL;
}
