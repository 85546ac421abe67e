/* Everything about a problem except how to solve it: format, limits, generators and witnesses. */
#pragma once

#include "kernels/core/variant.h"
#include "kernels/core/witness.h"

typedef struct {
    int32_t low, high;
} Range;

static inline bool in_range(int64_t value, Range range) {
    return value >= range.low && value <= range.high;
}

/* A number in the header, or the cells of one grid. */
typedef struct {
    const char *name;
    Range limit;   /* what gridbench accepts */
    Range contest; /* what the online judge promises */
} Field;

/* How a problem's moves are found, checked and shown. */
typedef struct {
    /* Expands a variant's solution into moves. False when memory runs out. */
    bool (*build)(const Instance *instance, Solution solution, Witness *witness);
    /* Plays the moves by the rules. NO_SCORE if they are illegal or memory runs out. */
    int64_t (*replay)(const Instance *instance, const Witness *witness);
    /* Fills one zeroed tile per cell. False when memory runs out. */
    bool (*draw)(const Instance *instance, const Witness *witness, Tile *tiles);
    const char *line_verb;  /* what happens to a chosen row or column */
    const char *cells_name; /* the JSON name of the witness's cells */
    const char *legend;
} Moves;

enum { HEADER_FIELDS = 3 };

struct Problem {
    const char *name;
    const char *summary;
    Field header[HEADER_FIELDS]; /* rows, then columns (unless square), then the cost */
    int32_t header_count;
    Field layers[2];
    int32_t layer_count;
    bool contest_limits_assumed; /* the judge's bounds are our guess, so --strict ignores them */
    bool takes_arrays;           /* may come as bracketed arrays, with no header */
    bool distributed;            /* its variants can share a search between processes */

    /* Rules beyond the fields' ranges. Each is optional, and returns the broken rule or NULL. */
    const char *(*check_size)(int64_t rows, int64_t columns);
    const char *(*check_cells)(const Instance *instance);
    const char *(*check_contest)(const Instance *instance);
    /* Optional: clears what has no effect on the answer, and returns a remark on it or NULL. */
    const char *(*normalise)(Instance *instance);

    const char *const *shapes; /* NULL-terminated; the first is the default */
    void (*generate)(Instance *instance, int32_t shape, uint64_t *random);

    const char *unit; /* what work() counts */
    double (*work)(int64_t rows, int64_t columns);
    /* Names the fastest variant for this size, and says whether threads would repay their start,
     * which can take several milliseconds. */
    const char *(*fastest)(int64_t rows, int64_t columns, bool *use_threads);
    const Moves *moves;
};

/* The rule that this size breaks, or NULL. */
const char *problem_check_size(const Problem *problem, int64_t rows, int64_t columns);

int32_t problem_shape_count(const Problem *problem);

/* The shape's index, 0 for NULL, or -1 if there is no such shape. */
int32_t problem_find_shape(const Problem *problem, const char *name);

/* The size must have passed problem_check_size(). NULL when memory runs out. */
Instance *problem_generate(const Problem *problem, int32_t rows, int32_t columns, int32_t shape,
                           uint64_t seed);

/* Whether the instance lies within the contest's limits. If not, `reason` says how. */
bool problem_fits_contest(const Instance *instance, char *reason, size_t reason_size);

/* Whether the solution's moves, played by the rules, reach its score. */
bool problem_confirms(const Instance *instance, Solution solution);
