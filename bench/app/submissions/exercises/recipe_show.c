/* An input on the screen. A long run of one value is folded, so that what differs stays in view. */
#include "bench/app/submissions/exercises/recipes.h"

enum { SHORTEST_FOLD = 5, SHOWN_AT_AN_END = 24, SHOWN_AROUND = 8 };

/* One element, or a folded run of them. */
typedef struct {
    size_t first, length;
} Item;

static Item item_at(const Part *part, size_t first) {
    const long double value = element_at(part, elements_of(part), first);
    size_t length = 1;
    while (first + length < part->count &&
           element_at(part, elements_of(part), first + length) == value) {
        length++;
    }
    return (Item){first, length >= SHORTEST_FOLD ? length : 1};
}

static void show_array(const Part *part, size_t element) {
    Item *items = NULL;
    size_t count = 0;
    size_t centre = 0; /* the item that holds the element */
    for (size_t first = 0; first < part->count; first += items[count - 1].length) {
        centre = first <= element ? count : centre;
        APPEND(items, count, item_at(part, first));
    }
    printf("  %s[%llu] = {", part->name, (unsigned long long)part->count);
    bool is_skipping = false;
    for (size_t index = 0; index < count; index++) {
        const bool is_shown = count <= 3 * SHOWN_AT_AN_END || index < SHOWN_AT_AN_END ||
                              index + SHOWN_AT_AN_END >= count ||
                              (index + SHOWN_AROUND >= centre && index <= centre + SHOWN_AROUND);
        if (is_shown && is_skipping) {
            printf(" ... [%zu] =", items[index].first);
        }
        if (is_shown) {
            printf(items[index].length > 1 ? " %s (%zu times)" : " %s",
                   element_text(part, items[index].first), items[index].length);
        }
        is_skipping = !is_shown;
    }
    puts(" }");
}

void show_recipe(const Exercise *exercise, const void *input, size_t element) {
    const Outputs description = describe_recipe(exercise, input);
    puts(description.parts ? "input:"
                           : "input: none, since the exercise's make() does not finish it");
    FOR_PARTS(part, description) {
        if (part->role == SIZE) {
            printf("  %s = %s\n", part->name, element_text(part, SIZE_VALUE));
        } else if (part->role == INPUT || part->role == IN_OUT) {
            show_array(part, element);
        }
    }
}
