#include "bench/harness/base/statistics.h"

#include "bench/harness/base/support.h"

#include <math.h>

/* The number of samples below the median is binomial. Logarithms keep 2^-count from underflowing.
 */
size_t interval_rank(size_t count, double risk) {
    double log_probability = -(double)count * log(2), tail = 0;
    for (size_t below = 0;; below++) {
        tail += exp(log_probability);
        if (tail > risk) {
            return below;
        }
        log_probability += log((double)(count - below) / (double)(below + 1));
    }
}

static double value_of(const void *sample) {
    return *(const double *)sample;
}

static Estimate median_at_risk(const double *samples, size_t count, double risk) {
    double *const sorted =
        memcpy(checked(calloc(count, sizeof *sorted)), samples, count * sizeof *sorted);
    sort_by(sorted, count, sizeof *sorted, value_of);
    const size_t rank = interval_rank(count, risk);
    const Estimate median = {(sorted[(count - 1) / 2] + sorted[count / 2]) / 2,
                             rank ? sorted[rank - 1] : NAN, rank ? sorted[count - rank] : NAN};
    free(sorted);
    return median;
}

Estimate median_of(const double *samples, size_t count) {
    return median_at_risk(samples, count, USUAL_RISK);
}

Estimate centred_on(double value, Estimate interval) {
    return isnan(interval.low)
               ? (Estimate){value, NAN, NAN}
               : (Estimate){value, fmin(interval.low, value), fmax(interval.high, value)};
}

/* A lower risk comes with samples from many timings, which are further apart. It also needs more
 * batches, since all of n lie on one side of the median with a chance of 2^-n. */
static size_t batches_for(size_t count, double risk) {
    const double usual = 10;
    return (size_t)(risk < USUAL_RISK ? fmax(fmax(usual, (double)count / 4), 2 - log2(risk))
                                      : usual);
}

Estimate median_of_rounds(const double *samples, size_t count, double risk) {
    const size_t batches = batches_for(count, risk);
    const Estimate all = median_at_risk(samples, count, risk);
    if (count < 2 * batches) {
        return all;
    }
    double *const medians = checked(calloc(batches, sizeof *medians));
    for (size_t batch = 0; batch < batches; batch++) {
        const size_t first = batch * count / batches;
        medians[batch] = median_of(samples + first, (batch + 1) * count / batches - first).value;
    }
    const Estimate median = centred_on(all.value, median_at_risk(medians, batches, risk));
    free(medians);
    return median;
}

static double *log_ratios(const double *top, const double *bottom, size_t count) {
    double *const logs = checked(calloc(count, sizeof *logs));
    for (size_t index = 0; index < count; index++) {
        logs[index] = log(top[index] / bottom[index]);
    }
    return logs;
}

Estimate paired_ratio(const double *top, const double *bottom, size_t count, double risk) {
    double *const logs = log_ratios(top, bottom, count);
    const Estimate median = median_of_rounds(logs, count, risk);
    free(logs);
    return centred_on(median_of(top, count).value / median_of(bottom, count).value,
                      (Estimate){NAN, exp(median.low), exp(median.high)});
}

double mean_of(const double *samples, size_t count) {
    double sum = 0;
    for (size_t index = 0; index < count; index++) {
        sum += samples[index];
    }
    return sum / (double)count;
}

static double squared_deviations(const double *samples, size_t count) {
    const double mean = mean_of(samples, count);
    double sum = 0;
    for (size_t index = 0; index < count; index++) {
        sum += (samples[index] - mean) * (samples[index] - mean);
    }
    return sum;
}

double standard_deviation(const double *samples, size_t count) {
    return sqrt(squared_deviations(samples, count) / (double)(count - 1));
}

double fitted_exponent(const double *x, const double *y, size_t count) {
    double sum_x = 0, sum_y = 0, sum_xx = 0, sum_xy = 0;
    for (size_t index = 0; index < count; index++) {
        const double log_x = log(x[index] / x[0]), log_y = log(y[index] / y[0]);
        sum_x += log_x;
        sum_y += log_y;
        sum_xx += log_x * log_x;
        sum_xy += log_x * log_y;
    }
    const double spread = (double)count * sum_xx - sum_x * sum_x;
    return spread > 0 ? ((double)count * sum_xy - sum_x * sum_y) / spread : NAN;
}

double proportional_misfit(const double *x, const double *y, size_t count) {
    double *const logs = log_ratios(y, x, count);
    const double error = sqrt(squared_deviations(logs, count) / (double)count);
    free(logs);
    return expm1(error);
}

double margin_of_mean(double deviation, double count) {
    static const double quantiles[] = {12.706, 4.303, 3.182, 2.776, 2.571,
                                       2.447,  2.365, 2.306, 2.262};
    if (!(count >= 2)) {
        return NAN;
    }
    /* Beyond the table, this formula is above the true quantile by at most 1%. */
    const double quantile = count <= 10 ? quantiles[(size_t)count - 2] : 1.96 + 2.7 / (count - 1);
    return quantile * deviation / sqrt(count);
}
