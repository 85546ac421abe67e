add_kernel_sources(growth.c gray_code_scan.c subset_sum_scan.c)
add_vector_sources(lane_scan.c)
