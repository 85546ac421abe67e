add_kernel_sources(source.c parse.c fallback.c lexer.c numbers.c grid_format.c array_format.c)

add_reader(scanf)
add_reader(bytes)
add_reader(swar)
add_reader(simd SIMD)
