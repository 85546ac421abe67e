#!/usr/bin/env bash
# Google Benchmark's own compare.py reads the result files.
# shellcheck source=tests/cli/common.sh
source "$(dirname "$0")/common.sh"

tool=/usr/share/benchmark/compare.py
[[ -e $tool && -e /usr/include/benchmark/benchmark.h ]] && /usr/bin/python3 -c 'import scipy' || exit 77

for file in old.json new.json; do
    exits 0 gridbench run --problem lab --size 5,12 --variant simd,cycles "${brief[@]}" \
        --benchmark_repetitions=9 --benchmark_out="$file"
done
exits 0 /usr/bin/python3 "$tool" --no-color benchmarks old.json new.json
has out "cycles.*_pvalue"
has out "OVERALL_GEOMEAN"

# It runs the programs too, with its own flags.
exits 0 /usr/bin/python3 "$tool" --no-color -a benchmarks "$build_dir/gridbench" "$build_dir/gridbench" \
    --benchmark_filter=lab/pinch/.*/5x5 --benchmark_min_time=0.001
has out "pinch.*_median"
exits 0 /usr/bin/python3 "$tool" --no-color -a benchmarks "$build_dir/tests/awkward-study" "$build_dir/tests/awkward-study" \
    --benchmark_filter=faulty/good --benchmark_min_time=0.001
has out "good.*_median"

exits 0 gridbench --benchmark_filter=lab/pinch/.*/5x5 --benchmark_dry_run --benchmark_time_unit=ms --benchmark_color=false \
    --benchmark_counters_tabular=true --benchmark_enable_random_interleaving=true --benchmark_perf_counters=CYCLES \
    --benchmark_min_warmup_time=0.01 --benchmark_display_aggregates_only=true --benchmark_context=job=7,seed=9 --benchmark_out=dry.json
has out "pinch.* ms "
holds dry.json '.context.job == "7" and .context.seed == 1 and .context.repetitions == 1 and .benchmarks[0].iterations == 1'

# And its own files open here.
c++ -O2 "$source_dir/tests/fixtures/google_benchmark.cpp" -lbenchmark -o theirs
exits 0 ./theirs --benchmark_min_time=0.002 --benchmark_filter=Count\|Micro --benchmark_out=once.json
exits 0 ./theirs --benchmark_min_time=0.002 --benchmark_repetitions=6 --benchmark_out=repeated.json
for file in once repeated; do
    exits 0 gridbench report "$file.json" --out "$file"
    has "$file/benchmarks-sizes.svg" "InMicroseconds"
    has "$file/report.md" "unpaired and unchecked"
done
has repeated/details.md "Broken.*FAILED, no device"
jq '.benchmarks |= map(select(.real_time) | .real_time = (if .time_unit == "us" then 2 else 2000 end))' once.json >even.json
exits 0 gridbench report even.json --out even
has even/details.md '\| InMicroseconds \| 1\.00× \| 2\.00 µs'
jq '.benchmarks[].real_time *= 1.5' even.json >slower.json
exits 0 gridbench compare even.json slower.json
has out "Count/64.*no verdict"
jq '(.benchmarks[] | select(.real_time) | .real_time) = 2000' repeated.json >even.json
jq '(.benchmarks[] | select(.real_time) | .real_time) = 3000' repeated.json >slower.json
exits 1 gridbench compare even.json slower.json
has out "Count/64.*REGRESSION"
