# Needs no library but the kernels, so that their tests can be cross-compiled.
file(GLOB sources CONFIGURE_DEPENDS *.c)
add_library(input STATIC ${sources})
target_link_libraries(input PUBLIC kernels)
