add_kernel_sources(studies.c problem_study.c reader_study.c)
