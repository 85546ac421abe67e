/* What gridbench and the driver around a user's function say to each other.
 *
 * The driver reads requests on standard input. Each is a Recipe, followed by the bytes of the
 * arrays that it gives. For each it writes an Answer, followed by its parts: a Part, and then that
 * part's elements, padded to a multiple of 16 bytes. */
#pragma once

#include "parts.h"
#include "recipe.h"

/* What the driver does with each request. */
typedef enum {
    CHECKING,    /* calls the function, and gives its outputs */
    EXPECTING,   /* the same, from other garbage, so that an element that nobody wrote differs */
    OUTLINING,   /* makes no call, and gives each size as its value, least and most */
    DESCRIBING,  /* also gives each array as it was filled, and as make() left it */
    TRACING,     /* calls it, and at the end gives the code that ran and the constants it met */
    ROUNDING_UP, /* as EXPECTING, with every floating result rounded that way */
    ROUNDING_DOWN,
    NUDGING, /* as EXPECTING, with every floating input a little larger */
    /* Each higher number moves the inputs in other directions. */
} Mode;

enum { NUDGE = 1024 }; /* units in the last place */

typedef enum {
    ANSWERED,
    LEFT_OUT,    /* by gb_assume() */
    OUT_OF_TIME, /* the last answer: the driver's budget is spent */
    TRACED,

    /* Each of the rest has one part, a sentence. */
    CHANGED_INPUT,
    TOO_LONG,      /* the length of a GB_OUTPUT_UP_TO */
    CHANGED_STATE, /* of the CPU, which belongs to the caller */
    STRAYED,       /* onto the unmapped page beside an array */
    BAD_EXERCISE,
    NOT_LOADED,
} AnswerKind;

typedef struct {
    _Alignas(16) uint64_t kind;
    uint64_t part_count;
    double seconds;      /* of run(): its CPU time, and any sleep */
    double wall_seconds; /* the same by a finer clock */
    double making_seconds, preparing_seconds, finishing_seconds; /* without the maker's own work */
    double array_bytes;
    double held_bytes;         /* that make() and prepare() allocated */
    double leaked_bytes;       /* from prepare() to the end of finish() */
    double relative, absolute; /* the tolerance, or NAN for the default */
    uint64_t blocks;           /* of code that ran, in a build that counts them */
    uint64_t garbage;          /* the kind that the outputs started as */
    uint64_t longest_input;    /* elements */
    uint64_t output_count, filled_count;
    uint64_t needs_reset; /* it has stages, or an array that the call changes */
} Answer;
