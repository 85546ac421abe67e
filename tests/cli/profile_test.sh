#!/usr/bin/env bash
# profile, and its part of the report.
# shellcheck source=tests/cli/common.sh
source "$(dirname "$0")/common.sh"

exits 0 gridbench profile --problem lab --variant bitboard --loop 0.05
has err "lab/bitboard/.* calls"
refuses 2 "one variant" gridbench profile --problem lab --loop 1
[[ ${SANITIZED:-0} == 0 ]] || exit 0 # Valgrind cannot run a sanitizer's build

exits 0 gridbench run --problem rectangle --size 10,8 --variant naive,row-major,simd "${brief[@]}"
exits 0 gridbench profile --problem rectangle --size 10,11 --variant naive,row-major,simd --json "${brief[@]}"
holds out 'length == 6 and all(.branches > 0 and .mispredicts < .branches)
    and all(.assembly | split("\n") | length > 4 and length < 50 and (.[1] | test("^ *[0-9.]+% ")))'
holds out 'all(.simulated | not) or all(.isa != "avx512")'
# One more row doubles naive's masks and adds a fifth to each. Generating and checking do not count.
holds out '.[3].instructions / .[0].instructions | . > 2.2 and . < 2.5'
holds out '.[0].instructions > 1024 * 100 and .[2].instructions < .[0].instructions / 10'
holds out '.[1].explanation | test("naive, with .* instructions")'
exits 0 gridbench profile --problem rectangle --size 10 --variant simd "${brief[@]}"
exits 0 gridbench report --variant naive,simd --out part
lacks part/report.md "^\| row-major"
lacks part/rectangle-steps.svg "row-major"
exits 0 gridbench report
has results/latest/rectangle-steps.svg "row-major"
has results/latest/report.md "% of the instructions, in solve_rectangle_naive"
has results/latest/index.html "static Outcome solve"

exits 0 awkward-study profile --problem faulty --variant lazy --json "${brief[@]}"
holds out 'length == 1 and .[0].instructions > 100'

mkdir tools
ln -s "$(command -v valgrind)"* tools
refuses 1 "apt-get install valgrind" env PATH=/nowhere "$build_dir/gridbench" profile --problem lab --variant cycles "${brief[@]}"
refuses 1 "apt-get install binutils" env PATH="$work/tools" "$build_dir/gridbench" profile --problem lab --variant cycles --json "${brief[@]}"
holds out '.[0].instructions > 0 and .[0].assembly == ""'
