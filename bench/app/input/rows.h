/* Holding an input's lines against its header. A line may end only where a row does, unless each
 * cell has a line of its own. */
#pragma once

#include "bench/app/input/diagnosis.h"

typedef struct {
    int64_t line;  /* from 1; 0 for none */
    int64_t cells; /* on that line, after any part of the header */
} LineLength;

typedef struct {
    int64_t numbers; /* so far, with the header's */
    int64_t lines_of_cells;
    bool has_longer_line;    /* than one cell */
    bool header_runs_on;     /* a line ended inside the header, and cells followed the rest of it */
    LineLength first_ragged; /* ends inside a row */
    LineLength first_not_row;
} LineCheck;

/* Notes a line that holds this many numbers. `columns` may be 0 while the header is incomplete. */
void note_line(LineCheck *check, const Problem *problem, int32_t columns, int64_t line,
               int64_t numbers);

/* For plain text, which has been read already. */
LineCheck check_plain_lines(const Instance *instance, const char *text, const char *end);

static inline bool lines_contradict_header(const LineCheck *check) {
    return check->first_ragged.line && check->has_longer_line;
}

/* Whether there are as many lines of this length as there would be with the sides swapped. */
static inline bool looks_transposed(const LineCheck *check, LineLength wrong,
                                    const Problem *problem, int32_t rows, int32_t columns) {
    return wrong.cells == rows && check->lines_of_cells == (int64_t)columns * problem->layer_count;
}

/* Says how the line differs from the header, and what that suggests. */
void describe_mismatch(const LineCheck *check, LineLength wrong, const Problem *problem,
                       int32_t rows, int32_t columns, char message[MESSAGE_SIZE]);
