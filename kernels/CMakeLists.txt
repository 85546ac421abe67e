add_library(kernels STATIC)
target_link_libraries(kernels PUBLIC settings)

foreach(folder core masks rectangle flipmaze signpath lab reader)
  add_subdirectory(${folder})
endforeach()

add_registry(registry "" "")
