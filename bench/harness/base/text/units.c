#include "bench/harness/base/text/units.h"

#include "bench/harness/base/support.h"

#include <inttypes.h>
#include <math.h>

/* Empty unless `value` is finite. */
static PRINTF_LIKE(2) const char *label_for(double value, const char *format, ...) {
    return isfinite(value) ? FORMAT_ARGUMENTS(format) : "";
}

const char *number_text(double value) {
    if (!(value >= 999.5 && value < 999.5e6)) {
        const bool plain = value >= 0.001 && value < 999.5;
        const int decimals = plain ? 2 - (int)floor(log10(value / 0.9995)) : 0;
        return plain ? label_for(value, "%.*f", decimals, value) : label_for(value, "%.3g", value);
    }
    const double step = pow(10, floor(log10(value)) - 2);
    const int32_t whole = (int32_t)(round(value / step) * step);
    return whole < 1000000 ? label_for(value, "%d,%03d", whole / 1000, whole % 1000)
                           : label_for(value, "%d,%03d,000", whole / 1000000, whole / 1000 % 1000);
}

/* Each unit is a thousand of the one before; the list ends with NULL. */
static const char *scaled(double value, const char *const *units) {
    for (; value >= 999.5 && units[1]; units++) {
        value /= 1000;
    }
    return label_for(value, "%s%s", number_text(value), *units);
}

static size_t fixed_time_unit = SIZE_MAX;

void fix_time_unit(size_t unit) {
    fixed_time_unit = unit;
}

const char *time_text(double nanoseconds) {
    static const char *const units[] = {" ns", " µs", " ms", " s", NULL};
    return fixed_time_unit == SIZE_MAX ? scaled(nanoseconds, units)
                                       : scaled(nanoseconds / pow(1000, (double)fixed_time_unit),
                                                (const char *[]){units[fixed_time_unit], NULL});
}

const char *bytes_text(double bytes) {
    return scaled(bytes / 1000, (const char *[]){" kB", " MB", " GB", NULL});
}

const char *rate_text(double per_second) {
    return scaled(per_second, (const char *[]){"", " k", " M", " G", " T", " P", NULL});
}

const char *duration_text(double seconds) {
    const double minutes = seconds / 60, hours = minutes / 60, days = hours / 24;
    if (days >= 2) {
        return days < 730 ? label_for(days, "%.0f days", days)
                          : label_for(days, "%.3g years", days / 365);
    }
    if (minutes >= 2) {
        return hours < 2 ? label_for(minutes, "%.0f min", minutes)
                         : label_for(hours, "%.0f hours", hours);
    }
    return label_for(seconds, seconds < 9.95 ? "%.2g s" : "%.0f s", seconds);
}

const char *percent_text(double fraction) {
    return label_for(fraction, "%.0f%%", 100 * fraction);
}

const char *ratio_text(double ratio) {
    return label_for(ratio, "%s×", number_text(ratio));
}

const char *factor_text(double factor, const char *above_one, const char *below_one) {
    return arena_printf("%s %s", ratio_text(fmax(factor, 1 / factor)),
                        factor > 1 ? above_one : below_one);
}

const char *interval_text(Estimate ratio) {
    return label_for(ratio.low, "%s to %s", number_text(ratio.low), number_text(ratio.high));
}

const char *size_text(int64_t rows, int64_t columns) {
    if (rows < 0) {
        return "";
    }
    return columns ? arena_printf("%" PRId64 "x%" PRId64, rows, columns)
                   : arena_printf("%" PRId64, rows);
}

char *case_name(const char *study, const gb_case *of) {
    const char *const shape = of->shape ? of->shape : "";
    return arena_printf(of->pool ? "%s%s%s %s, pool of %zu" : "%s%s%s %s", study, *shape ? " " : "",
                        shape, size_text(of->rows, of->columns), of->pool);
}
