add_kernel_sources(growth.c)
add_vector_sources(lane_scan.c)
