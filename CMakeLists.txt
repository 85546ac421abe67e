cmake_minimum_required(VERSION 3.18)
project(gridbench VERSION 1.0.0 LANGUAGES C
        DESCRIPTION "Checked, paired benchmarks of four grid problems, and of your own code")

option(GRIDBENCH_TESTS "Build the tests, where cmocka is found" ON)
option(GRIDBENCH_WERROR "Make warnings in the source errors" OFF)
option(GRIDBENCH_SANITIZE "Build with ASan and UBSan" OFF)
option(GRIDBENCH_FUZZ "Build the libFuzzer targets (needs clang)" OFF)
option(GRIDBENCH_KERNELS_ONLY "Build only the kernels and their check, for cross-compiling" OFF)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

include(GNUInstallDirs)
include(cmake/Settings.cmake)
include(cmake/Variants.cmake)

add_subdirectory(kernels)
if(NOT GRIDBENCH_KERNELS_ONLY)
  add_subdirectory(bench)
  include(cmake/Install.cmake)
endif()
if(GRIDBENCH_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
