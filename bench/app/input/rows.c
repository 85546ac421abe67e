#include "bench/app/input/rows.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

void note_line(LineCheck *check, const Problem *problem, int32_t columns, int64_t line,
               int64_t numbers) {
    const int64_t before = check->numbers - header_count(problem), after = before + numbers;
    const LineLength length = {line, after - max64(before, 0)};
    check->header_runs_on |= check->numbers > 0 && before < 0 && after > 0;
    check->numbers += numbers;
    if (length.cells <= 0) {
        return;
    }
    check->lines_of_cells++;
    check->lines_not_rows += numbers != columns;
    if (check->lines_of_cells == 1) {
        check->first_length = length.cells;
    }
    check->last_length = length.cells;
    check->lengths_differ |= length.cells != check->first_length;
    check->has_longer_line |= length.cells > 1;
    if (length.cells != columns && !check->first_not_row.line) {
        check->first_not_row = length;
    }
    if (length.cells != columns && !check->first_ragged.line && length.cells % columns != 0) {
        check->first_ragged = length;
    }
}

/* Counts where a blank is followed by anything else. Byte-wide sums let the compiler take 16 or
 * more characters a step. */
static int64_t count_numbers(const char *at, const char *end) {
    int64_t count = (at < end) && (*at > ' ');
    while (++at < end) {
        const int64_t length = min64(end - at, 240);
        uint8_t starts = 0;
        for (int64_t index = 0; index < length; index++) {
            starts += (uint8_t)(((int8_t)at[index] > ' ') & ((int8_t)at[index - 1] <= ' '));
        }
        count += starts;
        at += length - 1;
    }
    return count;
}

static const char *find_or_end(const char *at, const char *end, char wanted) {
    const char *const found = memchr(at, wanted, (size_t)(end - at));
    return found ? found : end;
}

/* A line ends in LF, CR or both, and one file may mix them. */
LineCheck check_plain_lines(const Instance *instance, const char *text, const char *end) {
    const char *line_feed = find_or_end(text, end, '\n');
    LineCheck check = {0};
    /* With one column, a line can end nowhere but at a row's end, or before a parameter. */
    const bool may_mislead = instance->columns > 1 || instance->problem->parameter_count > 0;
    for (int64_t line = 1; text < end && may_mislead; line++) {
        line_feed = line_feed < text ? find_or_end(text, end, '\n') : line_feed;
        /* One search of the whole text would fetch it from memory a second time. */
        const char *const carriage_return = find_or_end(text, line_feed, '\r');
        const char *const last = line_feed - carriage_return > 1 ? carriage_return : line_feed;
        const char *const next = last < end ? last + 1 : end;
        note_line(&check, instance->problem, instance->columns, line, count_numbers(text, next));
        text = next;
    }
    return check;
}

void describe_mismatch(const LineCheck *check, LineLength wrong, const Problem *problem,
                       int32_t rows, int32_t columns, char message[MESSAGE_SIZE]) {
    if (check->header_runs_on) {
        snprintf(message, MESSAGE_SIZE,
                 "the header lacks %s, which belongs on its line, before the cells",
                 header_field(problem, header_count(problem) - 1)->name);
    } else if (looks_transposed(check, problem, rows, columns)) {
        snprintf(message, MESSAGE_SIZE,
                 "the header says %d rows of %d, but the lines look like %d rows of %d; are its "
                 "sides swapped? The number of rows comes first",
                 rows, columns, columns, rows);
    } else {
        snprintf(message, MESSAGE_SIZE,
                 "the header says rows of %d, but this line has %" PRId64 " cell%s", columns,
                 wrong.cells, wrong.cells == 1 ? "" : "s");
    }
}
