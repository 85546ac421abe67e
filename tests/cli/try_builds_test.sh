#!/usr/bin/env bash
# Right code builds as its author would build it, and one bad file costs only its own row.
# shellcheck source=tests/cli/common.sh
source "$(dirname "$0")/common.sh"
cp "$source_dir"/examples/histogram/{histogram,plain}.c .
with() { sed "$2" plain.c >"$1"; }
verdicts() {
    exits "$1" gridbench try "${@:2}" --size 64 --format json "${brief[@]}"
    jq 'map({key: .name, value: .}) | from_entries' out >rows.json
}

mkdir -p objects library
with bare-inline.c 's/^void histogram/inline int same(int value) { return value; }\n&/; s/bytes\[index\]/same(&)/'
with own-qsort.cpp 's/^void histogram/void qsort(int *, int) {}\n&/'
with other-type.c 's/const uint8_t/const uint32_t/'
with unloadable.c 's/^void histogram.*/void missing(void) __attribute__((weak)); char huge[1L << 46] = {};\n& huge[n] = 1;/'
with hoards.c 's/^void histogram.*/void *malloc(size_t), *memset(void *, int, size_t); void *volatile lost;\n& if (n == 64 \&\& ++calls > 3000) lost = memset(malloc(1 << 24), 1, 1 << 24);/; 1i static int calls;'
cc -O2 -fPIC -c plain.c -o objects/plain.o
cc -O2 -shared -fPIC plain.c -o library/libplain.so
cc -O2 -fPIC -S plain.c -o assembly.S
ar rcs libplain.a objects/plain.o
verdicts 1 histogram.c plain.c bare-inline.c own-qsort.cpp other-type.c unloadable.c objects library/libplain.so assembly.S libplain.a
holds rows.json 'with_entries(select(.value.verdict != "accepted")) | keys == ["other-type.c", "unloadable.c"]'
holds rows.json '.["other-type.c"].message | test("declared: void histogram\\(const (uint8_t|unsigned char)") and test("defined: +void histogram\\(const (uint32_t|unsigned int)")'
holds rows.json '[.objects, .["libplain.so"], .["assembly.S"], .["libplain.a"]] | all(.message | test("sanitizers could not see"))'
[[ ${SANITIZED:-0} == 0 ]] || exit 0

# The timing has the checks' limit on memory.
exits 1 gridbench try histogram.c plain.c hoards.c --size 64 --format json --benchmark_min_time 0.05
holds out '.[1].verdict == "memory limit"'

# One build's floating-point mode does not reach another's.
with tiny.c 's/^void histogram.*/&\n#ifndef __FAST_MATH__\nvolatile float tiny = 1e-39f; if (tiny \/ 2 == 0) return;\n#endif/'
verdicts 0 histogram.c tiny.c --cflags -Ofast --cflags -O2

# A language's flag goes only to that language's files. A library may lie anywhere, and a file may end its lines with CR.
echo 'void histogram(const unsigned char *, unsigned long, unsigned *); void *used = (void *)histogram;' >caller.c
tr '\n' '\r' <histogram.c >old-mac.c
verdicts 0 old-mac.c caller.c --cc "gcc -std=c11" --cflags "-Llibrary -lplain -Wl,-rpath,$PWD/library"
if command -v clang++ >/dev/null; then
    with wrong.c 's/index < n;/index <= n;/'
    verdicts 1 histogram.c own-qsort.cpp wrong.c --cc clang --cflags -std=c++17
    holds rows.json '.["own-qsort.cpp"] | .verdict == "accepted" and .unreached == null'
    holds rows.json '.["wrong.c"].verdict == "memory error"'
fi

# A call of a function that is not static may be inlined, as in a program.
with helper.c 's/^void histogram/int same(int value) { return value; }\n&/; s/bytes\[index\]/same(&)/'
exits 0 gridbench try histogram.c helper.c --size 4096 --profile "${brief[@]}"
has out "% +[0-9a-f]+ +(add|inc)"
lacks out "% +[0-9a-f]+ +(call|bl) "

# A folder does not take a rung's name.
mkdir naive
gridbench try lab --template >naive/lab.c
exits 0 gridbench try lab naive --size 4 --variant naive --format json "${brief[@]}"
holds out 'map([.name, .kind]) | sort == [["naive", "rung"], ["naive/", "function"]]'

# A folder that cannot be written costs the saved files, and no verdict.
with short.c 's/value < 256/value < 255/'
mkdir locked
chmod a-w locked
as_user=()
[[ ! -w locked ]] || as_user=(setpriv --bounding-set=-dac_override)
exits 1 env -C locked "${as_user[@]}" gridbench try ../{histogram,plain,short}.c --size 64 --format json "${brief[@]}"
holds out 'map(.verdict) == ["accepted", "wrong answer"]'
has err "results are not kept"
