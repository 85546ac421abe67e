#include "bench/app/submissions/build/line_map.h"

#include "bench/harness/base/files.h"

#include <ctype.h>

#define LABEL "gridbench_block_"

void label_blocks(const Units *units) {
    for (size_t unit = 0; unit < units->files.count; unit++) {
        const char *const path = assembly_file(units, unit, TRACED_BUILD);
        char *rest = read_text(path);
        FILE *const stream = start_input(path);
        size_t blocks = 0;
        for (const char *line; (line = strsep(&rest, "\n"));) {
            fprintf(stream, "%s\n", line);
            if (strstr(line, "__sanitizer_cov_trace_pc") &&
                isalpha((uint8_t)line[strspn(line, " \t")])) {
                fprintf(stream, LABEL "%zu_%zu:\n", unit, blocks++);
            }
        }
        finish_input(stream, path);
    }
}

/* From each label to its address. The linker has dropped those of code that nothing calls. */
static json_t *addresses_of_labels(const Submission *submission) {
    Process nm = {.words = COMMAND("nm", "--portability", built_file(submission, TRACED_BUILD)),
                  .limit = 60};
    run_programs(&nm, 1, NULL);
    json_t *const addresses = arena_json(json_object());
    char *rest = arena_printf("%s", has_succeeded(&nm) ? nm.output.text : "");
    for (char *line; (line = strsep(&rest, "\n"));) {
        char *const blank = strstr(line, " t ");
        if (blank && starts_with(line, LABEL)) {
            *blank = '\0';
            json_put(addresses, line, json_integer(strtoll(blank + 3, NULL, 16)));
        }
    }
    return addresses;
}

/* The directive is .file NUMBER "PATH", with clang after another string for the folder. */
static const SourceFile *file_named_by(const Submission *submission, char *directive) {
    char *const end = strrchr(directive, '"');
    if (!end) {
        return NULL;
    }
    *end = '\0';
    const char *const path = strrchr(directive, '"') ? strrchr(directive, '"') + 1 : "";
    FOR_FILES(file, submission->files) {
        const bool is_same = same_text(basename(path), basename(file->path)) &&
                             (ends_with(file->path, path) ||
                              same_text(absolute_path(path), absolute_path(file->place)));
        if (is_same) {
            return file;
        }
    }
    return NULL;
}

/* A directive .loc FILE LINE gives the line of the instructions that follow it. The call that
 * starts a block comes before its label. */
static void add_unit(LineMap *map, const Submission *submission, char *rest,
                     const json_t *addresses) {
    enum { MOST_FILES = 4096 };
    const SourceFile **const files = arena_calloc(MOST_FILES, sizeof(SourceFile *));
    LinePart part = {0};
    for (char *line; (line = strsep(&rest, "\n"));) {
        char *text = line + strspn(line, " \t");
        bool is_code =
            text > line && isalpha((uint8_t)*text) && !strstr(text, "__sanitizer_cov_trace_pc");
        if (starts_with(text, ".file") && isdigit((uint8_t)text[6])) {
            files[strtoul(text + 6, NULL, 10) % MOST_FILES] = file_named_by(submission, text);
        } else if (starts_with(text, ".loc") && isdigit((uint8_t)text[5])) {
            part.file = files[strtoul(text + 5, &text, 10) % MOST_FILES];
            part.line = strtoll(text, NULL, 10);
        } else if (starts_with(text, ".cfi_startproc")) {
            part.address = 0;
        } else if (starts_with(text, LABEL)) {
            text[strcspn(text, ":")] = '\0';
            part.address = (uint64_t)json_integer_value(json_object_get(addresses, text));
            is_code = true;
        }
        const LinePart *const last = map->count ? &map->parts[map->count - 1] : &(LinePart){0};
        if (is_code && part.file && part.line > 0 && part.address &&
            (last->line != part.line || last->address != part.address)) {
            APPEND(map->parts, map->count, part);
        }
    }
}

static int by_place(const void *a, const void *b) {
    const LinePart *const left = a;
    const LinePart *const right = b;
    return left->file != right->file ? (left->file > right->file) - (left->file < right->file)
                                     : (left->line > right->line) - (left->line < right->line);
}

LineMap read_line_map(const Submission *submission, const Exercise *exercise) {
    const Units units = units_of(submission, exercise);
    const json_t *const addresses = addresses_of_labels(submission);
    LineMap map = {0};
    for (size_t unit = 0; unit < units.files.count; unit++) {
        add_unit(&map, submission, read_text(assembly_file(&units, unit, TRACED_BUILD)), addresses);
    }
    if (map.count) {
        qsort(map.parts, map.count, sizeof *map.parts, by_place);
    }
    return map;
}

static int by_value(const void *a, const void *b) {
    return (*(const uint32_t *)a > *(const uint32_t *)b) -
           (*(const uint32_t *)a < *(const uint32_t *)b);
}

void mark_reached(LineMap *map, const uint32_t *addresses, size_t count) {
    FOR_EACH(part, map->parts, map->count) {
        part->is_reached |= bsearch(&(uint32_t){(uint32_t)part->address}, addresses, count,
                                    sizeof *addresses, by_value) != NULL;
    }
}

/* A closing brace may hold only the code that cleans up after an exception. */
static bool says_something(const LinePart *part) {
    const char *text = part->file->text;
    for (int64_t line = 1; line < part->line && strchr(text, '\n'); line++) {
        text = strchr(text, '\n') + 1;
    }
    text += strspn(text, " \t{});");
    return !strchr("\r\n/", *text);
}

Names unreached_lines(const LineMap *map) {
    Names ranges = {0};
    const LinePart *start = NULL; /* of the range that is open */
    const LinePart *const end = map->parts + map->count;
    for (const LinePart *first = map->parts, *next = first; first < end; first = next) {
        bool is_reached = false;
        for (; next < end && by_place(first, next) == 0; next++) {
            is_reached |= next->is_reached;
        }
        if (is_reached) {
            start = NULL;
        } else if (says_something(first) && start && start->file == first->file) {
            ranges.items[ranges.count - 1] = arena_printf(
                "%s:%lld-%lld", first->file->path, (long long)start->line, (long long)first->line);
        } else if (says_something(first)) {
            start = first;
            names_add(&ranges, arena_printf("%s:%lld", first->file->path, (long long)first->line));
        }
    }
    return ranges;
}
