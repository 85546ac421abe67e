#!/usr/bin/env bash
# try, on a user's study and its builds.
# shellcheck source=tests/cli/common.sh
source "$(dirname "$0")/common.sh"

# A study's variants are sanitized too, and one build's failure costs only its own row.
study=$source_dir/examples/transpose/transpose.c
exits 1 gridbench try "$study" -D TILE=4,8,oops --size 64 --format json "${brief[@]}"
holds out 'map([.name, .verdict]) | sort == [["naive TILE=4", "accepted"], ["naive TILE=8", "accepted"],
    ["tiled TILE=4", "accepted"], ["tiled TILE=8", "accepted"], ["transpose.c TILE=oops", "compile error"]]'
sed 's|^static bool naive(gb_call \*call) {|& (void)((volatile char *)call->output)[64 * 64 * 4];|' "$study" >past.c
exits 1 gridbench try past.c --size 64 --format csv "${brief[@]}"
has out '^"naive","memory error"'
sed 's|^static bool naive(gb_call \*call) {|int usleep(unsigned); & usleep(300000);|' "$study" >slow.c
exits 0 gridbench try slow.c --size 64 --budget 1 --format csv "${brief[@]}"
has out '^"naive","too slow"'
sed 's/"tiled-16"/"tiled-8"/' "$study" >twins.c
refuses 2 "both called 'tiled-8'" gridbench try twins.c

cp "$source_dir/tests/fixtures/varied_study.c" sum.c
verdicts() {
    exits "$1" gridbench try sum.c "${@:3}" --format json "${brief[@]}"
    holds out "map({key: .name, value: .verdict}) | from_entries == $2"
}

# Each build makes its own inputs, and a later build's outputs are held against an earlier one's.
verdicts 0 '{"sum SHIFT=0": "accepted", "sum SHIFT=8": "accepted"}' -D SHIFT=0,8
lacks err "only against itself"
verdicts 1 '{"sum ERROR=0": "accepted", "sum ERROR=1": "accepted", "sum ERROR=9": "wrong answer"}' -D ERROR=0,1,9
has err "disagrees with sum ERROR=0"
verdicts 1 '{"sum.c CRASH=1": "crash", "sum CRASH=0": "accepted"}' -D CRASH=1,0

# Options choose among the variants of all the builds.
verdicts 0 '{"sum SHIFT=8": "accepted", "sum SHIFT=0": "accepted"}' -D SHIFT=0,4,8 --variant "sum SHIFT=8,sum SHIFT=0"
holds out 'map(select(.speedup == 1).name) | index("sum SHIFT=8")'
verdicts 0 '{"sum SHIFT=4": "accepted"}' -D SHIFT=0,4 --benchmark_filter SHIFT=4
refuses 2 "no benchmark matches" gridbench try sum.c -D SHIFT=0,4 --benchmark_filter SHIFT=5
refuses 2 "as in 'sum SHIFT=0'" gridbench try sum.c -D SHIFT=0,4 --variant sum

# Ctrl-C keeps the rounds that are done.
has_begun() { grep -q "pass " err; }
interrupt_when has_begun gridbench try sum.c --benchmark_repetitions 2000 --benchmark_min_time 0.0005 --benchmark_out cut.json
holds cut.json '.context.complete == false and (.benchmarks | length > 0)'
[[ ${SANITIZED:-0} == 0 ]] || exit 0

# Each build gets its own version of a library, though both have one name.
for error in 0 9; do
    mkdir "v$error"
    echo "int error_of_library(void) { return $error; }" | cc -shared -fPIC -Wl,-soname,liberror.so -o "v$error/liberror.so" -x c -
done
verdicts 1 '{"sum -Lv0 -lerror": "accepted", "sum -Lv9 -lerror": "wrong answer"}' \
    -D "ERROR=error_of_library()" --cflags "-Lv0 -lerror" --cflags "-Lv9 -lerror"

# Nor do builds share a floating-point mode, or an OpenMP runtime.
verdicts 0 '{"sum -Ofast": "accepted", "sum -O2": "accepted"}' --cflags -Ofast --cflags -O2
if echo 'int main(void) { return 0; }' | clang -fopenmp -x c -o /dev/null - 2>/dev/null; then
    verdicts 0 '{"sum gcc": "accepted", "sum clang": "accepted"}' -D THREADS=3 --cc gcc,clang
fi

# A variant that leaks is stopped.
exits 1 gridbench try sum.c -D LEAK=0,1 --format json --benchmark_min_time 200x --benchmark_repetitions 1
holds out 'map(.verdict) == ["accepted", "memory limit"]'

exits 0 gridbench try sum.c -D SHIFT=0,8 --profile --format json "${brief[@]}"
holds out 'length == 2 and all(.instructions > 1000)'
