#!/usr/bin/env bash
# Flags that the user gives act, and each build's label stays true. For x86-64.
# shellcheck source=tests/cli/common.sh
source "$(dirname "$0")/cli/common.sh" /

exits 0 cmake -S "$source_dir" -B build -DGRIDBENCH_TESTS=OFF "-DCMAKE_C_FLAGS=-O2 -march=x86-64-v3"
lacks build/compile_commands.json " -O3"
has build/kernels/registry.c '"rectangle", "gray", "avx2"'
exits 0 cmake --build build --target lab_simd_baseline lab_simd_avx2
objdump -d build/kernels/lab/CMakeFiles/lab_simd_baseline.dir/*.o >baseline.s
objdump -d build/kernels/lab/CMakeFiles/lab_simd_avx2.dir/*.o >avx2.s
lacks baseline.s "ymm|vpand"
has avx2.s "ymm"
