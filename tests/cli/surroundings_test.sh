#!/usr/bin/env bash
# How gridbench was started changes no verdict.
# shellcheck source=tests/cli/common.sh
source "$(dirname "$0")/common.sh"
judge=(gridbench judge lab --cases 5)
small=(gridbench run --problem lab --size 5 --variant "naive,bitboard" "${brief[@]}")

"${judge[@]}" -- gridbench solve lab <&- >out || fail "a closed input changed the verdict"
"${small[@]}" <&- 2>&- >out || fail "closed streams failed a run"
lacks out FAILED

"${judge[@]}" -- contestant lab none > >(tee log >/dev/null && touch finished)
for _ in {1..50}; do [[ -e finished ]] || sleep 0.1; done
[[ -e finished ]] || fail "tee was ended"
has log "^accepted"

# The shell that started a run leaves while its workers are stopped.
# shellcheck disable=SC2016
setsid --wait bash -c 'set -m; ("$@" --benchmark_repetitions 40 --benchmark_out orphan.json; touch ended) &>/dev/null &
    until [[ -e orphan.json ]]; do sleep 0.01; done' - "${small[@]}" --benchmark_min_time 0.005
for _ in {1..600}; do [[ -e ended ]] || sleep 0.1; done
holds orphan.json '.context.complete'

# The program suspends gridbench and itself, once, for longer than the limit.
cat >suspends <<'END'
#!/bin/sh
if mkdir once 2>/dev/null; then
    judge=$PPID
    (sleep 2 && kill -CONT $judge $$) >/dev/null 2>&1 &
    kill -STOP $judge $$
fi
exec contestant lab none
END
chmod +x suspends
exits 0 "${judge[@]}" --timeout 1.5 -- ./suspends
rmdir once
exits 0 gridbench race --problem lab --size 3 --runs 2 --budget 1.5 --command ./suspends

# A team in load() does not outlive the fork, and a real deadlock is called one.
exits 1 awkward-study --problem teams --input any --threads 2 "${brief[@]}" --benchmark_format=json
holds out 'any(.benchmarks[]; .variant == "team" and .threads == 2) and (.context.failed[0].reason | test("^deadlock"))'

# clang's OpenMP runtime leaves a file behind each process that is killed.
leaves_no_file() {
    touch started
    exits 0 gridbench run --problem lab --size 5 --variant openmp --threads 2 "${brief[@]}"
    for process in $(find /dev/shm -maxdepth 1 -name '__KMP_REGISTERED_LIB_*' -newer started -printf '%f\n' | cut -d _ -f 6); do
        [[ -e /proc/$process || ! -e /dev/shm/__KMP_REGISTERED_LIB_${process}_$UID ]] || return 1
    done
}
# A file may be another test's, but a fault here would leave one every time.
leaves_no_file || leaves_no_file || leaves_no_file || fail "a file was left in /dev/shm"

timeout 60 sh -c 'while :; do :; done' &
exits 0 "${small[@]}" --benchmark_format=json
kill $!
holds out 'any(.context.warnings[]; test("busy"))'

prints "lab/naive/baseline/open/5x5/threads:1" gridbench run --problem lab --size 5 --v naive --benchmark_list_tests=on --v=2
exits 0 "${small[@]}" --label 'a]]>b' --benchmark_out odd.json
exits 0 gridbench report odd.json results/latest --out both
exits 0 rsvg-convert both/lab-runs.svg

mkdir tools
# shellcheck disable=SC2016
printf '#!/bin/sh\n[ "$1" = --version ] && echo hyperfine 1.12.0\n' >tools/hyperfine
chmod +x tools/hyperfine
PATH=$work/tools:$PATH refuses 1 "1.13 or later, but this one is 1.12.0" gridbench race --problem lab --size 3 --variant simd
