#!/usr/bin/env bash
# The default tolerance takes right code that rounds differently, and refuses code that is subtly wrong.
# shellcheck source=tests/cli/common.sh
source "$(dirname "$0")/common.sh"

# task MOST_N INPUTS OUTPUTS RANGE reads the body of f(). FORM 0 is the reference, 1 is right and 2 is wrong.
task() {
    cat >task.c <<END
#include <gridbench.h>
void f(const float *x, size_t n, float *y);
typedef struct { size_t n; float *x, *y; } Call;
static void make(gb_maker *maker, Call *call) {
    const size_t n = call->n = gb_size(maker, "n", 1, $1);
    call->x = GB_INPUT(maker, "x", float, $2, -$4, $4);
    call->y = GB_OUTPUT(maker, "y", float, $3);
}
static void run(Call *call) { f(call->x, call->n, call->y); }
GB_EXERCISE(Call, make, run)
END
    printf '#include <complex.h>\n#include <math.h>\n#include <stddef.h>\nvoid f(const float *x, size_t n, float *y) {\n%s\n}\n' "$(cat)" >f.c
    exits 1 gridbench try task.c f.c -D FORM=0,1,2 --format json "${brief[@]}"
    holds out 'sort_by(.name) | map(.verdict) == ["accepted", "accepted", "wrong answer"]'
}

# A dot product, which drops its last term only when it is long.
task 3000 '2 * n' 1 1 <<'END'
float sums[8] = {0};
for (size_t i = 0; i < n - (FORM == 2 && n > 500); i++) sums[FORM ? i % 8 : 0] += x[i] * x[n + i];
*y = ((sums[0] + sums[1]) + (sums[2] + sums[3])) + ((sums[4] + sums[5]) + (sums[6] + sums[7]));
END
[[ ${SANITIZED:-0} == 0 ]] || exit 0

# A matrix product, which keeps only 11 bits of one factor. The reference rounds once, from a double.
task 12 '2 * n * n' 'n * n' 1 <<'END'
for (size_t i = 0; i < n * n; i++) {
    double exact = 0;
    y[i] = 0;
    for (size_t k = n; k-- > 0;) {
        const float a = x[i / n * n + k], b = x[n * n + k * n + i % n];
        exact += (double)a * b;
        y[i] += (FORM == 2 ? roundf(a * 2048) / 2048 : a) * b;
    }
    if (FORM == 0) y[i] = exact;
}
END

# Softmax, whose outputs are small. The wrong one leaves the last term out of a long sum.
task 600 n n 10 <<'END'
float largest = FORM ? x[0] : 0, sum = 0;
for (size_t i = 0; FORM && i < n; i++) largest = fmaxf(largest, x[i]);
for (size_t i = 0; i < n; i++) y[i] = expf(x[i] - largest);
for (size_t i = 0; i < n - (FORM == 2 && n > 300); i++) sum += y[FORM ? n - 1 - i : i];
for (size_t i = 0; i < n; i++) y[i] = FORM ? y[i] * (1 / sum) : y[i] / sum;
END

# A fast Fourier transform against the definition. The wrong one has five digits of pi.
task 5 '1 << n' '2 << n' 1 <<'END'
const size_t size = (size_t)1 << n;
float complex z[32] = {0};
for (size_t i = 0; i < size; i++) {
    size_t reversed = 0;
    for (size_t bit = 0; bit < n; bit++) reversed |= (i >> bit & 1) << (n - 1 - bit);
    double complex sum = 0;
    for (size_t j = 0; !FORM && j < size; j++) sum += x[j] * cexp(-2 * M_PI * I * (i * j % size) / size);
    z[i] = FORM ? x[reversed] : sum;
}
for (size_t half = 1; FORM && half < size; half *= 2)
    for (size_t i = 0; i < size; i++)
        if (!(i & half)) {
            const float complex turned = z[i + half] * cexpf(-I * (FORM == 2 ? 3.1415f : (float)M_PI) * (i % half) / half);
            z[i + half] = z[i] - turned;
            z[i] += turned;
        }
for (size_t i = 0; i < size; i++) y[2 * i] = crealf(z[i]), y[2 * i + 1] = cimagf(z[i]);
END

# A polynomial for exp(), against the math library. The wrong one is two terms short.
exponential='for (size_t i = 0; i < n; i++) {
    const float k = roundf(x[i] * 1.44269504f), r = x[i] - k * 0.693359375f + k * 2.12194440e-4f;
    float sum = 1;
    for (int term = FORM == 2 ? 4 : 6; term > 0; term--) sum = 1 + sum * r / term;
    y[i] = FORM ? ldexpf(sum, k) : expf(x[i]);
}'
task 40 n n 20 <<<"$exponential"

# A tolerance of the exercise's own keeps its meaning, and one that lets zeros pass is named.
sed -i 's/^    call->y = .*/& gb_tolerance(maker, 1e-3, 1e9);/' task.c
exits 0 gridbench try task.c f.c -D FORM=0,2 "${brief[@]}"
has err "all zeros would pass for 'y'"
