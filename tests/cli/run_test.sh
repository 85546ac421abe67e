#!/usr/bin/env bash
# run: its options, its formats, and what it never loses.
# shellcheck source=tests/cli/common.sh
source "$(dirname "$0")/common.sh"

small=(gridbench run --problem rectangle --size 8 "${brief[@]}")

exits 0 "${small[@]}" --variant naive,gray,gray,openmp --isa baseline,"$(gridbench list --json |
    jq -r 'first(.[] | select(.variant == "simd")).isa')" --threads 1,2
has out "speed-up"
has err "left"
first=$(readlink results/latest)
cp results/latest/run.json run.json
holds run.json '.context | .format_version == 1 and .complete and .seed == 1 and .cpu_model != "" and .compiler != ""'
holds run.json '[.benchmarks[] | select(.run_type == "iteration")] | length == 5 * 6'
holds run.json 'all(.benchmarks[]; .time_unit == "ns" and .problem == "rectangle" and .shape == "uniform" and .rows == 8 and .columns == 8)'
holds run.json '[.benchmarks[] | select(.aggregate_name == "median")] | .[0].speedup == 1 and (map(.run_name) | unique | length) == 5
    and all(.speedup_low <= .speedup and .speedup <= .speedup_high and .items_per_second > 0) and .[4].threads == 2 and .[4].thread_efficiency > 0'
holds run.json '[.benchmarks[] | select(.aggregate_name == "median")] | all(.quiet | type == "boolean") and (.[4].quiet | not)
    and (.[0].quiet or all(.quiet | not))'
has out "timed on a shared core"
lacks run.json "$work|$build_dir"
exits 0 "${small[@]}" --variant gray --label "my <run>"
holds results/latest/run.json '.context | .label == "my <run>" and (.flags | test("-O.*-falign"))'
[[ $(readlink results/latest) != "$first" ]] || fail "the second run has the first one's folder"
cmp run.json "results/$first/run.json"

exits 0 "${small[@]}" --variant gray,prefix --benchmark_format=json --benchmark_min_time=7x \
    --benchmark_repetitions=3 --benchmark_out=run.csv --benchmark_out_format=csv
holds out 'all(.benchmarks[]; has("speedup_low") | not) and .benchmarks[0].iterations == 7'
has err "at least 6 repetitions"
[[ $(grep -c '^name,' run.csv) == 1 && $(wc -l <run.csv) == 13 ]] || fail "run.csv has the wrong rows"
exits 0 "${small[@]}" --variant gray --benchmark_format=json --benchmark_report_aggregates_only=true
holds out 'all(.benchmarks[]; .run_type == "aggregate")'
exits 0 "${small[@]}" --variant gray --benchmark_format=markdown
has out '^\| gray \|'
OMP_THREAD_LIMIT=1 exits 0 "${small[@]}" --variant naive-openmp --threads 1024 --benchmark_format=json
has err "more threads \(1024\) than CPUs"
holds out 'all(.benchmarks[]; .threads == 1)'

prints "rectangle/gray/baseline/uniform/8x8/threads:1" "${small[@]}" --benchmark_list_tests --benchmark_filter=gray/
exits 0 "${small[@]}" --benchmark_list_tests=true --benchmark_filter=-gray
lacks out gray
refuses 2 "no benchmark matches" "${small[@]}" --benchmark_filter=nothing
refuses 2 "benchmark_repetitions" "${small[@]}" --benchmark_repetitions=0
refuses 2 "benchmark_min_time" "${small[@]}" --benchmark_min_time=nan

exits 0 gridbench run --problem lab --size 48 --variant naive,cycles --budget 10 "${brief[@]}" --benchmark_out run.json
has out "naive .*skipped"
holds run.json '.context.skipped[0].variant == "naive" and all(.benchmarks[]; .variant == "cycles")'
exits 0 gridbench run --problem lab --input "$cases/lab/open-8x8.in" --input "$cases/lab/scatter-8x8.in" \
    --variant bitboard "${brief[@]}" --benchmark_out run.json
holds run.json '.benchmarks[] | select(.aggregate_name == "median") | .pool_size == 2'

exits 0 gridbench run --problem signpath --size 20,200 --variant rolling --pool 3 "${brief[@]}"
holds results/latest/run.json '[.benchmarks[].pool_size | values] == [3, 3]'
exits 0 gridbench report
[[ ! -e results/latest/signpath-caches.svg ]] || fail "a sweep of sizes was charted as one of caches"
exits 0 gridbench run --problem signpath --size 20 --variant rolling,simd --pool 1,500 "${brief[@]}"
holds results/latest/run.json '[.benchmarks[] | select(.pool_size) | [.pool, .pool_size]] | unique == [[1, 1], [500, 500]]'
exits 0 gridbench report
has results/latest/signpath-caches.svg "time per cell"
[[ $(awk 'NF == 6 { printf "%.0f\n", $5 }' results/latest/chart-data/signpath-caches.txt | sort -un | xargs) == "2000 1000000" ]] ||
    fail "the working sets are not those of the pools"
# Each variant's memory is its own, even after a hungrier one.
if [[ ${SANITIZED:-0} == 0 ]]; then
    exits 0 gridbench run --problem signpath --size 600 --variant naive,rolling "${brief[@]}" --benchmark_out run.json
    holds run.json '[.benchmarks[].peak_memory_bytes | values] | .[0] > 5e6 and .[1] < 1e6'
fi

refuses 1 "cannot write" "${small[@]}" --benchmark_out missing/run.json
lacks err "pass"
# No output option replaces a file of another kind, and each replaces its own.
mkdir site
for file in a.c site/{index.html,compare.json}; do
    echo "int precious;" >"$file"
done
refuses 2 "not replaced" "${small[@]}" --benchmark_out a.c
refuses 2 "not replaced" gridbench try rectangle --benchmark_out a.c b.c
refuses 2 "not replaced" gridbench judge lab --save a.c -- echo -1
refuses 2 "not replaced" gridbench report --out site
refuses 2 "not replaced" gridbench compare "$sample" "$sample" --out site
[[ $(cat a.c site/{index.html,compare.json} | uniq) == "int precious;" ]] || fail "a file was replaced"
for format in json csv console markdown json; do
    exits 0 "${small[@]}" --variant gray --benchmark_out again --benchmark_out_format "$format"
done
refuses 1 "cannot write" "${small[@]}" --variant gray --benchmark_out /dev/full

has_saved() { [[ -e cut.json ]]; }
interrupt_when has_saved gridbench run --problem rectangle --size 4,5,6,7,8,9,10,11,12 --variant gray --benchmark_out cut.json
holds cut.json '.context.complete == false and (.benchmarks | length) > 0'
refuses 0 "incomplete" gridbench compare cut.json cut.json

# A run that is cut short replaces no file, and takes no other run's place as the latest.
long=(gridbench run --problem rectangle --size "4,5,6,7,8,9,10,11,12" --variant gray)
exits 0 "${small[@]}" --variant gray --benchmark_out keep.json
cp keep.json kept.json
has_saved_beside() { [[ -e keep.interrupted.json ]]; }
interrupt_when has_saved_beside "${long[@]}" --benchmark_out keep.json
cmp keep.json kept.json
has err "beside it, in keep.interrupted.json"
holds keep.interrupted.json '.context.complete == false'
exits 0 "${small[@]}" --variant gray --benchmark_out keep.json
[[ $(echo keep*) == "keep.interrupted.json keep.json" ]] || fail "a whole run left a file beside its own"
latest=$(readlink results/latest)
folders=$(find results -maxdepth 1 | sort)
has_worker() { [[ -n $(<"/proc/$1/task/$1/children") ]]; }
interrupt_when has_worker awkward-study --problem faulty --size 2 --variant hangs
has err "nothing was written"
[[ $(find results -maxdepth 1 | sort) == "$folders" ]] || fail "a run without samples left a folder"
has_new_file() { [[ $(find results -name run.json -newer keep.json) ]]; }
interrupt_when has_new_file "${long[@]}"
[[ $(readlink results/latest) == "$latest" ]] || fail "a run that was cut short became the latest"

# A file size limit of 0 stands for a full disk.
folders=$(find results -maxdepth 1 | sort)
(trap '' XFSZ && ulimit -f 0 && ! "${small[@]}" --variant gray &>/dev/null) || fail "a run that could not be written succeeded"
[[ $(find results -maxdepth 1 | sort) == "$folders" ]] || fail "a full disk left an empty folder"
