# The one table of instruction sets, narrowest first. The compiler's flags, the run-time test of the
# CPU, the harness's peak loops and the names on the command line all come from it. A "no-" feature
# keeps a vector build true to its name when the user's own flags allow more.
#
#               name      architecture  vector bytes  features
instruction_set(baseline  any           16            no-sse3)
instruction_set(neon      aarch64       16)
instruction_set(avx2      x86_64        32            no-avx512f avx2 bmi bmi2 popcnt)
instruction_set(avx512    x86_64        64            avx512f avx512bw avx512vl avx512dq avx2 bmi bmi2 popcnt)
