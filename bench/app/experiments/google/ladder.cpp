// The rungs that the arguments name, timed by Google Benchmark. scripts/verdict-experiment builds
// this, to measure how its speed-ups vary from run to run.
#include "bench/app/experiments/google/rungs.h"

#include <benchmark/benchmark.h>

static void time_rung(benchmark::State &state, const void *rung) {
    while (state.KeepRunning()) {
        call_rung(rung);
    }
}

int main(int argc, char **argv) {
    benchmark::Initialize(&argc, argv);
    for (int index = 1; index < argc; index++) {
        benchmark::RegisterBenchmark(argv[index], time_rung, find_rung_to_call(argv[index]));
    }
    benchmark::RunSpecifiedBenchmarks();
}
