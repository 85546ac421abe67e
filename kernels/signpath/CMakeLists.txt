add_problem(problem.c moves.c)
add_vector_sources(wavefront.c)

add_variant(naive)
add_variant(rolling)
add_variant(prefix)
add_variant(simd SIMD)
add_variant(openmp SIMD)
