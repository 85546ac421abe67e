# Needs no library but the kernels, so that their tests can be cross-compiled.
file(GLOB sources CONFIGURE_DEPENDS *.c)
add_library(input STATIC ${sources})
find_package(Iconv REQUIRED)
target_link_libraries(input PUBLIC kernels Iconv::Iconv)
