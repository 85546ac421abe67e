add_problem(rules/problem.c rules/shapes.c rules/moves.c parts/infection.c parts/cuts.c)

add_variant(naive)
add_variant(bitboard)
add_variant(simd SIMD)
add_variant(pinch SIMD)
add_variant(cut-vertex)
add_variant(openmp)
add_variant(cycles)
