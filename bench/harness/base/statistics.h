/* Estimates that assume nothing about how timings are distributed. */
#pragma once

#include <stddef.h>

/* The bounds are NAN where there is no interval. */
typedef struct {
    double value, low, high;
} Estimate;

enum { FEWEST_FOR_INTERVAL = 6 }; /* five samples miss the median in 1 of 16 trials */

enum { FEWEST_FOR_A_GATE = 7 }; /* whose first look takes half of the usual risk */

/* The chance that a 95% interval lies above the true value, and the same that it lies below. */
#define USUAL_RISK 0.025

/* Someone who takes more samples until an interval pleases them gets another chance of a false one
 * at each look. These shares of the usual risk, for looks 1, 2, 3 and so on, add up to it. Look 0
 * stands for an only one. */
static inline double risk_at_look(size_t look) {
    return look ? USUAL_RISK / (double)(look * (look + 1)) : USUAL_RISK;
}

/* The largest k for which the k-th smallest of `count` samples lies above the median with at most
 * this chance; 0 if there is none. */
size_t interval_rank(size_t count, double risk);

/* The median, with its 95% order-statistic interval. Needs count > 0. */
Estimate median_of(const double *samples, size_t count);

/* The value with that interval, which is stretched to hold it. */
Estimate centred_on(double value, Estimate interval);

/* As median_of(), for samples in order of time. Neighbours are related, so many rounds count only
 * as ten batches. */
Estimate median_of_rounds(const double *samples, size_t count, double risk);

/* The ratio of the medians. Its interval comes from the rounds' own ratios, top[i] / bottom[i], in
 * which whatever slowed a whole round cancels. */
Estimate paired_ratio(const double *top, const double *bottom, size_t count, double risk);

double mean_of(const double *samples, size_t count);
double standard_deviation(const double *samples, size_t count);

/* The least-squares exponent p in y = c * x^p, or NAN if x does not vary. */
double fitted_exponent(const double *x, const double *y, size_t count);

/* How far y = c * x is from the points: the root-mean-square error, as a fraction. */
double proportional_misfit(const double *x, const double *y, size_t count);

/* Half the width of a mean's 95% interval, by Student's t distribution. NAN below two samples. */
double margin_of_mean(double deviation, double count);
