add_problem(problem.c)

add_variant(naive)
