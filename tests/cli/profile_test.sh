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
    and all(.assembly | split("\n") | any(test("^ *[0-9.]+% .* (j|b\\.)[a-z]+ ")) and any(test("^[a-z_]+\\.[ch]:[0-9]+: ")))'
holds out 'all(.cycles > 0 and .l1_misses >= .l2_misses and .l3_misses >= 0 and (.bottleneck | test("^(throughput|latency|core|branches|memory|unknown)$")))'
# A call this short, on so little data, has its experiments unless the machine spoils them.
holds out 'all((.explanation | test("too busy")) or ([.memory_share, .branch_share, .core_share] | all(. != null and . > -1e-9 and . <= 1)))
    and all(.explanation | test("too busy") or test("of its time"))'
holds out 'all(.simulated | not) or all(.isa != "avx512")'
# One more row doubles naive's masks and adds a fifth to each. Generating and checking do not count.
holds out '.[3].instructions / .[0].instructions | . > 2.2 and . < 2.5'
holds out '.[0].instructions > 1024 * 100 and .[2].instructions < .[0].instructions / 10'
holds out '.[1:3] | all(.explanation | test("instructions (than|as) naive"))'
exits 0 gridbench profile --problem rectangle --size 10 --variant simd "${brief[@]}"
exits 0 gridbench report --variant naive,simd --out part
lacks part/details.md "^\| row-major"
lacks part/details.md "^#+ row-major"
exits 0 gridbench report
if ! grep -q "too busy" results/latest/profile-*/profile.json; then
    has results/latest/rectangle-shares.svg "row-major"
fi
has results/latest/details.md "% of the instructions, in solve_rectangle_naive"
has results/latest/details.md "^Profiled on uniform 10x10, as built for"
has results/latest/index.html "static Outcome solve"

VALGRIND_OPTS=--leak-check=full exits 0 gridbench profile --problem signpath --size 100 --pool 1 --variant rolling,simd --json "${brief[@]}"
holds out '(.[0].assembly | test("max64")) and (.[1].assembly | test("max|cmp")) and all(.l2_misses < 100)'

# Clearing memory is one instruction, and clang's debug information in two files does no harm.
cat >clear.c <<'END'
#include <gridbench.h>
#include <stdlib.h>
static void *generate(const gb_case *of, uint64_t seed, const void *data) { return calloc(1, 1); }
static bool clear(gb_call *call) {
    void *to = call->output;
    size_t count = 50000;
    __asm__ volatile("rep stosb" : "+D"(to), "+c"(count) : "a"(0) : "memory");
    return true;
}
int main(int argc, char **argv) {
    return gb_main(argc, argv, &(gb_study){"clear", &(gb_variant){"rep", "", clear}, 1, &(gb_case){1}, 1, generate, 50000}, 1);
}
END
if [[ $(uname -m) == x86_64 ]] && command -v clang >/dev/null; then
    echo 'int second(int value) { return value; }' >second.c
    clang -O2 -gdwarf-5 -I "$source_dir/bench/include" clear.c second.c "$build_dir/libgridbench.a" -ljansson -lm -fopenmp -o clear
    exits 0 ./clear profile --json "${brief[@]}"
    holds out '.[0] | .instructions < 200 and .branches < 50 and (.assembly | test("no loop"))'
fi

gridbench try lab --template >mine.c
exits 0 gridbench try lab mine.c --size 4 --variant pinch --profile "${brief[@]}"
has out "^mine.c:[0-9]+: "
# A static function with 17 MB on its stack, which calls the C library through protected stubs.
cat >table.c <<'END'
#include <stdint.h>
#include <string.h>
static int64_t solve(int n, int m, const int32_t *values, const uint8_t *black) {
    int64_t table[1100 * 1000][2];
    memset(table, 0, sizeof *table * (size_t)m);
    table[0][0] = table[0][1] = values[0];
    for (int cell = 1; cell < n * m; cell++) {
        const int64_t *above = table[cell >= m ? cell - m : cell - 1], *left = table[cell % m ? cell - 1 : cell - m];
        const int64_t least = (above[0] < left[0] ? above[0] : left[0]) + values[cell];
        const int64_t most = (above[1] > left[1] ? above[1] : left[1]) + values[cell];
        table[cell][0] = black[cell] ? -most : least;
        table[cell][1] = black[cell] ? -least : most;
    }
    return table[n * m - 1][1];
}
END
stubs=-O2
[[ $(uname -m) != x86_64 ]] || stubs="-fcf-protection -Wl,-z,ibtplt"
exits 0 gridbench try signpath table.c --cflags "$stubs" --size 200 --variant naive --profile "${brief[@]}"
has out "^table.c:[0-9]+: "

exits 0 gridbench try "$source_dir/examples/transpose/transpose.c" --variant naive --profile --format json "${brief[@]}"
holds out 'map({key: .input, value: .l2_misses}) | from_entries | .["1024"] > 2 * .["1000"]'

exits 0 awkward-study profile --problem faulty --variant lazy --json "${brief[@]}"
holds out 'length == 1 and .[0].instructions > 100'

mkdir tools
ln -s "$(command -v valgrind)"* tools
refuses 1 "apt-get install valgrind" env PATH=/nowhere "$build_dir/gridbench" profile --problem lab --variant cycles "${brief[@]}"
refuses 1 "apt-get install binutils" env PATH="$work/tools" "$build_dir/gridbench" profile --problem lab --variant cycles --json "${brief[@]}"
holds out '.[0].instructions > 0 and .[0].assembly == ""'
