#!/usr/bin/env bash
# The searches that prune, against plain enumeration, on the formulas with which scripts/hunt looks for cliffs.
# shellcheck source=tests/cli/common.sh
source "$(dirname "$0")/common.sh"

# check PROBLEM SIZE COUNT REFERENCE
check() {
    "$source_dir/scripts/hunt" "$1" --size "$2" --count "$(thinned "$3")" --seed "$2" --save "$1-$2" >/dev/null
    for grid in "$1-$2"/*.in; do
        gridbench solve "$1" "$grid" --variant "$4" >"${grid%.in}.out" 2>/dev/null
    done
    CASES_ONLY=1 exits 0 variants_agree "$1" "$1-$2"/*.in
}

check rectangle 5 60 naive
check rectangle 10 200 naive
check rectangle 13 100 naive
check rectangle 18 100 gray
check flipmaze 9 60 naive
check flipmaze 10 60 naive

# At this size the searches of the race take many turns.
"$source_dir/scripts/hunt" rectangle --size 25 --count "$(thinned 100)" --save large >/dev/null
for grid in large/*.in; do
    prints "$(gridbench solve rectangle "$grid" --variant screen)" gridbench solve rectangle "$grid" --threads 1
done
