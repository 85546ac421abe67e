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
has sample/report.md "skipped, does not take this size"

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
has both/report.md "gcc 99 -Ofast \| ratio"
has both/report.md "naive .* 0\.667×"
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
has three/compare-builds.svg "#3"
exits 0 rsvg-convert three/compare-builds.svg
exits 0 gridbench report three/run-{1,3}.json --out again
exits 1 gridbench compare "$program" "$build_dir/tests/broken-gridbench" --problem rectangle --size 6 \
    --benchmark_filter 'gray|wrong' --threshold 100000 "${brief[@]}"
has out "wrong.*FAILED in new"
refuses 2 "two result files or two programs" gridbench compare "$program" "$sample"
[[ ! -e results ]] || fail "compare left a run behind"
