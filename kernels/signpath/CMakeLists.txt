add_problem(rules/problem.c rules/moves.c)
add_vector_sources(parts/wavefront.c)

add_variant(naive)
add_variant(rolling)
add_variant(prefix)
add_variant(simd SIMD)
add_variant(openmp SIMD)
