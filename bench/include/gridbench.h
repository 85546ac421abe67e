/* gridbench: checked, paired benchmarks for C and C++.
 *
 * Describe a study and hand it to gb_main(), or an exercise (at the end) for `gridbench try`. Leave
 * zero whatever is marked optional; later releases only append optional fields. */
#ifndef GRIDBENCH_H
#define GRIDBENCH_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
#include <new>
extern "C" {
#endif

/* One kind of input to time. */
typedef struct gb_case {
    int64_t rows;      /* the size, or its first dimension */
    int64_t columns;   /* optional: the second dimension */
    const char *shape; /* optional: a name for the kind of data */
    bool full_only;    /* left out of the quick suite */
    bool chart_only;   /* one more point for the chart of sizes: a few samples, on one thread */
    size_t pool;       /* optional: its number of inputs, as a point for the chart of caches */
} gb_case;

/* What one timed call receives. */
typedef struct gb_call {
    void *input;              /* read-only, unless the study has reset() */
    void *output;             /* output_size bytes of garbage, to be overwritten with plain data */
    int32_t threads;          /* 1 unless the variant is threaded */
    const void *data;         /* the variant's data */
    double vector_operations; /* optional result: vector instructions that the work needed */
} gb_call;

typedef struct gb_variant {
    const char *name;
    const char *idea;           /* one line */
    bool (*run)(gb_call *call); /* false on failure; keeps nothing between calls */

    /* Optional from here on. */
    double (*operations)(int64_t rows, int64_t columns); /* declared growth; predicts overruns */
    bool (*accepts)(int64_t rows, int64_t columns);
    bool threaded;    /* timed at each thread count */
    const char *isa;  /* "baseline", "avx2", "avx512" or "neon" */
    bool unavailable; /* this CPU cannot run it */
    const void *data;
    const char *builds_on; /* the variant that its own gain is measured against */
    bool only_threads;     /* it is that variant plus threads, and nothing else */
    const char *source;    /* its code, for the report */
    /* Gives its colour in charts: "plain loop", "less work", "vectors", "threads" or "better
     * algorithm". */
    const char *kind;
} gb_variant;

typedef struct gb_study {
    const char *name;
    const gb_variant *variants; /* most trusted first: it is the reference and the baseline */
    size_t variant_count;
    const gb_case *cases; /* the first is the headline */
    size_t case_count;
    /* The same case and seed must give the same input. NULL means out of memory. */
    void *(*generate)(const gb_case *of, uint64_t seed, const void *data);
    size_t output_size;

    /* Optional from here on. */
    bool (*agree)(const void *input, const void *expected, const void *actual); /* else memcmp */
    void (*reset)(void *input);                  /* undoes a call's changes; untimed */
    void (*destroy)(void *input);                /* else free */
    size_t (*output_size_of)(const void *input); /* in place of output_size */
    const char *summary;                         /* one line for the report */
    const char *unit;                            /* what work() counts, such as "cells" */
    double (*work)(const void *input);
    double (*bytes)(const void *input); /* the input's size, which every call must read */
    const char *const *shapes; /* all that --shape may name, then NULL; else those of the cases */
    /* Why a size from the command line is invalid, or NULL. */
    const char *(*refuse)(const gb_case *of, const void *data);
    /* Serves --input: sets the size, or returns NULL with the reason in `error`. */
    void *(*load)(const char *path, gb_case *of, char *error, size_t error_size, const void *data);
    const void *data;
    /* A hash of the input, to catch a variant that writes to it. Needed only with destroy(). */
    uint64_t (*digest)(const void *input);
    /* A hash that all right outputs for this input share. With agree(), `compare` needs it to hold
     * two programs' answers against each other. */
    uint64_t (*output_digest)(const void *input, const void *output);
    /* For variants that leave their result in the input: copies it to the output. It is untimed,
     * and comes before reset(). */
    void (*collect)(void *input, void *output);
} gb_study;

/* Call gb_main() instead, which tells this how your program was compiled. */
int gb_main_as_built(int argc, char **argv, const gb_study *studies, size_t study_count,
                     const char *compiler, bool optimised, bool sanitized);

#ifdef __clang__
#define GB_COMPILER __VERSION__
#else
#define GB_COMPILER "gcc " __VERSION__
#endif
#ifdef __OPTIMIZE__
#define GB_OPTIMISED true
#else
#define GB_OPTIMISED false
#endif
#ifdef __has_feature
#define GB_SANITIZED (__has_feature(address_sanitizer) || __has_feature(thread_sanitizer))
#elif defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
#define GB_SANITIZED true
#else
#define GB_SANITIZED false
#endif

/* A whole program, with the commands run (the default), profile, report and compare. Returns the
 * exit status, or exits with it. */
static inline int gb_main(int argc, char **argv, const gb_study *studies, size_t study_count) {
    return gb_main_as_built(argc, argv, studies, study_count, GB_COMPILER, GB_OPTIMISED,
                            GB_SANITIZED);
}

/* For agree(): whether two values differ by at most `absolute`, or by at most `relative` times
 * the larger magnitude. NaN is close to nothing. */
bool gb_close(double expected, double actual, double relative, double absolute);

/* For generate(): the next value of a sequence that is the same on every machine (SplitMix64). */
static inline uint64_t gb_random(uint64_t *state) {
    uint64_t mixed = (*state += 0x9E3779B97F4A7C15U);
    mixed = (mixed ^ (mixed >> 30)) * 0xBF58476D1CE4E5B9U;
    mixed = (mixed ^ (mixed >> 27)) * 0x94D049BB133111EBU;
    return mixed ^ (mixed >> 31);
}

/* Exercises. make() asks the maker for the sizes and arrays of one call, and run() makes that call:
 *
 *     static void make(gb_maker *maker, Call *call);
 *     static void run(Call *call);
 *     GB_EXERCISE(Call, make, run)
 *
 * The two structs, and the macros that start with GB_ARRAY or GB_OWN, are for gridbench's own use.
 */

typedef struct gb_maker gb_maker;
struct gb_maker {
    size_t (*size)(gb_maker *maker, const char *name, size_t least, size_t most);
    void *(*array)(gb_maker *maker, const char *name, char role, char kind, size_t element_size,
                   size_t count, long double least, long double most);
    void *(*set_length)(gb_maker *maker, void *array, size_t *length);
    void (*leave_out)(gb_maker *maker);
    double relative, absolute;
    size_t alignment;
};

typedef struct gb_exercise {
    size_t call_size;
    void (*make)(gb_maker *maker, void *call);
    void (*run)(void *call);
    void (*prepare)(void *call); /* NULL if it has no stages */
    void (*finish)(void *call);
    void (*destroy)(void *call);
} gb_exercise;

/* A size from `least` to `most`. The timing takes `most`, or --size. */
static inline size_t gb_size(gb_maker *maker, const char *name, size_t least, size_t most) {
    return maker->size(maker, name, least, most);
}

/* Arrays that are asked for after this start at a multiple of `bytes`, which is a power of two up
 * to 4,096. Without it, the checks promise only the alignment of an array's type. */
static inline void gb_align(gb_maker *maker, size_t bytes) {
    maker->alignment = bytes;
}

/* Unless the condition holds, make() ends here, and the input is left out. */
static inline void gb_assume(gb_maker *maker, bool condition) {
    if (!condition) {
        maker->leave_out(maker);
    }
}

/* How far floating outputs may differ, as gb_close() has it. Without this, the tolerance follows
 * the reference's own rounding error on each input. */
static inline void gb_tolerance(gb_maker *maker, double relative, double absolute) {
    maker->relative = relative;
    maker->absolute = absolute;
}

#define GB_ARRAY_IS_FLOATING(type) ((type)0.25 < (type)0.5)
#define GB_ARRAY_KIND(type) (GB_ARRAY_IS_FLOATING(type) ? 'f' : (type)-1 < (type)1 ? 'i' : 'u')
#define GB_ARRAY(maker, name, role, type, count, least, most)                                      \
    ((type *)(maker)->array(maker, name, role, GB_ARRAY_KIND(type), sizeof(type), (size_t)(count), \
                            (long double)(least), (long double)(most)))

/* An array of exactly `count` numbers from `least` to `most`. make() may still rewrite it. */
#define GB_INPUT(maker, name, type, count, least, most)                                            \
    GB_ARRAY(maker, name, 'i', type, count, least, most)
/* The same, but the function changes it, and the result is compared. */
#define GB_IN_OUT(maker, name, type, count, least, most)                                           \
    GB_ARRAY(maker, name, 'b', type, count, least, most)
/* An array that the function must fill. A returned value is an output of one element. */
#define GB_OUTPUT(maker, name, type, count) GB_ARRAY(maker, name, 'o', type, count, 0, 0)

/* An output with room for `capacity` elements. The call sets the size_t at `length` to how many it
 * has written, and only those are compared. */
#define GB_OUTPUT_UP_TO(maker, name, type, capacity, length)                                       \
    ((type *)(maker)->set_length(maker, GB_OUTPUT(maker, name, type, capacity), length))

#ifdef __cplusplus
#define GB_OWN_EXPORT extern "C" __attribute__((visibility("default")))
#define GB_OWN_CONSTRUCT(Call, state) new (state) Call()
#define GB_OWN_DESTROY(Call, state) ((Call *)(state))->~Call()
#else
#define GB_OWN_EXPORT __attribute__((visibility("default")))
#define GB_OWN_CONSTRUCT(Call, state) (Call *)(state)
#define GB_OWN_DESTROY(Call, state) (void)(state)
#endif

#define GB_OWN_STAGE(name, Call, function)                                                         \
    static void name(void *gb_state) {                                                             \
        function((Call *)gb_state);                                                                \
    }

#define GB_OWN_EXERCISE(Call, make, run, prepare_call, finish_call)                                \
    typedef Call gb_own_call;                                                                      \
    static void gb_make_call(gb_maker *gb_from, void *gb_state) {                                  \
        make(gb_from, GB_OWN_CONSTRUCT(gb_own_call, gb_state));                                    \
    }                                                                                              \
    static void gb_destroy_call(void *gb_state) {                                                  \
        GB_OWN_DESTROY(gb_own_call, gb_state);                                                     \
    }                                                                                              \
    GB_OWN_STAGE(gb_run_call, Call, run)                                                           \
    GB_OWN_EXPORT const gb_exercise gridbench_exercise = {                                         \
        sizeof(Call), gb_make_call, gb_run_call, prepare_call, finish_call, gb_destroy_call};

#define GB_EXERCISE(Call, make, run) GB_OWN_EXERCISE(Call, make, run, NULL, NULL)

/* prepare() comes before every run(), and finish() after it. Neither is timed, and the outputs are
 * compared after finish(). Several inputs may be prepared at once, so objects live in the Call. */
#define GB_STAGED_EXERCISE(Call, make, prepare, run, finish)                                       \
    GB_OWN_STAGE(gb_prepare_call, Call, prepare)                                                   \
    GB_OWN_STAGE(gb_finish_call, Call, finish)                                                     \
    GB_OWN_EXERCISE(Call, make, run, gb_prepare_call, gb_finish_call)

#ifdef __cplusplus
}
#endif

#endif
