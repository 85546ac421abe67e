#!/usr/bin/env bash
# verify, and broken variants in verify and run.
# shellcheck source=tests/cli/common.sh
source "$(dirname "$0")/common.sh"

# A build that only repeats the tests has checked these cases in variants_agree.
exits 0 gridbench verify --budget 0.2 ${THINNING:+--problem lab}
has out " 0 failed"
has out "skipped on .*48x48.*naive"

mkdir -p own/rectangle
echo "2  1 2  3 4" >own/rectangle/a.in
echo 3 >own/rectangle/a.out
exits 0 gridbench verify own --problem rectangle --variant gray
echo 4 >own/rectangle/a.out
exits 1 gridbench verify own --problem rectangle --variant gray
has out "FAILED own/rectangle/a.in: gray"
echo 3 >own/rectangle/a.out
gridbench gen rectangle --size 40 >own/rectangle/b.in
exits 1 gridbench verify own --problem rectangle --variant naive --budget 0.3
has out "b.in: no variant checked it"
refuses 2 "holds no case" gridbench verify nowhere

exits 1 broken-gridbench verify --problem rectangle --variant gray,hang --budget 1
has out "^FAILED .*: hang .*timed out"
lacks out "FAILED .*: gray"

for broken in wrong liar crash scribble; do
    exits 1 broken-gridbench verify --problem rectangle --variant "$broken" --budget 0.3
    has out "^FAILED .*: $broken "
    has out "^  gridbench solve rectangle rectangle-failing.*in --json --variant $broken "
    # Neither being the baseline nor being alone lets it pass.
    for variants in "gray,$broken" "$broken,gray" "$broken"; do
        refuses 1 "$broken .*FAILED" broken-gridbench run --problem rectangle --size 8 \
            --variant "$variants" "${brief[@]}" --benchmark_out run.json
        holds run.json "all(.benchmarks[]; .variant == \"gray\") and .context.failed[0].variant == \"$broken\""
    done
done
