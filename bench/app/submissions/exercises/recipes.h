/* The inputs of a user's exercise. Each is a recipe, from which the exercise's make() arrives at
 * the arrays, in the reference's process. gridbench's own process never runs make() for a check. */
#pragma once

#include "bench/app/submissions/exercises/exercise.h"

/* Release with free(). */
typedef struct {
    Recipe recipe;
    size_t length;
    char given[];
} RecipeInput;

RecipeInput *new_recipe(Recipe recipe); /* with room for the arrays that it gives, zeroed */
void write_recipe(const void *input, FILE *stream);

/* The sizes and arrays that make() arrives at, as parts. None if make() fails. */
Outputs describe_recipe(const Exercise *exercise, const RecipeInput *input);

/* Only the sizes of each, as far as make() gets. */
Transcript describe_recipes(const Exercise *exercise, const Recipe *recipes, size_t count);

/* A size's value, least and most. */
enum { SIZE_VALUE, SIZE_LEAST, SIZE_MOST };
static inline uint64_t size_field(const Part *size, size_t field) {
    return ((const uint64_t *)elements_of(size))[field];
}

/* As the Exercise's callbacks of these names. */
void *shrink_recipe(const Exercise *exercise, const void *input, ShrinkGoal goal);
void show_recipe(const Exercise *exercise, const void *input, size_t element);
void write_recipe_text(const Exercise *exercise, const void *input, FILE *stream);
void *load_recipe(const Exercise *exercise, const char *path);
