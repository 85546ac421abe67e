/* Estimates that assume nothing about how timings are distributed. */
#pragma once

#include <stddef.h>

/* The bounds are NAN where there is no interval. */
typedef struct {
    double value, low, high;
} Estimate;

enum { FEWEST_FOR_INTERVAL = 6 }; /* five samples miss the median in 1 of 16 trials */

/* The largest k for which the k-th smallest and k-th largest of `count` samples enclose the median
 * with probability 95% or more; 0 if there is none. */
size_t interval_rank(size_t count);

/* The median, with its 95% order-statistic interval. Needs count > 0. */
Estimate median_of(const double *samples, size_t count);

/* The same for samples in order of time. Neighbours are related, so many rounds count only as ten
 * batches. */
Estimate median_of_rounds(const double *samples, size_t count);

/* The ratio of the medians. Its interval comes from the rounds' own ratios, top[i] / bottom[i], in
 * which whatever slowed a whole round cancels. */
Estimate paired_ratio(const double *top, const double *bottom, size_t count);

double mean_of(const double *samples, size_t count);
double standard_deviation(const double *samples, size_t count);

/* The least-squares exponent p in y = c * x^p, or NAN if x does not vary. */
double fitted_exponent(const double *x, const double *y, size_t count);

/* How far y = c * x is from the points: the root-mean-square error, as a fraction. */
double proportional_misfit(const double *x, const double *y, size_t count);

/* Half the width of a mean's 95% interval, by Student's t distribution. NAN below two samples. */
double margin_of_mean(double deviation, double count);
