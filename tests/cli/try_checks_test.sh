#!/usr/bin/env bash
# The bugs of fast code that only a rare input, a rare address or another thread shows.
# shellcheck source=tests/cli/common.sh
source "$(dirname "$0")/common.sh"

cat >peak.c <<'END'
#include <gridbench.h>
void peak(const int32_t *x, size_t n, size_t stride, int64_t *out);
typedef struct { size_t n, stride; int32_t *x; int64_t *out; } Call;
static void make(gb_maker *maker, Call *call) {
    call->n = gb_size(maker, "n", 0, 3000);
#ifdef STRIDED
    call->stride = gb_size(maker, "stride", call->n, call->n + 500);
#endif
    call->x = GB_INPUT(maker, "x", int32_t, call->n, 0, 2000000000);
    call->out = GB_OUTPUT(maker, "out", int64_t, 2);
}
static void run(Call *call) { peak(call->x, call->n, call->stride, call->out); }
GB_EXERCISE(Call, make, run)
END
cat >plain.c <<'END'
#include <stdint.h>
#include <stdlib.h>
#include <unistd.h>
void peak(const int32_t *x, size_t n, size_t stride, int64_t *out) {
    int64_t most = 0, large = 0;
    for (size_t i = 0; i < n; i++) {
        most = x[i] > most ? x[i] : most;
        large += x[i] >= 1234567891;
    }
    out[0] = most;
    out[1] = large;
}
END
with() { sed "$2" plain.c >"$1"; }
verdicts() {
    exits 1 gridbench try "$@" --format json "${brief[@]}"
    jq 'map({key: (.name | rtrimstr(".c")), value: .}) | from_entries' out >rows.json
}

with edge.c 's/>= 1234567891/> 1234567891/'
with lone.c 's/most = x.*/if (!(n == 67 \&\& i == 41 \&\& x[40] == x[42] \&\& x[0] == x[66])) &/'
with old-output.c 's/out\[1\] = large/*(double *)out *= 0; out[1] = large + (*(double *)out != 0); out[0] = most/; s/^    out\[0\] = most;//'
with aligned.c 's/^    out\[0\].*/& if (n \&\& (uintptr_t)x % 32) *(volatile int *)8 = 0;/'
with rounding.c 's/^    out\[0\].*/& int fesetround(int); fesetround(__x86_64__ ? 0xC00 : 0xC00000);/; 1i #ifndef __x86_64__\n#define __x86_64__ 0\n#endif'
with before.c 's/^void/__attribute__((no_sanitize("address"))) &/; s/^    out\[0\].*/& if (n) (void)((volatile int32_t *)x)[-1];/'
with unreached.c 's/^    out\[1\].*/&\n    if (n == 3 \&\& x[0] * 7U + x[1] * 3U == 123456U * x[2] + 99991U)\n        out[1] = abs(x[0]);/'
with stalls.c 's/^    out\[1\].*/& if (n == 160) usleep(300000);/; s/n == 160/n == 8 * 20 \&\& x[0] \% 4 != 5 \&\& !slept++/; 3a static int slept;'
with leaks.c 's/^    out\[1\].*/& void *volatile lost = malloc(100);/'
verdicts peak.c plain.c edge.c lone.c old-output.c aligned.c rounding.c before.c unreached.c stalls.c leaks.c --size 100 --cflags -fno-strict-aliasing
holds rows.json 'map_values(.verdict) == {plain: "accepted", edge: "wrong answer", lone: "wrong answer", "old-output": "wrong answer",
    aligned: "crash", rounding: "undefined behaviour", before: "memory error", unreached: "accepted", stalls: "accepted", leaks: "accepted"}'
holds rows.json '(.aligned.message | test("gb_align")) and (.rounding.message | test("floating-point")) and (.before.message | test("before the start of x"))'
holds rows.json '.unreached.unreached == "unreached.c:13" and .plain.unreached == null and .leaks.leaked_bytes >= 100 and .plain.leaked_bytes == null'
holds rows.json '.stalls.inputs >= .plain.inputs and .stalls.missed == null'

# The element that matters stays in view, and an exercise may promise alignment.
sed 's/^    call->x = /    gb_align(maker, 32);\n&/' peak.c >promising.c
exits 1 gridbench try promising.c aligned.c lone.c --replay "$(jq -r .lone.input rows.json)" --size 100 "${brief[@]}"
has out "^aligned.c: accepted"
has out "^  x\[67\] = \{ 0 \(41 times\) [1-9][0-9]* 0 \(25 times\) \}"
[[ ${SANITIZED:-0} == 0 ]] || exit 0

with packed.c 's/^    out\[1\].*/out[1] = large + (stride == n \&\& n * 3 % 256 == 69 \&\& n > 100);/'
verdicts peak.c plain.c packed.c -D STRIDED --size 100x100
holds rows.json '.packed.verdict == "wrong answer"'

if [[ $(uname -m) == x86_64 ]]; then
    with register.c 's/^    out\[1\].*/& __asm__ volatile("mov %rsp, %r13");/'
    with direction.c 's/^    out\[1\].*/& __asm__ volatile("std");/'
    verdicts peak.c plain.c register.c direction.c --size 100
    holds rows.json '(.register.message | test("register r13")) and (.direction.message | test("direction flag"))'
fi

# Threads
with reduces.c 's/^    for/#pragma omp parallel for reduction(max : most) reduction(+ : large) if (n > 200)\n&/'
with no-reduction.c 's/^    for/#pragma omp parallel for reduction(max : most) if (n > 200)\n&/'
sed 's/^    out\[1\].*/& int omp_get_max_threads(void); out[1] += omp_get_max_threads() > 8;/' reduces.c >few-threads.c
cat plain.c - >locks.c <<'END'
#include <pthread.h>
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static int counter;
static void *count(void *unused) {
    pthread_mutex_lock(&lock);
    counter++;
    pthread_mutex_unlock(&lock);
    return unused;
}
void count_twice(void) {
    pthread_t other;
    pthread_create(&other, NULL, count, NULL);
    count(NULL);
    pthread_join(other, NULL);
}
END
sed -i 's/^    out\[1\].*/& void count_twice(void); if (n > 200) count_twice();/' locks.c
sed '/pthread_mutex_.*lock(/s/.*//' locks.c >no-lock.c
verdicts peak.c plain.c reduces.c no-reduction.c few-threads.c locks.c no-lock.c --size 100 --threads 1
holds rows.json '.reduces.verdict == "accepted" and .locks.verdict == "accepted" and (.["few-threads"].message | test("OMP_NUM_THREADS=16"))'
if grep -E "races were not checked, since (that needs|ThreadSanitizer does not run here)" rows.json; then
    exit 77
fi
holds rows.json '.["no-reduction"] | .verdict == "data race" and .line == 9'
holds rows.json '.["no-lock"] | .verdict == "data race" and .line == 18 and (.message | test("other access is at no-lock.c:18"))'

# No rate where the time does not grow with the size.
with early.c 's/i < n;/i < n \&\& x[i] == x[0];/'
exits 0 gridbench try peak.c early.c "${brief[@]}"
has out "does not grow with the size.*--shape (constant|lowest|highest) it does not"
lacks out "B/s"
