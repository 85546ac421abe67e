#!/usr/bin/env bash
# race, report and plot.gp.
# shellcheck source=tests/cli/common.sh
source "$(dirname "$0")/common.sh"

refuses 2 "run.json" gridbench report
exits 0 gridbench race --problem lab --size 5 --variant naive,simd --runs 2
exits 0 gridbench report --out raced
has raced/lab-race.svg "naive with scanf"

exits 0 gridbench run --problem lab --size 5,6 --threads 1,2 "${brief[@]}"
cp "$source_dir/plot.gp" .
exits 0 gnuplot plot.gp
has results/latest/lab-ladder.svg "cut-vertex"

odd="it's a \$(touch hacked) \"dir\""
mkdir "$odd"
TMPDIR="$work/$odd" exits 0 gridbench race --problem lab --size 5 --variant naive,simd --runs 2
holds results/latest/race-*/lab-5x5.json '[.results[].command] | index("naive") and index("default")'
exits 0 gridbench report
for chart in ladder sizes threads race; do
    has "results/latest/lab-$chart.svg" "</svg>"
done
for chart in results/latest/*.svg; do
    exits 0 rsvg-convert "$chart"
done
exits 0 gridbench report --format png,pdf --variant pinch,naive --out part
lacks err .
has part/lab-ladder.svg "speed-up over pinch"
lacks part/lab-sizes.svg "cycles"
has part/lab-race.svg "naive"
lacks part/lab-race.svg "simd"
[[ $(head -c 4 part/lab-ladder.pdf) == %PDF && $(head -c 4 part/lab-sizes.png | tail -c 3) == PNG ]] || fail "a format is missing"
refuses 2 "did you mean 'pinch'" gridbench report --variant pinsh
has results/latest/details.md "openmp: cut-vertex . 2 threads .*× cut-vertex"
has results/latest/index.html "data:image/svg"
has results/latest/index.html "The winner at each size"
has results/latest/index.html "<source media="
has results/latest/lab-race.svg "shorter is better"
has results/latest/lab-sizes.svg "<title>lab_sizes</title>"
lacks results/latest/index.html 'https?://|<script|<link'

# The summary comes first, and links to the rest.
has results/latest/report.md "^From naive on, its speed is the product of these steps: "
has results/latest/report.md "\[lab\]\(details.md#section-1\)"
has results/latest/details.md 'id="section-1"'
lacks results/latest/report.md "Hot loop|The full tables"
[[ ! -e results/latest/lab-map.svg ]] || fail "one shape has a map"

# The map, from made-up times. `meet` loses to its base on the first shape, and wins on the second.
exits 0 gridbench run --problem rectangle --size 8 --shape uniform,low-rank --variant gray,screen,meet --threads 1 \
    "${brief[@]}" --benchmark_out timed.json
jq '{uniform: {gray: 9000, screen: 100, meet: 400}, "low-rank": {screen: 5000, meet: 250}} as $times
    | .context.skipped = [.benchmarks | map(select(.variant == "gray" and .shape == "low-rank"))[0] + {reason: "over the budget", exceeds_time: 1e9}]
    | .benchmarks |= map(select(.run_type == "iteration" and $times[.shape][.variant]) | .real_time = $times[.shape][.variant])' \
    timed.json >shapes.json
exits 0 gridbench report shapes.json --variant gray,screen,meet --out shapes
[[ $(awk 'NF > 1 { printf "%s ", $NF }' shapes/chart-data/rectangle-map.txt) == '"90" "1.0" "4.0" "out" "20" "1.0" ' ]] ||
    fail "the map's cells are wrong: $(<shapes/chart-data/rectangle-map.txt)"
has shapes/rectangle-map.svg "low-rank"
has shapes/report.md "rectangle-map.svg"
lacks shapes/chart-data/rectangle-ladder.txt "meet"
has shapes/chart-data/index.txt "on the map: meet"
# A rung that builds on `meet`, and gains nothing over it, leaves the ladder with it.
jq '.benchmarks += [.benchmarks[] | select(.variant == "meet") | .variant = "later" | .builds_on = "meet"
    | (.name, .run_name) |= sub("meet"; "later")]' shapes.json >later.json
exits 0 gridbench report later.json --variant gray,screen,meet,later --out later
has later/chart-data/index.txt "on the map: meet, later"

# Runs go by their names, not by their paths.
mkdir kept
cp results/latest/run.json kept/before.json
exits 0 gridbench report "$work/kept/before.json" results/latest --out both
has both/lab-runs.svg ">before<"
lacks both/lab-runs.svg "kept|run\.json"

# A team's time does not stand in for one thread's on the line of sizes.
jq '(.benchmarks | map(select(.variant == "openmp" and .threads == 1 and .rows == 6)) | first) as $row
    | .context.skipped = [$row + {reason: "over the budget"}] | .benchmarks |= map(select(.run_name != $row.run_name))
    | (.benchmarks[], .context.skipped[]).only_threads = false' kept/before.json >skipped.json
exits 0 gridbench report skipped.json --variant naive,openmp --out skipped
[[ $(grep -c '^"6x6"' skipped/chart-data/lab-sizes.txt) == 1 ]] || fail "a team is on the line of sizes"
# Nor on the line of caches. Here each size stands for a pool.
jq '(.benchmarks[], .context.skipped[]) |= . + {pool: .rows, rows: 5, columns: 5}' skipped.json >pools.json
exits 0 gridbench report pools.json --variant pinch,openmp --out pools
[[ $(grep -c '^""' pools/chart-data/lab-caches.txt) == 3 ]] || fail "a team is on the line of caches"

exits 0 gridbench run --problem lab --size 5 --threads 1 "${brief[@]}"
exits 0 gridbench report
lacks results/latest/lab-ladder.svg "1 thread|openmp"
exits 0 gridbench report --variant simd --out lone
[[ -z $(find lone -name '*.svg' ! -name lab-isa.svg) ]] || fail "a lone variant is ranked in a chart"

# In a terminal, a table loses no column and no line is too long.
for width in 72 110; do
    script -qec "stty cols $width; gridbench run --problem lab --size 5 --threads 1,2 ${brief[*]} 2>/dev/null" /dev/null </dev/null |
        tr -d '\r' >terminal
    (($(LC_ALL=C.UTF-8 wc -L <terminal) <= width)) || fail "a table is wider than $width columns"
    has terminal "efficiency"
done

# shellcheck disable=SC2016
label='=<script>`touch hacked`"; system("touch hacked"); "@a_b & \|'
jq --arg text "$label" '.context.cpu_model = $text | (.benchmarks[] | .shape, .problem) = $text
    | (.benchmarks[] | select(.variant == "simd") | .variant) = $text' "$sample" >odd.json
exits 0 gridbench report odd.json "$sample" --out "<$odd"
[[ -z $(find . -name hacked) ]] || fail "a label or a path ran as a command"
lacks "<$odd/index.html" "<script"
has "<$odd/index.html" "side by side"
has "<$odd/summary.csv" "\"'=<script>"
cat "<$odd"/*ladder.svg >charts.svg
has charts.svg "@a_b &amp;"
lacks charts.svg "<script"

without_tools() { env PATH=/nowhere "$build_dir/gridbench" "$@"; }
refuses 1 "apt-get install gnuplot" without_tools report "$sample" --out bare
has bare/index.html "The ladder"
refuses 1 "apt-get install hyperfine" without_tools race --problem lab --size 4 --variant simd
exits 0 without_tools run --problem lab --size 4 --variant simd "${brief[@]}"
