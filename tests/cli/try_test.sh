#!/usr/bin/env bash
# try, on users' functions and programs.
# shellcheck source=tests/cli/common.sh
source "$(dirname "$0")/common.sh"
cp "$source_dir/tests/fixtures/attempts.c" .
line_of() { grep -n "/\* $1 \*/" attempts.c | cut -d : -f 1; }

# The templates are right, as C and as C++, and as PowerShell saves them.
for problem in signpath lab flipmaze; do
    gridbench try "$problem" --template >"$problem.c"
done
gridbench try rectangle --template | iconv -t UTF-16 >rectangle.cpp
if [[ ${SANITIZED:-0} == 0 ]]; then
    for file in signpath.c flipmaze.c rectangle.cpp; do
        exits 0 gridbench try "${file%.*}" "$file" --size 6 --variant naive "${brief[@]}"
    done
fi
exits 0 gridbench try lab lab.c "${brief[@]}"
has out "^ +--> +lab.c +baseline"
has out "slower than [a-z]+, the best rung"
has out "^The next idea to try is that of cut-vertex"
has out "on all 2[0-9]{4} inputs, up to the full size of 8x8"
first=$(readlink -f results/latest)
exits 0 gridbench report
has results/latest/lab-ladder.svg "► lab.c"
exits 0 gridbench compare "$first" "$first"
has out "lab/lab.c/"
lacks out "lab/naive/"

mistakes=SPIN,SLOW,NONE,CHATTY,LEAKS,TABLE,ZERO,RARE,PAST,PAST_AT_18,NARROW,CRASH,EXITS,STATE,THIRD,REMEMBERS,WRITES,HOG,TWICE
exits 1 gridbench try rectangle attempts.c -D "MISTAKE=$mistakes" --variant simd --format json "${brief[@]}"
jq 'map(select(.kind == "function") | {key: .name[19:], value: .}) | from_entries' out >rows.json
holds rows.json 'map_values(.verdict) == {NONE: "accepted", CHATTY: "accepted", LEAKS: "accepted", TABLE: "accepted",
    SLOW: "too slow", ZERO: "wrong answer", RARE: "wrong answer", PAST: "memory error", PAST_AT_18: "memory error",
    NARROW: "undefined behaviour", SPIN: "time-out", CRASH: "crash", EXITS: "unreadable output", STATE: "keeps state",
    THIRD: "keeps state", REMEMBERS: "keeps state", WRITES: "writes to its input", HOG: "memory limit", TWICE: "memory error"}'
holds rows.json "[.PAST.line, .NARROW.line, .SPIN.line] == [$(line_of PAST), $(line_of NARROW), $(line_of SPIN)]"
holds rows.json '.TWICE.message | test("double free")'
holds rows.json '.NONE.input == "uniform 18x18" and .SLOW.seconds > 0 and (.SLOW.input | test("uniform ([789]|10)x"))'
holds out 'map(select(.seconds and .input == "uniform 18x18")) | any(.name == "simd") and (map(.seconds) | . == sort)'
exits 1 gridbench try rectangle attempts.c -D MISTAKE=ZERO --replay "$(jq -r .ZERO.input rows.json)"
has out "^expected: -1$"
has out "^returned: 0$"
has out "the best moves"
# A fault that only the timing meets, and an answer that is remembered for a given input.
exits 1 gridbench try rectangle attempts.c -D MISTAKE=WHEN_TIMED --size 19 --variant bound --format json "${brief[@]}"
holds out '.[-1].verdict == "crash"'
has "$(jq -r '.[-1].input' out)" "^19$"
exits 1 gridbench try rectangle attempts.c -D MISTAKE=REMEMBERS --input "$cases/rectangle/equal-17.in" "${brief[@]}"
has out "keeps state: it remembers answers"

if [[ $(uname -m) == x86_64 ]]; then
    exits 1 gridbench try rectangle attempts.c -D MISTAKE=FOREIGN
    has out "instruction set that this CPU lacks"
fi

# A class: one name in two folders, an odd name, files that do not compile, and whole programs.
mkdir ann bob
cp attempts.c ann/mine.c
echo 'int solve(int n, int *values) { return n; }' >bob/mine.c
echo 'long answer(void) { return 0; }' >'=odd "name",.cpp'
echo 'syntax error' >broken.c
cat attempts.c - >whole.c <<'END'
int main(void) {
    int n, values[18 * 18];
    for (int cell = scanf("%d", &n) - 1; cell < n * n && scanf("%d", &values[cell]) == 1; cell++) {}
    printf("%ld\n", solve(n, values));
}
END
sed 's/18 \* 18/17 * 17/' whole.c >cramped.c
class=(ann/mine.c bob/mine.c ./=odd* broken.c missing.c whole.c cramped.c)
exits 1 gridbench try rectangle "${class[@]}" --variant simd --format csv "${brief[@]}"
[[ $(grep -vc '"rung"' out) == 8 ]] || fail "not one row for each file"
has out '^"ann/mine.c","accepted",[0-9]'
has out '^"bob/mine.c","compile error"'
has out "^\"'=odd \"\"name\"\",.cpp\",\"compile error\""
has out '^"whole.c","accepted",[0-9].*"program"'
has out '^"cramped.c","memory error"'
has err "^broken.c:1:"
[[ $(grep -c 'int64_t solve(int n, const int32_t \*values);' err) -ge 2 ]] || fail "the signature is not shown"
# It sleeps longest on the smallest input, so that the share does not depend on the machine.
sed 's/^    printf("%ld/    int usleep(unsigned);\n    usleep(n == 1 ? 40000 : 0);\n&/' whole.c >sleepy.c
exits 0 gridbench try rectangle sleepy.c --size 2
has out "Start-up.* is most of the time"

# A second attempt is timed beside the first.
exits 0 gridbench try rectangle ann/mine.c --size 8 --variant gray "${brief[@]}"
lacks out "last attempt"
echo "/* changed */" >>ann/mine.c
exits 0 gridbench try rectangle ./ann/mine.c --size 8 --variant gray "${brief[@]}"
has out "^mine.c (is|runs at) .* your last attempt"
