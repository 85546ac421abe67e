#include "bench/harness/base/names.h"

#include <ctype.h>
#include <sys/param.h>

/* A NULL follows the last, so that the list can be a command's words. */
void names_take(Names *names, char *name) {
    names->items = checked(reallocarray(names->items, names->count + 2, sizeof *names->items));
    names->items[names->count++] = name;
    names->items[names->count] = NULL;
}

void names_add(Names *names, const char *name) {
    names_take(names, format_text("%s", name));
}

void names_add_once(Names *names, const char *name) {
    if (!names_contain(names, name)) {
        names_add(names, name);
    }
}

bool names_contain(const Names *names, const char *name) {
    for (size_t index = 0; index < names->count; index++) {
        if (same_text(names->items[index], name)) {
            return true;
        }
    }
    return false;
}

void names_free(Names *names) {
    for (size_t index = 0; index < names->count; index++) {
        free(names->items[index]);
    }
    free(names->items);
    *names = (Names){0};
}

void names_split(Names *names, const char *list) {
    for (bool more = true; more; list += strcspn(list, ",") + more) {
        const size_t length = strcspn(list, ",");
        names_take(names, checked(strndup(list, length)));
        more = list[length] == ',';
    }
}

char *names_join(const Names *names, const char *separator) {
    char *joined = format_text("%s", "");
    for (size_t index = 0; index < names->count; index++) {
        char *const longer =
            format_text("%s%s%s", joined, index ? separator : "", names->items[index]);
        free(joined);
        joined = longer;
    }
    return joined;
}

/* Insertions, deletions and replacements, ignoring case, over the first letters of each. */
static size_t edit_distance(const char *typed, const char *name) {
    enum { LONGEST = 64 };
    const size_t length = strnlen(name, LONGEST);
    size_t row[LONGEST + 1];
    for (size_t column = 0; column <= length; column++) {
        row[column] = column;
    }
    for (size_t index = 0; index < LONGEST && typed[index]; index++) {
        size_t diagonal = row[0]++;
        for (size_t column = 1; column <= length; column++) {
            const bool differs =
                tolower((uint8_t)typed[index]) != tolower((uint8_t)name[column - 1]);
            const size_t best = MIN(diagonal + differs, MIN(row[column], row[column - 1]) + 1);
            diagonal = row[column];
            row[column] = best;
        }
    }
    return row[length];
}

void require_known(const char *kind, const char *name, const Names *known) {
    if (names_contain(known, name)) {
        return;
    }
    const char *nearest = NULL;
    size_t least = 3 + strlen(name) / 6;

    for (size_t index = 0; index < known->count; index++) {
        const char *const candidate = known->items[index];
        const size_t distance =
            *name && strstr(candidate, name) ? 2 : edit_distance(name, candidate);
        if (distance < least) {
            least = distance;
            nearest = candidate;
        }
    }
    if (nearest) {
        die(STATUS_BAD_USAGE, "unknown %s '%s'; did you mean '%s'?", kind, name, nearest);
    }
    die(STATUS_BAD_USAGE, "unknown %s '%s'; choose from: %s", kind, name,
        known->count ? names_join(known, ", ") : "none");
}
