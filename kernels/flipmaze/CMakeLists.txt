add_problem(rules/problem.c rules/moves.c)
add_vector_sources(parts/maze.c parts/balance.c parts/byte_tables.c parts/climb.c
                   parts/estimate.c parts/order.c parts/frontier.c parts/heavy.c parts/heavy_search.c
                   parts/quotas.c parts/reduced.c parts/rotations.c parts/screen.c
                   parts/left_out.c parts/short_maze.c parts/survivors.c parts/tolls.c)

add_variant(naive)
add_variant(prefix)
add_variant(gray)
add_variant(gray-openmp)
add_variant(simd SIMD)
add_variant(screen SIMD)
add_variant(mirror SIMD)
add_variant(openmp SIMD)
add_variant(bound SIMD)
