add_problem(problem.c shapes.c moves.c infection.c cuts.c)

add_variant(naive)
add_variant(bitboard)
add_variant(simd SIMD)
add_variant(pinch SIMD)
add_variant(cut-vertex)
add_variant(openmp)
add_variant(cycles)
