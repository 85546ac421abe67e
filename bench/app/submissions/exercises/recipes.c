/* A recipe in a request and in a file. A file has a line for each size and each array that is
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

static Transcript ask_reference(const Exercise *exercise, const void *const *inputs, Order order) {
    Launch describer = *exercise->reference;
    describer.most_memory = 0;
    describer.timeout = 60;
    return run_function(&describer, write_requests(exercise, "description", inputs, order.count),
                        order);
}

Outputs describe_recipe(const Exercise *exercise, const RecipeInput *input) {
    const Transcript run =
        ask_reference(exercise, (const void *[]){input}, (Order){.mode = DESCRIBING, .count = 1});
    return run.count ? run.answers[0] : (Outputs){0};
}

Transcript describe_recipes(const Exercise *exercise, const Recipe *recipes, size_t count) {
    const void **const inputs = arena_calloc(count, sizeof *inputs);
    for (size_t index = 0; index < count; index++) {
        inputs[index] = arena_adopt(new_recipe(recipes[index]), free);
    }
    return ask_reference(exercise, inputs, (Order){.mode = OUTLINING, .count = count});
}

static void write_elements(FILE *stream, const Part *part, size_t count) {
    for (size_t index = 0; index < count; index++) {
        const size_t mark = arena_mark();
        fprintf(stream, " %s", element_text(part, index));
        arena_rewind(mark);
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
    for (const char *line; (line = strsep(&rest, "\r\n"));) {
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

/* Returns a new input that also gives the next array, and frees the old one. */
static RecipeInput *with_array(RecipeInput *input, const char *path, const char *line,
                               const Part *part) {
    Recipe recipe = input->recipe;
    recipe.given_bytes[recipe.given_count++] = bytes_of(part);
    RecipeInput *const longer = new_recipe(recipe);
    read_array(path, line, part, mempcpy(longer->given, input->given, input->length));
    free(input);
    return longer;
}

/* Only make() knows the arrays' types and lengths. Those may depend on earlier arrays, as may
 * gb_assume(), so it is asked again after each. */
void *load_recipe(const Exercise *exercise, const char *path) {
    const char *const text = read_text(path);
    if (!text) {
        die(STATUS_BAD_USAGE, "%s: %s", path, strerror(errno));
    }
    const Names seeds = lines_of(text, "seed ");
    const Names sizes = lines_of(text, "size ");
    const Names arrays = lines_of(text, "array ");
    Recipe recipe = {.oversized = UINT64_MAX,
                     .seed = seeds.count ? strtoull(seeds.items[0], NULL, 10) : 0};
    for (size_t index = 0; index < sizes.count && index < MOST_SIZES; index++) {
        recipe.sizes[index] = strtoull(sizes.items[index], NULL, 10);
    }
    RecipeInput *input = new_recipe(recipe);
    for (size_t given = 0;; given++) {
        const Outputs description = describe_recipe(exercise, input);
        const Part *next = NULL;
        size_t size_count = 0;
        size_t array_count = 0;
        FOR_PARTS(part, description) {
            size_count += part->role == SIZE;
            next = part->role == AS_FILLED && array_count++ == given ? part : next;
        }
        if (next && given < arrays.count) {
            input = with_array(input, path, arrays.items[given], next);
        } else if (description.header.kind == LEFT_OUT) {
            die(STATUS_BAD_USAGE, "%s: gb_assume() leaves this input out", path);
        } else if (size_count != sizes.count || array_count != arrays.count) {
            die(STATUS_BAD_USAGE,
                "%s: an input of %s has %zu 'size' and %zu 'array' lines, but this has %zu and %zu",
                path, exercise->name, size_count, array_count, sizes.count, arrays.count);
        } else {
            return input;
        }
    }
}
