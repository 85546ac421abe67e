#!/usr/bin/env bash
# Google Benchmark's own compare.py reads the result files.
# shellcheck source=tests/cli/common.sh
source "$(dirname "$0")/common.sh"

tool=/usr/share/benchmark/compare.py
[[ -e $tool ]] && /usr/bin/python3 -c 'import scipy' || exit 77

for file in old.json new.json; do
    exits 0 gridbench run --problem lab --size 5,12 --variant simd,cycles "${brief[@]}" \
        --benchmark_repetitions=9 --benchmark_out="$file"
done
exits 0 /usr/bin/python3 "$tool" --no-color benchmarks old.json new.json
has out "cycles.*_pvalue"
has out "OVERALL_GEOMEAN"
