#!/usr/bin/env bash
# Files from Google Benchmark, from hyperfine and from earlier releases.
# shellcheck source=tests/cli/common.sh
source "$(dirname "$0")/common.sh"
cp "$source_dir"/tests/fixtures/imports/*.json "$source_dir"/tests/fixtures/*-[12].json .

refuses 0 "benchmark_repetitions" gridbench compare single-old.json single-new.json
has out "\+20\.0% +no verdict"
lacks out "interval|REGRESSION"
exits 1 gridbench compare single-old.json single-new.json --require-all

exits 1 gridbench compare lone-{old,new}.json
jq '.benchmarks[0].error_occurred = true' lone-new.json >failed.json
exits 1 gridbench compare lone-old.json failed.json
[[ $(grep -c parse/64 out) == 1 ]] || fail "a failed benchmark is not listed once"

exits 0 gridbench compare threads-1.{7,9}.json --out threaded
[[ $(grep -c '+0.0%' out) == 3 ]] || fail "the two versions' times differ"
exits 0 gridbench report threaded/run-2.json --out threaded
has threaded/details.md "\| 100% \|"

# The times tell the convention where the version misleads, and a rate counts all threads in each.
google() {
    jq --arg version "$1" --argjson divided "$2" --argjson mean "$3" -n '{context: {num_cpus: 4, library_version: $version},
        benchmarks: [(1, 4) as $threads | range(3) | {name: "work/threads:\($threads)", threads: $threads, iterations: 100, cpu_time: 800,
            real_time: (if $divided then 800 / $threads else 800 end), items_per_second: (if $mean then $threads else 1 end * 1e9 / 800)}]}'
}
google v1.8.3 true false >old.json
for file in "v1.8.5-12-gabcdef false false" "v2.1.0 true false" "v1.9.2 false false" "v1.9.5 false true"; do
    # shellcheck disable=SC2086
    google $file >new.json
    exits 0 gridbench compare old.json new.json --out both
    [[ $(grep -c '+0.0%  ' out) == 2 ]] || fail "$file has other times"
    exits 0 gridbench report both/run-2.json --out both
    has both/summary.csv '^"work/threads:4_median",.*,5000000,'
done
jq -n '{context: {}, benchmarks: [{name: "real", real_time: 5, cpu_time: 5}, {name: "slow", real_time: 9, cpu_time: 9},
    {name: "gone", real_time: 2e-9, cpu_time: 2e-9}]}' >gone.json
exits 0 gridbench report gone.json --out gone
has gone/report.md "^## benchmarks: .*(real is|beats real)"
has gone/report.md "gone is not ranked.*optimised away"
has gone/details.md "The ladder$"

exits 0 gridbench report scan-size-old.json --out scan
has scan/commands-sizes.svg "n \(log scale\)"
has scan/details.md "first \{n\}.txt"
exits 1 gridbench compare scan-size-{new,old}.json
has out "^4 compared"
exits 0 gridbench report scan-threads.json --out scan
lacks scan/details.md "one thread|\| threads \|"
exits 0 gridbench report many-families.json --out many
[[ $(grep -c "is fastest" many/chart-data/index.txt) == 1 ]] || fail "not one chart names the winner"

exits 0 gridbench compare aggregates-old.json aggregates-new.json --out kept
has out "\-25\.2% to \+92\.5% +inconclusive"
exits 0 gridbench compare kept/run-1.json kept/run-2.json
has out "\-25\.2% to \+92\.5%"
for side in old new; do
    jq '(.benchmarks[] | select(.aggregate_name == "stddev") | .real_time) = 1' "aggregates-$side.json" >"narrow-$side.json"
done
exits 1 gridbench compare narrow-old.json narrow-new.json

exits 0 gridbench compare stddev-old.json stddev-new.json
has out "^1 compared"
jq '.benchmarks[].name |= sub("copy/64"; "row_mean")' stddev-old.json >mean.json
exits 0 gridbench compare mean.json mean.json --format json
holds out '[.comparisons[0].benchmarks[].name] == ["row_mean"]'

sed 's/NaN/-Infinity/; s/lookup/NaN \\"Infinity/g' nan.json >infinity.json
for name in nan infinity sizes threads twins legend long-names; do
    exits 0 gridbench report "$name.json" --out "$name"
done
has infinity/details.md 'NaN "Infinity'
has sizes/details.md '^\| 0 \| a '
has sizes/details.md '^\| 32768 \| a '
has threads/details.md '^\| 1000 \| fill/real._time \| 800 ns'
has threads/benchmarks-threads.svg "4\.00×"
has twins/details.md "scan#2 \| 600×"
jq 'del(.benchmarks[].family_index) | .benchmarks[].repetition_index = 0' twins.json >older-twins.json
exits 0 gridbench compare twins.json older-twins.json
has out "^2 compared"
has legend/benchmarks-sizes.svg "append_to_linked_list"
has long-names/benchmarks-sizes.svg "tile:8"
has long-names/benchmarks-sizes.svg "tile:16"

exits 0 hyperfine --shell=none --runs 6 --export-json h.json true "sleep 0.01" true
exits 0 gridbench report h.json --out h
has h/commands-ladder.svg "true#2"
jq '.results[].times |= map(1)' h.json >steady.json
jq '.results[1].times |= map(2)' steady.json >slower.json
exits 1 gridbench compare steady.json slower.json
has out "sleep 0.01 .*\+100\.0%.*REGRESSION"

# What the releases stored opens whole, and a comparison keeps its fields.
mkdir -p stored/{profile,race}-1
cp profile-1.json stored/profile-1/profile.json
cp race-1.json stored/race-1/lab-5x5.json
exits 0 gridbench report stored --out old
has old/details.md "^bitboard: 15.5× faster than naive"
has old/details.md "% of the instructions, in solve_lab_bitboard"
has old/lab-race.svg "naive with scanf"
cp profile-2.json stored/profile-1/profile.json
exits 0 gridbench report stored --out old
has old/details.md "^\| bitboard \| $(jq -r '.[1].bottleneck' profile-2.json) \|"
exits 0 gridbench compare format-1.json format-1.json --format json
fields='[paths | map(strings) | join(".")] | unique'
holds out "$(jq -c "$fields" compare-1.json) - ($fields) == []"
