# The target `settings`: how every file of the project is compiled.

set(CMAKE_C_STANDARD 11)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)

# CMake puts the build type's flags after the user's, where its -O3 would undo their -O2.
string(TOUPPER "${CMAKE_BUILD_TYPE}" BUILD_TYPE)
if(CMAKE_C_FLAGS MATCHES "(^| )-O")
  string(REGEX REPLACE "(^| )-O[^ ]*" "" CMAKE_C_FLAGS_${BUILD_TYPE} "${CMAKE_C_FLAGS_${BUILD_TYPE}}")
endif()

find_package(OpenMP COMPONENTS C)
if(NOT OpenMP_C_FOUND)
  message(FATAL_ERROR "gridbench needs OpenMP. With clang, install libomp-dev.")
endif()

add_library(settings INTERFACE)
target_include_directories(settings INTERFACE "${PROJECT_SOURCE_DIR}")
target_compile_definitions(settings INTERFACE _GNU_SOURCE GRIDBENCH_VERSION="${PROJECT_VERSION}")
target_link_libraries(settings INTERFACE OpenMP::OpenMP_C m)
target_compile_options(settings INTERFACE
  -fvisibility=hidden # so that the installed library can hide all but its interface
  "-ffile-prefix-map=${PROJECT_SOURCE_DIR}/=")

# Tests clear this.
add_compile_options(-Wall -Wextra -Wconversion $<$<BOOL:${GRIDBENCH_WERROR}>:-Werror>)

if(GRIDBENCH_SANITIZE OR GRIDBENCH_FUZZ)
  set(SANITIZER_FLAGS -fsanitize=address,undefined -fno-sanitize-recover=all)
  set(checked_flags ${SANITIZER_FLAGS} -g1 -fno-omit-frame-pointer)
  if(GRIDBENCH_FUZZ)
    # Tracing each comparison would take half of the time. The dictionary and the samples give the words.
    set(fuzzer_flags -fsanitize=fuzzer-no-link -fno-sanitize-coverage=trace-cmp -O1)
    # The fuzzers read files and solve nothing, so the solvers are compiled as in any other build.
    set(checked_flags "$<$<NOT:$<BOOL:$<TARGET_PROPERTY:SOLVES>>>:${checked_flags};${fuzzer_flags}>")
  endif()
  target_compile_options(settings INTERFACE "${checked_flags}")
  target_link_options(settings INTERFACE ${SANITIZER_FLAGS})
endif()
