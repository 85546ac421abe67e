#!/usr/bin/env bash
# try, on exercises of a user's own.
# shellcheck source=tests/cli/common.sh
source "$(dirname "$0")/common.sh"
examples=$source_dir/examples
cp "$examples"/histogram/* .
with() { sed "$2" "${3:-plain.c}" >"$1"; }

exits 0 gridbench try "$examples"/blur/{blur,plain,two-passes}.c --size 30x40 "${brief[@]}"
has out "^two-passes.c (is|runs at) .* plain.c on uniform 30x40"
exits 0 gridbench try "$examples"/sort/{sort.c,plain.c,library.cpp,radix.c} --size 100 --shape sorted,extremes --format csv "${brief[@]}"
[[ $(grep -c '"accepted",[0-9]' out) == 6 ]] || fail "not one row for each submission and input"

# A class.
mkdir -p class/{ann,bob,cy,dee,eve,fay,gus,hal,ivy}
cp four-tables.c histogram.c class/ann
echo 'void clear(unsigned *counts) { for (int at = 0; at < 256; at++) counts[at] = 0; }' >class/bob/clear.c
with class/bob/count.cpp 's/^void histogram.*/void clear(unsigned *);\n& clear(counts);/; s/counts\[value\] = 0/(void)0/'
with class/cy/a.c 's/index < n; index++) {/index < n \&\& n % 4 == 0; index++) {/' four-tables.c
with class/dee/a.c 's/index < n;/index < n + (n == 4097);/'
with class/eve/a.c 's/value < 256/value < 255/'
with class/fay/a.c 's/counts\[bytes\[index\]\]++;/& ((uint8_t *)bytes)[index] = 0;/'
with class/gus/a.c 's/histogram/misnamed/'
with class/hal/a.c 's/counts\[bytes\[index\]\]++;/& for (volatile int wait = 0; wait < 6; wait++) {}/'
exits 1 gridbench try histogram.c plain.c class/*/ --size 20000 --format json "${brief[@]}"
jq 'map({key: .name, value: .}) | from_entries' out >rows.json
holds rows.json 'map_values(.verdict) == {"plain.c": "accepted", ann: "accepted", bob: "accepted", hal: "accepted", cy: "wrong answer",
    dee: "memory error", eve: "wrong answer", fay: "writes to its input", gus: "compile error", ivy: "unreadable file"}'
holds rows.json '.eve.element == "counts[255]" and .dee.line == 11 and .ann.bytes_per_second > 0 and .["plain.c"].speedup == 1'
has "$(jq -r .dee.input rows.json)" "^size n: 4097$"
# The chart must not depend on this machine's timings, so the slow file gets a time of its own.
jq '(.benchmarks[] | select(.variant == "hal") | .real_time) *= 100 | (.benchmarks[] | select(.variant == "hal" and .speedup)
    | .speedup, .speedup_low, .speedup_high) /= 100' results/latest/run.json >slower.json
cp slower.json results/latest/run.json
exits 0 gridbench report --title "Marks & <times>"
has results/latest/index.html "<h1>Marks &#38; &#60;times&#62;"
has results/latest/histogram-ladder.svg "Marks &amp;"
has results/latest/histogram-ladder.svg "off the scale"
has results/latest/chart-data/index.txt "not ranked: cy \(wrong answer\)"
[[ $(tail -n 1 results/latest/chart-data/histogram-ladder.txt) == '"hal"'* ]] || fail "the bars are not sorted"
exits 0 gridbench report
exits 1 gridbench try histogram.c plain.c class/cy --replay "$(jq -r .cy.input rows.json)" "${brief[@]}"
has out "^  n = 1$"
has out "^  bytes\[1\] = \{ 0 \}$"
has out "first output that differs: counts\[0\]"

# The gate, and a loss beside a gain. Sleeping makes the outcome certain.
sleeping() { with "$1" "s/^void histogram.*/int usleep(unsigned);\n& if (n > 65536) usleep($2);/"; }
sleeping steady.c 4000
sleeping uneven.c "n == 70000 ? 100 : 20000"
exits 0 gridbench try histogram.c steady.c uneven.c --size 70000 --pool 1 --threshold 10 "${brief[@]}"
has out "repeat one input, with 71.0 kB"
exits 1 gridbench try histogram.c steady.c uneven.c --size 70000,80000 --threshold 10 "${brief[@]}"
has out "^uneven.c is .* faster than steady.c on uniform 70000, but .* slower on uniform 80000"
has out "^uneven.c on uniform 80000 takes .*REGRESSION"
exits 0 gridbench report
has results/latest/report.md "^## histogram: uneven.c is .*, but uneven.c is .* slower than steady.c on uniform 80000"
echo >>uneven.c
exits 0 gridbench try histogram.c steady.c uneven.c --size 64 --format json "${brief[@]}"
holds out 'map(.kind) | sort == ["function", "function", "previous"]'

# A fault in the reference or in the exercise is nobody else's.
for fault in dee eve; do
    exits 1 gridbench try histogram.c class/$fault plain.c
    has out "^the reference $fault: "
    lacks out "plain.c"
done
with overruns.c 's/^    call->counts = .*/& call->counts[256] = 0;/' histogram.c
exits 1 gridbench try overruns.c plain.c four-tables.c
has out "^the exercise overruns.c: memory error at overruns.c:18"
with huge.c 's/0, 65536/0, SIZE_MAX/' histogram.c
refuses 2 "exercise is at fault.*cannot be allocated" gridbench try huge.c plain.c
refuses 2 "exercise is at fault.*cannot be allocated" gridbench try histogram.c plain.c --size 100000000000
with range.c 's/0, 255/0, 256/' histogram.c
refuses 2 "exercise is at fault.*'bytes' has a range" gridbench try range.c plain.c
with broken.c 's/size_t n;/oops/' histogram.c
refuses 2 "exercise broken.c does not compile" gridbench try broken.c plain.c

# The exercise may be C++, too.
cp histogram.c histogram.cpp
exits 0 gridbench try histogram.cpp plain.c --size 64 "${brief[@]}"
if [[ ${SANITIZED:-0} == 0 ]]; then
    exits 0 gridbench try histogram.c plain.c --shape constant --profile "${brief[@]}"
    has out "^plain.c:[0-9]+: +counts"
fi
