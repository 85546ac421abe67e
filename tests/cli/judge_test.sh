#!/usr/bin/env bash
# judge, on programs that are wrong or badly behaved.
# shellcheck source=tests/cli/common.sh
source "$(dirname "$0")/common.sh"

earlier=""
while read -r problem mistake most_words; do
    [[ -z ${THINNING:-} || $problem != "$earlier" ]] || continue # a repeat takes one for each problem
    earlier=$problem
    exits 1 gridbench judge "$problem" --save failing.in -- contestant "$problem" "$mistake"
    has out "^wrong answer"
    answer=$(gridbench solve "$problem" failing.in --strict)
    has out "^expected: $answer$"
    (($(contestant "$problem" "$mistake" <failing.in) != answer)) || fail "the saved input does not fail"
    ((most_words == 0 || $(wc -w <failing.in) <= most_words)) || fail "$problem $mistake: the input was not shrunk"
done <<'END'
rectangle starts-at-zero 5
rectangle 32-bit 26
rectangle 17-rows 0
flipmaze covers-all 11
flipmaze any-cell 19
flipmaze better-orientation 35
flipmaze 16-bit 0
signpath only-maximum 20
signpath plain-edges 6
signpath starts-at-zero 6
signpath 32-bit 14
signpath small-infinity 0
lab skips-last 14
lab fewer-walls 14
lab carries 22
END

for problem in rectangle flipmaze signpath lab; do
    exits 0 gridbench judge "$problem" --max-size 8 --cases $((30 + $(thinned 120))) -- contestant "$problem" none
    has out "^accepted"
    has out "your program .* [kM]B"
done
# Within these limits the mistake cannot show.
exits 0 gridbench judge rectangle --max-size 5 --max-value 1000 --cases 100 -- contestant rectangle 32-bit
# A size beyond the contest's is honoured.
# shellcheck disable=SC2016
exits 1 gridbench judge lab --max-size 12 --cases 30 --save large.in -- sh -c 'read -r n m; [ "$n" -le 8 ] && (echo "$n $m"; cat) | contestant lab none'
has large.in "^9 "
refuses 2 "too small" gridbench judge lab --max-size 2 -- true
refuses 2 "cannot run" gridbench judge lab -- ./missing

misbehaves() {
    exits 1 gridbench judge lab --timeout "$1" --save failing.in -- sh -c "$3"
    has out "^$2"
}
misbehaves 5 "crash: signal 11" 'kill -SEGV $$'
misbehaves 5 "crash: exit status 3" 'contestant lab none; exit 3'
misbehaves 5 "unreadable" 'echo answer: 5'
misbehaves 5 "unreadable" 'true'
misbehaves 5 "unreadable" 'yes'
misbehaves 0.1 "time-out" 'yes >&2'
misbehaves 0.1 "time-out" 'trap "" TERM; sleep 600'
misbehaves 5 "wrong answer" 'sleep 600 & echo $! >>children; setsid sleep 600 & echo $! >>children; echo -1'
while read -r child; do
    [[ ! -e /proc/$child ]] || fail "a child of the program outlived the judge"
done <children

# The arguments arrive as given, under hyperfine too.
odd="it's \$HOME; {a} \"b\" \\"
# shellcheck disable=SC2016
ODD=$odd exits 0 gridbench judge lab --cases 5 -- sh -c '[ "$0" = "$ODD" ] && [ -z "$1" ] && exec contestant lab none' "$odd" ""
has out "your program"

echo precious >lab-failing.in
exits 1 gridbench judge lab -- echo -1
[[ $(<lab-failing.in) == precious && -s lab-failing-2.in ]] || fail "an earlier file was overwritten"

c++ -O2 "$source_dir/examples/flipmaze-driver/driver.cpp" "$source_dir/tests/fixtures/flipmaze_solution.cpp" -o solution
exits 0 gridbench judge flipmaze --max-size 1x100 --cases 50 -- ./solution
exits 0 gridbench judge flipmaze --max-size 1x100 --cases 20 -- \
    python3 "$source_dir/examples/flipmaze-driver/driver.py" "$source_dir/tests/fixtures/flipmaze_solution.py"
if command -v javac >/dev/null; then
    javac -d . "$source_dir/examples/flipmaze-driver/Driver.java" "$source_dir/tests/fixtures/Solution.java"
    exits 0 gridbench judge flipmaze --max-size 1x100 --cases 10 -- java Driver
fi

exits 1 gridbench judge lab --json --save failing.in -- echo -1
holds out ".verdict == \"wrong answer\" and .input == \"failing.in\" and .expected == $(gridbench solve lab failing.in)"
refuses 2 "--max-size: expected" gridbench judge lab --max-size 0 -- true
if [[ $(ulimit -Hs) == unlimited ]]; then
    # shellcheck disable=SC2016
    exits 0 gridbench judge lab --cases 1 -- bash -c '[[ $(ulimit -s) =~ ^(1048576|unlimited)$ ]] && exec contestant lab none'
    has out "stack limit"
fi
