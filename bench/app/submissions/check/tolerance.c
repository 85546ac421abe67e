#include "bench/app/submissions/check/tolerance.h"

#include <float.h>
#include <sys/param.h>

enum { NUDGED_RUNS = 9, MARGIN = 4 };

static long double value_in(const Part *part, size_t element) {
    return element_at(part, elements_of(part), element);
}

static bool has_own_tolerance(const Outputs *expected) {
    return !isnan(expected->header.relative);
}

typedef struct {
    double relative, absolute;
} Tolerance;

/* What needs no further runs. The absolute part follows the array's largest element, since an
 * element near zero often comes from terms of that size. The relative part grows with the input,
 * since right code may add in a less lucky order than the reference, and lose half a unit at every
 * term. */
static Tolerance least_tolerance(const Outputs *expected, const Part *part) {
    if (has_own_tolerance(expected)) {
        return (Tolerance){expected->header.relative, expected->header.absolute};
    }
    const bool is_single = part->element_size == sizeof(float);
    const double relative = is_single ? 1e-5 : 1e-9;
    double largest = 0;
    for (size_t element = 0; element < part->count; element++) {
        const double size = fabs((double)value_in(part, element));
        largest = isfinite(size) && size > largest ? size : largest;
    }
    const double sum_error =
        (double)expected->header.longest_input * (is_single ? FLT_EPSILON : DBL_EPSILON) / 2;
    return (Tolerance){relative + sum_error,
                       0.1 * relative * largest + (is_single ? FLT_MIN : DBL_MIN)};
}

static bool part_agrees(Comparison *comparison) {
    const Part *const wanted = comparison->expected->parts[comparison->part];
    const Part *const found = comparison->actual->parts[comparison->part];
    if (memcmp(elements_of(wanted), elements_of(found), bytes_of(wanted)) == 0) {
        return true;
    }
    const bool is_floating = wanted->kind == FLOATING;
    const Tolerance least =
        is_floating ? least_tolerance(comparison->expected, wanted) : (Tolerance){0};
    for (size_t element = 0; element < wanted->count; element++) {
        const long double right = value_in(wanted, element);
        const long double given = value_in(found, element);
        if (right == given || (isnan(right) && isnan(given))) {
            continue;
        }
        const double share = least.relative * fabs((double)right);
        const double slack = comparison->slack ? comparison->slack[comparison->part][element] : 0;
        comparison->element = element;
        comparison->allowed = has_own_tolerance(comparison->expected)
                                  ? fmax(share, least.absolute)
                                  : share + least.absolute + slack;
        const bool is_close =
            has_own_tolerance(comparison->expected)
                ? gb_close((double)right, (double)given, least.relative, least.absolute)
                : isfinite(right) && fabsl(right - given) <= comparison->allowed;
        if (!is_floating || !is_close) {
            return false;
        }
    }
    return true;
}

bool is_within_tolerance(Comparison *comparison) {
    for (comparison->part = 0; comparison->part < comparison->expected->header.part_count;
         comparison->part++) {
        if (!part_agrees(comparison)) {
            return false;
        }
    }
    return true;
}

bool may_be_rounding(const Comparison *comparison) {
    const Part *const found = comparison->actual->parts[comparison->part];
    return found->kind == FLOATING && !has_own_tolerance(comparison->expected) &&
           isfinite(value_in(found, comparison->element));
}

/* The two directions of rounding add up. Of the nudges, the largest effect counts. A nudge moves
 * each input once, while a long sum rounds at every term, and such errors add up like a random
 * walk. */
static void add_slack(Comparison *doubt, const Outputs *moved, uint64_t mode) {
    const Outputs *const expected = doubt->expected;
    const size_t parts = expected->header.part_count;
    const double weight =
        mode < NUDGING ? MARGIN : MARGIN * sqrt((double)expected->header.longest_input) / NUDGE;
    if (!doubt->slack) {
        doubt->slack = arena_calloc(parts, sizeof *doubt->slack);
        for (size_t part = 0; part < parts; part++) {
            doubt->slack[part] = arena_calloc(expected->parts[part]->count, sizeof(double));
        }
    }
    for (size_t part = 0; part < parts && parts == moved->header.part_count; part++) {
        const Part *const usual = expected->parts[part];
        if (usual->kind != FLOATING || memcmp(usual, moved->parts[part], sizeof *usual) != 0) {
            continue;
        }
        for (size_t element = 0; element < usual->count; element++) {
            double *const slack = &doubt->slack[part][element];
            const double error = weight * (double)fabsl(value_in(moved->parts[part], element) -
                                                        value_in(usual, element));
            if (isfinite(error)) {
                *slack = mode < NUDGING ? *slack + error : fmax(*slack, error);
            }
        }
    }
}

/* Keeps the doubts that this run does not excuse, in order, and returns their number. */
static size_t ask_reference(const Exercise *exercise, Comparison **doubts, size_t count,
                            uint64_t mode) {
    const void **const inputs = arena_calloc(count, sizeof *inputs);
    for (size_t index = 0; index < count; index++) {
        inputs[index] = doubts[index]->input;
    }
    const Transcript run =
        exercise->expect(exercise, inputs, write_requests(exercise, "doubts", inputs, count),
                         (Order){.mode = mode, .count = count});
    size_t kept = 0;
    for (size_t index = 0; index < count; index++) {
        if (index < run.count) {
            add_slack(doubts[index], &run.answers[index], mode);
        }
        if (!is_within_tolerance(doubts[index])) {
            doubts[kept++] = doubts[index];
        }
    }
    return kept;
}

/* Wrong code has many doubts, and the first few settle it. */
Comparison *first_beyond_rounding(const Exercise *exercise, Comparison *doubts, size_t count) {
    Comparison **const open = arena_calloc(count, sizeof(Comparison *));
    for (size_t done = 0, batch = 8; done < count; done += batch, batch = count) {
        size_t left = MIN(batch, count - done);
        for (size_t index = 0; index < left; index++) {
            open[index] = &doubts[done + index];
        }
        for (uint64_t mode = exercise->reference_uses_rounding_mode ? NUDGING : ROUNDING_UP;
             left > 0 && mode < NUDGING + NUDGED_RUNS; mode++) {
            left = ask_reference(exercise, open, left, mode);
        }
        if (left > 0) {
            return open[0];
        }
    }
    return NULL;
}

const char *output_that_zeros_match(const Outputs *expected) {
    FOR_PARTS(part, *expected) {
        bool is_zero = true;
        bool zeros_pass = part->kind == FLOATING && has_own_tolerance(expected);
        for (size_t element = 0; zeros_pass && element < part->count; element++) {
            const double right = (double)value_in(part, element);
            is_zero &= right == 0;
            zeros_pass = gb_close(right, 0, expected->header.relative, expected->header.absolute);
        }
        if (zeros_pass && !is_zero) {
            return part->name;
        }
    }
    return NULL;
}
