/* What is asked of a user's code: its inputs, their right outputs, and how to shrink and show one.
 * A built-in problem is one source of this, and a user's own exercise is the other. Whatever
 * checks, times and ranks users' code sees only this, and so knows no problem by name. */
#pragma once

#include "bench/app/submissions/sandbox/launch.h"
#include "bench/harness/measure/pool.h"

typedef enum {
    KNOWN_INPUTS,
    SMALLEST_INPUTS, /* the smallest sizes, with each kind of values */
    RANDOM_INPUTS,   /* whose sizes grow */
    AWKWARD_SIZES,   /* around the powers of two */
    THIN_INPUTS,     /* one size at its largest, and the others at their smallest */
    FULL_INPUTS,     /* all sizes at their largest; the first is an ordinary input */
    RELATED_SIZES,   /* one size at an end of its range, or equal to another */
    ODD_ELEMENTS,    /* one element that differs from the rest, in each place of a short array */
    ODD_AT_EDGES,    /* the same around the edges of the blocks of a long one */
    NEAR_CONSTANTS,  /* elements and sizes at and beside the constants in the code */
} Stage;

/* Numbers that the code compares with. */
enum { MOST_CONSTANTS = 160 };
typedef struct {
    long double values[MOST_CONSTANTS];
    size_t count;
} Constants;

/* Each is the largest side of some inputs. They depend on the exercise alone, and on no clock. */
typedef enum { SMALL, BRIEF, MODERATE, LARGE, FULL, TIERS } Tier;

/* Inputs that depend on nothing but these. */
typedef struct {
    Stage stage;
    int64_t side; /* no size is above this, unless it has to be */
    int64_t count;
    uint64_t seed;
    const Constants *constants; /* for NEAR_CONSTANTS */
} TestSet;

/* What a shrinker needs to know of a failure. */
typedef struct {
    bool (*still_fails)(const void *input, void *state);
    void *state;
    double deadline; /* on wall_seconds(), for starting another attempt */
} ShrinkGoal;

/* Text that follows a user's own, and calls the function that it defines. */
typedef struct {
    const char *function, *text;
    const char *signature; /* as messages show it */
} Adapter;

typedef struct Exercise Exercise;
struct Exercise {
    const char *name;
    const void *data;

    /* A problem has adapters, and also takes whole programs. A user's exercise has a file, which is
     * compiled with each submission, and a reference, which gives the right outputs. */
    Adapter *adapters;
    size_t adapter_count;
    const char *path, *text;
    bool is_cpp;
    const Launch *reference, *sanitized_reference;
    bool reference_uses_rounding_mode; /* as rint() does, so that its results jump with that */
    bool needs_reset;

    /* Sizes */
    bool has_no_size; /* its make() never calls gb_size(), and each case has one row */
    int64_t sides[TIERS];
    gb_case full_case;
    double longest_timed_call; /* seconds; slower code is timed at a smaller size */
    gb_case (*case_at)(const Exercise *exercise, int64_t side);
    double (*bytes_at)(const Exercise *exercise, int64_t side); /* of all arrays, at most */

    /* Inputs. Each is new, and is for destroy(). A draw that breaks a rule gives NULL. */
    int64_t (*count_in)(const Exercise *exercise, TestSet set); /* in all but the random stage */
    void *(*draw)(const Exercise *exercise, TestSet set, int64_t index);
    void *(*generate)(const Exercise *exercise, const gb_case *of,
                      uint64_t seed);                          /* as study() does */
    void *(*load)(const Exercise *exercise, const char *path); /* dies if it cannot */
    void *(*shrink)(const Exercise *exercise, const void *input, ShrinkGoal goal);
    void *(*aligned)(
        const void *input); /* the same with its arrays aligned, or NULL if they always are */
    void (*destroy)(void *input);

    void (*write_request)(const void *input, FILE *stream); /* for the driver */
    /* As load() and a whole program read it. */
    void (*write_text)(const Exercise *exercise, const void *input, FILE *stream);
    /* The right outputs for the first of these inputs, whose requests are in that file. */
    Transcript (*expect)(const Exercise *exercise, const void *const *inputs, const char *path,
                         Order order);
    int64_t (*solve)(const void *input); /* NULL where there is no single answer */

    /* These print for a person. The first keeps this element of each array in view. The second
     * shows why the right answer is right, and may be NULL. */
    void (*show)(const Exercise *exercise, const void *input, size_t element);
    void (*show_solution)(const Exercise *exercise, const void *input);

    /* Timing. The study has any rungs as its variants. `library` is the reference's, or NULL if the
     * study only serves to plan. In a worker, bind() takes a submission's library and the inputs,
     * and run() then calls its function. Without a pool, bind() holds for inputs that are made
     * later. */
    gb_study (*study)(const Exercise *exercise, const char *library);
    void (*bind)(void *library, const Pool *pool);
    bool (*run)(gb_call *call);
};

/* Writes the inputs' requests into a scratch file of that name, and returns its path. */
const char *write_requests(const Exercise *exercise, const char *name, const void *const *inputs,
                           size_t count);

/* Unless it is there already, or the list is full. */
void add_constant(Constants *constants, long double value);
