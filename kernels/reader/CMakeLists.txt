add_reader(scanf)
add_reader(bytes)
add_reader(swar)
add_reader(simd SIMD)
