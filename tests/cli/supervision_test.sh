#!/usr/bin/env bash
# Faulty variants cost only their own entries, and ordinary code is timed rightly.
# shellcheck source=tests/cli/common.sh
source "$(dirname "$0")/common.sh"

study() { awkward-study --problem "$1" "${brief[@]}" --benchmark_format=json "${@:2}"; }
timed='[.benchmarks[] | select(.aggregate_name == "median")]'
export ASAN_OPTIONS=${ASAN_OPTIONS:-}:handle_segv=0

exits 1 study faulty --budget 3 --variant crashes,hangs,exits,writes,meddles,prints,good,'map<int,int>'
holds out '.context.complete and (.context.failed | map("\(.variant) \(.rows) \(.reason[:9])") | sort) == [
    "crashes 2 crashed: ", "exits 2 it called", "hangs 2 timed out",
    "writes 1 it writes", "writes 2 it writes", "writes 3 it writes"]'
holds out "$timed | length == 8 * 3 - 6"
has err "hello"

# Where the input's layout is unknown, the changing answer gives the writer away.
exits 1 study opaque
holds out '[.context.failed[].variant] == ["writes"] and all(.benchmarks[]; .variant == "good")'

# A set-up of 0.4 s in the first call is no part of the time.
exits 0 study faulty --size 1 --variant good,lazy --budget 3
holds out "$timed | length == 2 and .[1].real_time < 4e8"
# A row on one thread has one CPU, whatever threads its variant starts.
CPUS=1 exits 0 study faulty --size 1 --variant counts-cpus
CPUS=1 OMP_PROC_BIND=true KMP_BLOCKTIME=1 exits 0 study faulty --size 1 --variant counts-cpus
holds out '.context.openmp.KMP_BLOCKTIME == "1"'
exits 0 study vector
holds out "($timed | .[0].cross_checked_share == 0) and any(.context.warnings[]; test(\"only against itself\"))"

# A call on a tiny input predicts nothing.
exits 0 study steep --size 1,2 --budget 30
holds out "$timed | length == 2"

# The calls are counted with their reset(): a million of them would take a minute.
exits 0 awkward-study --problem reset --budget 1 --benchmark_format=json
holds out '.benchmarks[0].iterations < 10000'
if [[ ${SANITIZED:-0} == 0 ]]; then
    exits 0 study tiny
    holds out ".context.loop_overhead > 0 and ($timed | .[0] | has(\"speedup_low\") | not)"
    has err "overhead.*more work"
fi

# The pool depends on the size, and not on the clock.
SLOW_GENERATOR=1500 exits 0 study vector --size 100,100000
holds out "$timed | map(.pool_size) == [1024, 16]"

# A reader that goes away does not cost the results.
{ awkward-study --problem vector "${brief[@]}" --benchmark_out kept.json 2>&1 || true; } | true
holds kept.json '.context.complete'

# Each command stops at each signal, with its children and its temporary files.
mkdir scratch
export TMPDIR=$work/scratch
has_child() { [[ -n $(<"/proc/$1/task/$1/children") ]] && sleep 0.3; }
stops() {
    SIGNAL=$1 interrupt_when has_child "${@:2}"
    [[ -z $(ls -A scratch) && -z $(find . -name '.gridbench-*') ]] || fail "'$*' left a file"
    [[ -z $(unset TMPDIR && grep -lsz "^TMPDIR=$work/scratch" /proc/[0-9]*/environ) ]] || fail "'$*' left a process"
}
stops TERM awkward-study --problem faulty --size 2 --variant hangs
stops HUP gridbench race --problem rectangle --size 18 --variant naive --runs 1000
stops TERM gridbench judge lab -- sleep 600
stops INT gridbench verify
stops HUP gridbench compare "$build_dir/gridbench" "$build_dir/gridbench"
