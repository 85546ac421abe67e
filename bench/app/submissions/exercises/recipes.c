/* A recipe on the screen and in a file. A file has a line for each size and each array that is
 * filled: the word "size" or "array", its name and a colon, and then its numbers. */
#include "bench/app/submissions/exercises/recipes.h"

#include "bench/harness/base/files.h"

#include <errno.h>

RecipeInput *new_recipe(Recipe recipe) {
    size_t length = 0;
    FOR_EACH(bytes, &recipe.given_bytes[0], recipe.given_count) {
        length += *bytes;
    }
    RecipeInput *const input = checked(calloc(1, sizeof *input + length));
    input->recipe = recipe;
    input->length = length;
    return input;
}

void write_recipe(const void *input, FILE *stream) {
    const RecipeInput *const request = input;
    fwrite(&request->recipe, sizeof request->recipe, 1, stream);
    fwrite(request->given, 1, request->length, stream);
}

Outputs describe_recipe(const Exercise *exercise, const RecipeInput *input) {
    const char *const path = scratch_path("description");
    FILE *const stream = start_input(path);
    write_recipe(input, stream);
    finish_input(stream, path);
    Launch describer = *exercise->reference;
    describer.most_memory = 0;
    describer.timeout = 60;
    const Transcript run = run_on_file(&describer, path, "describe", 0);
    return run.count ? run.answers[0] : (Outputs){0};
}

static void write_elements(FILE *stream, const Part *part, size_t count) {
    for (size_t index = 0; index < count; index++) {
        const size_t mark = arena_mark();
        fprintf(stream, " %s", element_text(part, index));
        arena_rewind(mark);
    }
}

void show_recipe(const Exercise *exercise, const void *input) {
    enum { MOST_SHOWN = 64 };
    const Outputs description = describe_recipe(exercise, input);
    puts(description.parts ? "input:"
                           : "input: none, since the exercise's make() does not finish it");
    FOR_PARTS(part, description) {
        if (part->role == SIZE) {
            printf("  %s = %s\n", part->name, element_text(part, SIZE_VALUE));
        } else if (part->role == INPUT || part->role == IN_OUT) {
            printf("  %s[%llu] = {", part->name, (unsigned long long)part->count);
            write_elements(stdout, part, part->count < MOST_SHOWN ? part->count : MOST_SHOWN);
            puts(part->count > MOST_SHOWN ? " ... }" : " }");
        }
    }
}

void write_recipe_text(const Exercise *exercise, const void *input, FILE *stream) {
    const Recipe *const recipe = &((const RecipeInput *)input)->recipe;
    const Outputs description = describe_recipe(exercise, input);
    fprintf(stream, "# gridbench input\nseed : %llu\n", (unsigned long long)recipe->seed);
    FOR_PARTS(part, description) {
        if (part->role == SIZE || part->role == AS_FILLED) {
            fprintf(stream, "%s %s:", part->role == SIZE ? "size" : "array",
                    escaped(part->name, "\n\r", "?"));
            write_elements(stream, part, part->role == SIZE ? 1 : part->count);
            fputc('\n', stream);
        }
    }
}

/* What follows the colon in each line of this kind. */
static Names lines_of(const char *text, const char *kind) {
    Names lines = {0};
    char *rest = arena_printf("%s", text + byte_order_mark_length(text));
    for (const char *line; (line = strsep(&rest, "\n"));) {
        if (starts_with(line, kind) && strchr(line, ':')) {
            names_add(&lines, strrchr(line, ':') + 1);
        }
    }
    return lines;
}

static void read_array(const char *path, const char *line, const Part *part, char *bytes) {
    void *const elements = arena_calloc(part->count, part->element_size);
    size_t count = 0;
    for (char *end = NULL; *(line += strspn(line, " \t\r,")); line = end) {
        const long double value = strtold(line, &end);
        if (end == line || !isfinite(value) ||
            (part->kind != FLOATING && fabsl(value) > (long double)UINT64_MAX)) {
            die(STATUS_BAD_USAGE, "%s: '%s' holds '%.20s', which is no number of its type", path,
                part->name, line);
        }
        if (count++ < part->count) {
            set_element(part, elements, count - 1, value);
        }
    }
    if (count != part->count) {
        die(STATUS_BAD_USAGE, "%s: '%s' needs %llu numbers at these sizes, and has %zu", path,
            part->name, (unsigned long long)part->count, count);
    }
    memcpy(bytes, elements, bytes_of(part));
}

/* The sizes alone tell make() the arrays' types and lengths. */
void *load_recipe(const Exercise *exercise, const char *path) {
    const char *const text = read_text(path);
    if (!text) {
        die(STATUS_BAD_USAGE, "%s: %s", path, strerror(errno));
    }
    const Names seeds = lines_of(text, "seed "), sizes = lines_of(text, "size "),
                arrays = lines_of(text, "array ");
    Recipe recipe = {.oversized = UINT64_MAX,
                     .seed = seeds.count ? strtoull(seeds.items[0], NULL, 10) : 0};
    for (size_t index = 0; index < sizes.count && index < MOST_SIZES; index++) {
        recipe.sizes[index] = strtoull(sizes.items[index], NULL, 10);
    }
    const Outputs description = describe_recipe(exercise, arena_adopt(new_recipe(recipe), free));
    size_t size_count = 0;
    FOR_PARTS(part, description) {
        size_count += part->role == SIZE;
        if (part->role == AS_FILLED) {
            recipe.given_bytes[recipe.given_count++] = bytes_of(part);
        }
    }
    if (size_count != sizes.count || recipe.given_count != arrays.count) {
        die(STATUS_BAD_USAGE,
            "%s: an input of %s has %zu 'size' and %llu 'array' lines, but this has %zu and %zu",
            path, exercise->name, size_count, (unsigned long long)recipe.given_count, sizes.count,
            arrays.count);
    }
    RecipeInput *const input = new_recipe(recipe);
    char *next = input->given;
    const char **line = arrays.items;
    FOR_PARTS(part, description) {
        if (part->role == AS_FILLED && line) {
            read_array(path, *line++, part, next);
            next += bytes_of(part);
        }
    }
    return input;
}
