#include "bench/app/input/parse.h"

#include "bench/app/input/fallback.h"

#include <inttypes.h>
#include <stdio.h>

static bool read_flags(const Reader *reader, Cursor *cursor, uint8_t *restrict flags, int64_t count,
                       Range range) {
    enum { CHUNK = 4096 };
    int32_t values[CHUNK];
    for (int64_t first = 0; first < count; first += CHUNK) {
        const int64_t length = min64(CHUNK, count - first);
        if (!reader->read(cursor, values, length, range)) {
            return false;
        }
        for (int64_t index = 0; index < length; index++) {
            flags[first + index] = (uint8_t)values[index];
        }
    }
    return true;
}

static bool read_layers(Cursor *cursor, const ParseOptions *options, Instance *instance) {
    const int64_t cells = instance_cells(instance);
    for (int32_t layer = 0; layer < options->problem->layer_count; layer++) {
        const Range range = allowed_range(options, &options->problem->layers[layer]);
        void *const values = instance->layers[layer];
        if (!(options->problem->layers[layer].in_bytes
                  ? read_flags(options->reader, cursor, values, cells, range)
                  : options->reader->read(cursor, values, cells, range))) {
            return false;
        }
    }
    return skip_blanks(cursor->at, cursor->end) == cursor->end;
}

static Instance *parse_plain(Cursor cursor, const ParseOptions *options) {
    const Problem *const problem = options->problem;
    int32_t header[MOST_HEADER_FIELDS] = {0};
    for (int32_t field = 0; field < header_count(problem); field++) {
        const Range range = allowed_range(options, header_field(problem, field));
        if (!read_bytewise(&cursor, &header[field], range)) {
            return NULL;
        }
    }
    const int32_t rows = header[0], columns = header[side_count(problem) - 1];
    /* Each number takes two bytes at least, so a large header on a tiny file allocates nothing. */
    if (problem_check_size(problem, rows, columns) ||
        2 * (int64_t)rows * columns * problem->layer_count > cursor.end - cursor.at) {
        return NULL;
    }
    Instance *const instance = instance_from_header(problem, header);
    if (!instance || !read_layers(&cursor, options, instance) ||
        broken_cell_rule(instance, options)) {
        instance_destroy(instance);
        return NULL;
    }

    return instance;
}

Instance *parse_instance(const char *text, size_t length, const ParseOptions *options,
                         Diagnosis *diagnosis) {
    *diagnosis = (Diagnosis){0};
    Instance *instance = parse_plain((Cursor){text, text, text + length}, options);
    if (!instance) {
        instance = parse_messy(text, length, options, diagnosis);
    }
    if (instance && options->problem->normalise) {
        diagnosis->remark = options->problem->normalise(instance);
    }
    return instance;
}

void describe_refusal(const Diagnosis *diagnosis, const char *name, char *text, size_t size) {
    char place[48] = "", title[64] = "";
    if (diagnosis->place.line) {
        snprintf(place, sizeof place, ":%" PRId64 ":%" PRId64, diagnosis->place.line,
                 diagnosis->place.column);
    }
    if (diagnosis->title_line) {
        snprintf(title, sizeof title, " (line %" PRId64 " was taken as a title)",
                 diagnosis->title_line);
    }
    snprintf(text, size, "%s%s: %s%s", name, place, diagnosis->message, title);
}
