#!/usr/bin/env bash
# compare, and the result files that it reads.
# shellcheck source=tests/cli/common.sh
source "$(dirname "$0")/common.sh"

scale() {
    jq --argjson by "$1" '(.benchmarks[] | select(.variant == "naive") | .real_time) *= $by' steady.json
}
jq '.benchmarks[].real_time = 1000' "$sample" >steady.json

# The sample of format version 1 opens whole.
exits 0 gridbench report "$sample" --out sample
[[ $(grep -c '"median"' sample/summary.csv) == $(grep -c '"aggregate_name":"median"' "$sample") ]] || fail "rows were lost"
has sample/details.md "skipped, does not take this size"

exits 0 gridbench compare "$sample" "$sample"
lacks out "REGRESSION|faster"
scale 1.5 >slower.json
exits 1 gridbench compare steady.json slower.json
has out "naive.*\+50\.0%.*REGRESSION"
exits 0 gridbench compare steady.json slower.json --threshold 60
exits 0 gridbench compare slower.json steady.json
has out "naive.*faster"
scale 1.04 >drifted.json
exits 0 gridbench compare steady.json drifted.json --threshold 1
exits 1 gridbench compare steady.json drifted.json --threshold 1 --drift 0

jq '.context.cpu_model = "another" | del(.benchmarks[] | select(.variant == "simd"))' steady.json >other.json
refuses 0 "machines differ" gridbench compare steady.json other.json
has out "simd.*only in old"
exits 1 gridbench compare steady.json other.json --require-all

# A slowdown that many benchmarks share is not taken for the machine's drift.
jq '(.benchmarks[] | select(.isa != "baseline") | .real_time) *= 1.15' steady.json >vectors.json
exits 1 gridbench compare steady.json vectors.json
jq '.context.compiler = "gcc 99" | .context.flags = "-Ofast"' slower.json >newer.json
exits 0 gridbench report steady.json newer.json --out both
has both/details.md "gcc 99 -Ofast \| ratio"
has both/details.md "naive .* 0\.667×"
jq '.benchmarks = []' steady.json >empty.json
refuses 2 "no benchmark in common" gridbench compare steady.json empty.json

jq '.context.format_version = 2' "$sample" >later.json
refuses 2 "version 2 is newer" gridbench compare later.json "$sample"
head -c 3000 "$sample" >cut.json
refuses 2 "not valid JSON" gridbench report cut.json
jq '.benchmarks[0].real_time = null' "$sample" >damaged.json
refuses 2 "damaged.*real_time" gridbench compare "$sample" damaged.json

program=$build_dir/gridbench
exits 0 gridbench compare "$program" "$program" --problem rectangle --size 6,8 --variant gray,prefix --threshold 100000 "${brief[@]}"
has out "^4 compared"
exits 0 gridbench compare "$program" "$program" "$program" --problem lab --size 5 --variant naive,cycles \
    --threshold 100000 --format json --out three "${brief[@]}"
holds out '.paired and .compared == 4 and (.comparisons | length) == 2'
has three/compare-builds.svg "run 3"
exits 0 rsvg-convert three/compare-builds.svg
exits 0 gridbench report three/run-{1,3}.json --out again
exits 1 gridbench compare "$program" "$build_dir/tests/broken-gridbench" --problem rectangle --size 6 \
    --benchmark_filter 'gray|wrong' --threshold 100000 "${brief[@]}"
has out "wrong.*FAILED in new"
refuses 2 "two result files or two programs" gridbench compare "$program" "$sample"
[[ ! -e results ]] || fail "compare left a run behind"

# A variant that falls out of the budget is a regression, as a program and in a file of any release.
gate=(--budget 1 --threshold 1000 "${brief[@]}")
exits 1 gridbench compare "$build_dir"/tests/gated-{usual,slow} "${gate[@]}" --out overrun
has out "changed.* > [0-9]+ ms +REGRESSION: over the budget, at more than"
exits 1 gridbench compare overrun/run-{1,2}.json --threshold 1000
jq 'del(.context.skipped[] | .exceeds_time, .predicted_time)' overrun/run-2.json >first-release.json
exits 1 gridbench compare overrun/run-1.json first-release.json --threshold 1000
exits 0 gridbench compare overrun/run-{1,2}.json --threshold 1000 --variant steady
has out "^1 compared"
jq '.context.complete = false' other.json >interrupted.json
exits 1 gridbench compare steady.json interrupted.json

exits 1 gridbench compare "$build_dir"/tests/gated-{usual,wrong} "${gate[@]}"
has out "DIFFERENT ANSWERS in gated 7, input 1"
for build in usual wrong; do
    exits 0 "gated-$build" "${brief[@]}" --benchmark_out "$build.json"
done
exits 1 gridbench compare usual.json wrong.json --threshold 1000
has out "/steady/.*DIFFERENT ANSWERS"
exits 0 gated-wrong "${brief[@]}" --seed 2 --benchmark_out wrong.json
exits 0 gridbench compare usual.json wrong.json --threshold 1000
exits 0 gridbench compare "$build_dir"/tests/gated-{usual,tolerant} "${gate[@]}"
has out "gated 7 cannot be compared across programs"

# A slower machine is told from slower code: by the yardstick, by waiting, or by lost CPU time.
jq '.benchmarks[] += {cpu_time: 1000, yardstick_time: 100, waiting_time: 0}' steady.json >idle.json
changed() { jq ".benchmarks[] |= ($1)" idle.json >changed.json; }
changed '.real_time = 1300 | .cpu_time = 1300 | .yardstick_time = 130'
exits 0 gridbench compare idle.json changed.json
has out "the machine explains up to \+30%"
changed '.real_time = 1300 | .waiting_time = 300'
exits 0 gridbench compare idle.json changed.json
changed '.real_time = 1700 | .cpu_time = 1700 | .yardstick_time = 130'
exits 1 gridbench compare idle.json changed.json
changed '.real_time = 1300 | .cpu_time = 1300'
exits 1 gridbench compare idle.json changed.json
cp "$source_dir"/tests/fixtures/imports/same-code-*.json .
exits 0 gridbench compare same-code-{old,new}.json
has out "Warning from the new run: the machine was busy"
jq '.benchmarks[] |= (.real_time *= 1.25 | .cpu_time *= 1.25)' same-code-new.json >changed.json
exits 1 gridbench compare same-code-old.json changed.json

# A neighbour explains a slowdown only where a quiet run is held against one on a shared core.
quiet() { jq '.context.quiet_share = 1 | (.benchmarks[] | select(.aggregate_name == "median")).quiet = true' "$1" >"quiet-$1"; }
quiet steady.json
quiet slower.json
exits 0 gridbench compare quiet-steady.json slower.json
has out "one was timed on a quiet core, and the other on a shared core"
has out "could not tell"
lacks out "0 failed or slower"
exits 0 gridbench compare slower.json quiet-steady.json
lacks out "faster"
exits 1 gridbench compare quiet-steady.json quiet-slower.json
scale 2.5 >far-slower.json
exits 1 gridbench compare quiet-steady.json far-slower.json
scale 1.045 >close.json
quiet close.json
exits 1 gridbench compare quiet-steady.json quiet-close.json --threshold 2
exits 0 gridbench compare steady.json close.json --threshold 2
exits 0 gridbench report quiet-steady.json --out quiet
lacks quiet/report.md "These were timed on a shared core"
jq '.context.quiet_share = 0' steady.json >crowded.json
exits 0 gridbench report crowded.json --out crowded
[[ $(grep -c "timed on a shared core" crowded/report.md) == 1 ]] || fail "the shared core is not named once"
has crowded/chart-data/index.txt "ladder.*shared core"

# Of two tried files, only the user's row is judged, even under another name.
tried() {
    jq --arg name "$2" '(.context.studies[].kinds) = {($name): "your own"}
        | (.benchmarks[] | select(.variant == "simd")) |= (.variant = $name | .run_name |= sub("simd"; $name))' "$1"
}
tried steady.json a.c >first.json
tried slower.json b.c >second.json
exits 0 gridbench compare first.json second.json
has out "a.c.*now b.c"
lacks out naive
