add_library(kernels STATIC)
target_link_libraries(kernels PUBLIC settings)
target_compile_options(kernels PRIVATE ${KERNEL_FLAGS} ${DEBUG_FLAGS})

# Any other folder with a CMakeLists.txt is a problem too, and is listed after these.
file(GLOB folders RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" CONFIGURE_DEPENDS */CMakeLists.txt)
list(TRANSFORM folders REPLACE "/.*" "")
list(PREPEND folders rectangle flipmaze signpath lab)
list(REMOVE_DUPLICATES folders)
foreach(folder IN LISTS folders)
  add_subdirectory(${folder})
endforeach()

add_registry(registry "" "")
