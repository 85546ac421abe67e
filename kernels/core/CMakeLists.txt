add_kernel_sources(instance.c memory.c problem.c registry.c search.c shapes.c witness.c)
