#include "bench/app/submissions/exercises/user_exercise.h"

#include "bench/app/submissions/exercises/exercise_study.h"
#include "bench/app/submissions/exercises/outline.h"
#include "bench/app/submissions/exercises/recipe_sets.h"
#include "bench/app/submissions/exercises/recipes.h"

#include <sys/param.h>

static int64_t size_at(const Outline *outline, size_t size, int64_t side) {
    return (int64_t)MAX(1, MIN(top_of(outline, size, side), outline->full[size]));
}

static gb_case case_at(const Exercise *exercise, int64_t side) {
    const Outline *const outline = outline_of(exercise);
    return (gb_case){.rows = outline->count > 0 ? size_at(outline, 0, side) : 1,
                     .columns = outline->count > 1 ? size_at(outline, 1, side) : 0,
                     .shape = exercise_shapes[0]};
}

static void *generate(const Exercise *exercise, const gb_case *of, uint64_t seed) {
    return new_recipe(recipe_for_case(exercise, of, seed));
}

static void *aligned(const void *input) {
    const RecipeInput *const original = input;
    RecipeInput *const copy = new_recipe(original->recipe);
    memcpy(copy->given, original->given, original->length);
    copy->recipe.is_tame = true;
    return copy;
}

static Transcript expect(const Exercise *exercise, const void *const *inputs, const char *path,
                         Order order) {
    (void)inputs;
    return run_function(exercise->reference, path, order);
}

static const char *refuse(const gb_case *of, const void *exercise) {
    const Outline *const outline = outline_of(exercise);
    if ((outline->count > 0 && (uint64_t)of->rows < outline->least[0]) ||
        (outline->count > 1 && (uint64_t)of->columns < outline->least[1])) {
        return "that is less than its make() allows";
    }
    return NULL;
}

static gb_study study(const Exercise *exercise, const char *library) {
    gb_study made = exercise_study(exercise, library);
    made.refuse = refuse;
    return made;
}

Exercise user_exercise(const char *path, const char *text, bool is_cpp) {
    const char *const file = basename(path);
    return (Exercise){
        .name = valid_text(arena_printf("%.*s", (int)strcspn(file + 1, ".") + 1, file)),
        .data = arena_calloc(1, sizeof(Outline)),
        .path = path,
        .text = text,
        .is_cpp = is_cpp,
        .needs_reset = true,
        .longest_timed_call = 0.8,
        .case_at = case_at,
        .bytes_at = bytes_up_to,
        .count_in = count_recipes,
        .draw = draw_recipe,
        .generate = generate,
        .load = load_recipe,
        .shrink = shrink_recipe,
        .aligned = aligned,
        .destroy = free,
        .write_request = write_recipe,
        .write_text = write_recipe_text,
        .expect = expect,
        .show = show_recipe,
        .study = study,
        .bind = bind_exercise,
        .run = run_exercise,
    };
}

void outline_exercise(Exercise *exercise) {
    find_outline(exercise);
    exercise->has_no_size = outline_of(exercise)->count == 0;
    exercise->full_case = case_at(exercise, exercise->sides[FULL]);
}
