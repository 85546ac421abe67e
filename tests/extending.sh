#!/usr/bin/env bash
# Follows docs/contributing.md in a clone: adds its sample variant and its sample problem.
# shellcheck source=tests/cli/common.sh
source "$(dirname "$0")/cli/common.sh" /

git clone --quiet "file://$source_dir" checkout
# shellcheck disable=SC2016
sed -n '/^```c$/,/^```$/{/^```$/q;/^```/!p}' checkout/docs/contributing.md >checkout/kernels/rectangle/halved.c
echo "add_variant(halved)" >>checkout/kernels/rectangle/CMakeLists.txt
cp -R checkout/examples/new-problem/* checkout
exits 0 cmake -S checkout -B checkout/build -DGRIDBENCH_WERROR=ON
exits 0 cmake --build checkout/build --parallel "$(nproc)" --target gridbench variants_agree
PATH=$work/checkout/build:$PATH

exits 0 gridbench verify --problem rectangle --variant halved --budget 0.5
exits 0 gridbench verify --problem hilltop
exits 0 ctest --test-dir checkout/build --no-tests=error -R variants_hilltop
prints '{"answer": 16}' gridbench solve hilltop --json <checkout/data/cases/hilltop/small.in
exits 0 gridbench judge hilltop --cases 40 -- gridbench solve hilltop --explain=false
exits 0 gridbench run --problem hilltop "${brief[@]}"
exits 0 gridbench race --problem hilltop --runs 2
exits 0 gridbench report
has results/latest/details.md "add up every square"

# The tests reach the new problem: they fail once its variant is wrong.
sed -i 's/upper + lower/upper - lower/' checkout/kernels/hilltop/naive.c
exits 0 cmake --build checkout/build --target variants_agree
exits 8 ctest --test-dir checkout/build -R variants_hilltop
