/* What is asked of a user's code: its inputs, their right outputs, and how to shrink and show one.
 * A built-in problem is one source of this, and a user's own exercise is the other. Whatever
 * checks, times and ranks users' code sees only this, and so knows no problem by name. */
#pragma once

#include "bench/app/submissions/sandbox/launch.h"

#include <gridbench.h>

typedef enum {
    KNOWN_INPUTS,
    SMALLEST_INPUTS, /* the smallest sizes, with each kind of values */
    RANDOM_INPUTS,   /* whose sizes grow */
    AWKWARD_SIZES,   /* around the powers of two */
    THIN_INPUTS,     /* one size at its largest, and the others at their smallest */
    FULL_INPUTS,     /* all sizes at their largest; the first is an ordinary input */
} Stage;

/* Inputs that depend on nothing but these. */
typedef struct {
    Stage stage;
    int64_t side; /* no size is above this, unless it has to be */
    int64_t count;
    uint64_t seed;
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

    /* Sizes */
    int64_t full_side, small_side;
    gb_case full_case;
    double full_bytes;         /* of the arrays at that size, where they may be large */
    double longest_timed_call; /* seconds; slower code is timed at a smaller size */
    gb_case (*case_at)(const Exercise *exercise, int64_t side);

    /* Inputs. Each is new, and is for destroy(). A draw that breaks a rule gives NULL. */
    int64_t (*count_in)(const Exercise *exercise,
                        Stage stage); /* of all stages but the random one */
    void *(*draw)(const Exercise *exercise, TestSet set, int64_t index);
    void *(*generate)(const Exercise *exercise, const gb_case *of,
                      uint64_t seed);                          /* as study() does */
    void *(*load)(const Exercise *exercise, const char *path); /* dies if it cannot */
    void *(*shrink)(const Exercise *exercise, const void *input, ShrinkGoal goal);
    void (*destroy)(void *input);

    void (*write_request)(const void *input, FILE *stream); /* for the driver */
    /* As load() and a whole program read it. */
    void (*write_text)(const Exercise *exercise, const void *input, FILE *stream);
    int64_t (*solve)(const void *input); /* NULL where there is a reference */

    /* These print for a person. The second shows why the right answer is right, and may be NULL. */
    void (*show)(const Exercise *exercise, const void *input);
    void (*show_solution)(const Exercise *exercise, const void *input);

    /* Timing. The study has any rungs as its variants. `library` is the reference's, or NULL
     * to load none of a user's code.
     * In a worker, bind() takes a submission's library, and run() then calls its function. */
    gb_study (*study)(const Exercise *exercise, const char *library);
    bool (*bind)(void *library);
    bool (*run)(gb_call *call);
};
