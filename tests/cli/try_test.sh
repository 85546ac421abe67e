#!/usr/bin/env bash
# try, on users' functions, programs and studies.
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
has out "slower than [a-z]+, the best rung.*Read next about"
first=$(readlink -f results/latest)
exits 0 gridbench report
has results/latest/lab-ladder.svg "► lab.c"
exits 0 gridbench compare "$first" "$first"
has out "lab/lab.c/"

mistakes=NONE,CHATTY,SLOW,ZERO,PAST,NARROW,SPIN,CRASH,EXITS,KILLS,STATE,WRITES
exits 1 gridbench try rectangle attempts.c -D "MISTAKE=$mistakes" --variant simd --format json "${brief[@]}"
jq 'map(select(.kind == "function") | {key: .name[19:], value: .}) | from_entries' out >rows.json
holds rows.json 'map_values(.verdict) == {NONE: "accepted", CHATTY: "accepted", SLOW: "accepted", ZERO: "wrong answer",
    PAST: "memory error", NARROW: "undefined behaviour", SPIN: "time-out", CRASH: "crash", EXITS: "unreadable output",
    KILLS: "crash", STATE: "keeps state", WRITES: "writes to its input"}'
holds rows.json "[.PAST.line, .NARROW.line, .SPIN.line] == [$(line_of PAST), $(line_of NARROW), $(line_of SPIN)]"
holds rows.json '.NONE.input == "uniform 18x18" and .SLOW.seconds > 0 and (.SLOW.input | test("uniform ([789]|10)x"))'
holds out '.[:3] | any(.name == "simd") and (map(.seconds) | . == sort)'
exits 1 gridbench try rectangle attempts.c -D MISTAKE=ZERO --replay "$(jq -r .ZERO.input rows.json)"
has out "^expected: -1$"
has out "^returned: 0$"
has out "the best moves"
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
exits 0 gridbench try rectangle whole.c --size 2
has out "Start-up.* is most of the time"

# A compiler without sanitizers, and one build for each set of flags.
cat >plain-cc <<'END'
#!/bin/sh
case "$*" in *-fsanitize*) exit 1 ;; esac
exec cc "$@"
END
chmod +x plain-cc
refuses 0 "sanitizers .* cannot run here" gridbench try rectangle attempts.c --cc ./plain-cc --cflags -O1 --cflags "-O3 -g" \
    --size 8 --variant gray --format json "${brief[@]}"
holds out 'map(.name) | sort == ["attempts.c -O1", "attempts.c -O3 -g", "gray"]'
refuses 2 "did you mean 'gray'" gridbench try rectangle attempts.c --variant grey
refuses 2 "cannot compile with" gridbench try rectangle attempts.c --cc ./nowhere
refuses 2 "name its problem first" gridbench try attempts.c

study=$source_dir/examples/transpose/transpose.c
exits 0 gridbench try "$study" -D TILE=4,8 --size 64 --format json "${brief[@]}"
holds out 'map(.name) | sort == ["naive TILE=4", "naive TILE=8", "tiled TILE=4", "tiled TILE=8"]'
sed 's/"tiled-16"/"tiled-8"/' "$study" >twins.c
refuses 2 "both called 'tiled-8'" gridbench try twins.c
