add_problem(problem.c moves.c)
add_vector_sources(maze.c climb.c rotations.c)

add_variant(naive)
add_variant(prefix)
add_variant(gray)
add_variant(simd SIMD)
add_variant(openmp SIMD)
add_variant(bound SIMD)
