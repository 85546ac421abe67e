# Needs no library but the kernels, so that their tests can be cross-compiled.
file(GLOB sources CONFIGURE_DEPENDS *.c)
add_library(input STATIC ${sources})
# A compiler from conda-forge brings an iconv of its own, in the lib folder beside its bin.
get_filename_component(compiler_folder "${CMAKE_C_COMPILER}" DIRECTORY)
list(APPEND CMAKE_PREFIX_PATH "${compiler_folder}/..")
find_package(Iconv REQUIRED)
target_link_libraries(input PUBLIC kernels Iconv::Iconv)
