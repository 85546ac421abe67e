#include "bench/harness/profile/small_cases.h"

#include "bench/harness/measure/pool.h"

#include <math.h>

bool can_resize(const PlannedCase *planned) {
    return !planned->input_count && (planned->study->refuse || planned->study->case_count > 1);
}

static bool is_valid(Runner runner, gb_case of, const gb_case *original) {
    const gb_study *const study = runner.study;
    return of.rows > 0 && (of.columns > 0 || !original->columns) &&
           variant_takes(runner.variant, &of) &&
           !(study->refuse && study->refuse(&of, study->data));
}

/* Fewer rows leave the inner loops as they were. A power of two leaves no odd rows for a slower
 * path. */
bool find_cases_in_cache(Runner runner, gb_case of, double footprint, double room,
                         gb_case found[2]) {
    enum { FEWEST_ROWS = 16 };
    const double most_elements = case_elements(&of) * room / footprint;
    found[0] = of;
    for (found[0].rows = FEWEST_ROWS; 2 * case_elements(&found[0]) <= most_elements;) {
        found[0].rows *= 2;
    }
    found[1] = found[0];
    found[1].rows /= 2;
    if (of.columns && case_elements(&found[0]) <= most_elements &&
        is_valid(runner, found[0], &of) && is_valid(runner, found[1], &of)) {
        return true;
    }

    for (found[1] = of; found[1].rows > 0 &&
                        (found[1].rows == of.rows || case_elements(&found[0]) > most_elements);) {
        found[0] = found[1];
        found[1].rows /= 2;
        found[1].columns /= 2;
    }
    return is_valid(runner, found[0], &of) && is_valid(runner, found[1], &of);
}

static bool halve_case(Runner runner, gb_case *of) {
    const gb_case halves[] = {{of->rows / 2, of->columns / 2, .shape = of->shape},
                              {of->rows / 2, of->columns, .shape = of->shape},
                              {of->rows, of->columns / 2, .shape = of->shape}};
    FOR_EACH(half, &halves[0], COUNT_OF(halves)) {
        if (case_elements(half) < case_elements(of) && is_valid(runner, *half, of)) {
            *of = *half;
            return true;
        }
    }
    return false;
}

static double bytes_of_case(const gb_study *study, gb_case of) {
    Pool pool = pool_open(&(PlannedCase){.study = study, .of = of}, 1, 1);
    const double bytes = pool.count ? pool_mean(&pool, study->bytes) : NAN;
    pool_close(&pool);
    return bytes;
}

bool weigh_cases_for_cache(Runner runner, gb_case of, double other_bytes, double room,
                           gb_case found[2]) {
    const double scale = 1 + other_bytes / bytes_of_case(runner.study, of);
    for (found[0] = of; halve_case(runner, &found[0]);) {
        if (scale * bytes_of_case(runner.study, found[0]) <= room) {
            found[1] = found[0];
            return halve_case(runner, &found[1]);
        }
    }
    return false;
}

/* Without a refuse() to ask, only halves are safe: they keep a power of two. */
bool shrink_case(Runner runner, gb_case *of) {
    const int64_t quarters = runner.study->refuse ? 3 : 2;
    const gb_case shorter = {of->rows * quarters / 4, of->columns, .shape = of->shape};
    const gb_case narrower = {of->rows, of->columns * quarters / 4, .shape = of->shape};
    const gb_case smaller = {shorter.rows, narrower.columns, .shape = of->shape};
    /* Long rows keep the inner loops like the real ones, unless the work grows faster with the
     * rows. */
    const bool rows_cost_more = of->columns && operations_of(runner.variant, &shorter) <
                                                   0.7 * operations_of(runner.variant, &narrower);
    const bool prefers_rows = !of->columns || (rows_cost_more && of->rows > 4) ||
                              of->rows >= of->columns ||
                              (of->rows > 12 && 8 * of->rows > of->columns);
    const gb_case choices[] = {prefers_rows ? shorter : narrower, smaller,
                               prefers_rows ? narrower : shorter};
    FOR_EACH(choice, &choices[0], COUNT_OF(choices)) {
        if (case_elements(choice) < case_elements(of) && is_valid(runner, *choice, of)) {
            *of = *choice;
            return true;
        }
    }
    return false;
}
