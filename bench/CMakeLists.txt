find_path(JANSSON_INCLUDE_DIR jansson.h)
find_library(JANSSON_LIBRARY jansson)
if(NOT JANSSON_INCLUDE_DIR OR NOT JANSSON_LIBRARY)
  message(FATAL_ERROR "gridbench needs Jansson (Debian: libjansson-dev). scripts/setup installs it.")
endif()

# Writes NAME.c, with a table of that name holding the files that match the patterns.
function(embed name)
  file(GLOB files RELATIVE "${PROJECT_SOURCE_DIR}" CONFIGURE_DEPENDS ${ARGN})
  list(JOIN files "," joined)
  list(TRANSFORM files PREPEND "${PROJECT_SOURCE_DIR}/")
  add_custom_command(OUTPUT ${name}.c VERBATIM DEPENDS ${files}
    COMMAND "${CMAKE_COMMAND}" -DNAME=${name} "-DROOT=${PROJECT_SOURCE_DIR}" "-DFILES=${joined}"
            -DOUTPUT=${name}.c -P "${PROJECT_SOURCE_DIR}/cmake/Embed.cmake")
endfunction()
embed(plot_script "${PROJECT_SOURCE_DIR}/plot.gp")
embed(page_start "${PROJECT_SOURCE_DIR}/data/page-start.html")
embed(suite_file "${PROJECT_SOURCE_DIR}/data/suites.txt")
get_property(rung_files GLOBAL PROPERTY RUNG_FILES)
embed(rung_sources ${rung_files} "${PROJECT_SOURCE_DIR}/kernels/*/parts/*.[ch]" "${PROJECT_SOURCE_DIR}/kernels/masks/*.[ch]")
set(runtime "${CMAKE_CURRENT_SOURCE_DIR}/app/submissions/runtime")
embed(try_files "${runtime}/*.[ch]" "${runtime}/problems/*" "${PROJECT_SOURCE_DIR}/bench/include/gridbench.h")
embed(known_cases "${PROJECT_SOURCE_DIR}/data/cases/*/*")

set(own_flags -fPIC -fopenmp ${KERNEL_FLAGS} ${HELPER_FLAGS} ${SANITIZER_FLAGS})
list(JOIN own_flags " " own_flags)
foreach(isa IN LISTS VECTOR_ISAS)
  string(JOIN " " flags ${isa}: ${ISA_FLAGS_${isa}})
  list(APPEND isa_flags "${flags}")
endforeach()
list(JOIN isa_flags ", " isa_flags)
add_custom_target(stamp VERBATIM BYPRODUCTS stamp.c
  COMMAND "${CMAKE_COMMAND}" "-DROOT=${PROJECT_SOURCE_DIR}" -DOUTPUT=stamp.c
          "-DFLAGS=${CMAKE_C_FLAGS} ${CMAKE_C_FLAGS_${BUILD_TYPE}} ${own_flags}" "-DISA_FLAGS=${isa_flags}"
          -P "${PROJECT_SOURCE_DIR}/cmake/Stamp.cmake")

# The harness names no problem.
file(GLOB_RECURSE harness_sources CONFIGURE_DEPENDS harness/*.c)
add_library(harness_objects OBJECT ${harness_sources} plot_script.c page_start.c)
target_include_directories(harness_objects SYSTEM PUBLIC "${JANSSON_INCLUDE_DIR}")
target_include_directories(harness_objects PUBLIC include)
target_link_libraries(harness_objects PUBLIC settings "${JANSSON_LIBRARY}")
add_library(harness STATIC)
target_link_libraries(harness PUBLIC harness_objects)

file(GLOB app_sources CONFIGURE_DEPENDS app/*.c app/commands/*.c app/submissions/*/*.c app/studies/*.c)
list(FILTER app_sources EXCLUDE REGEX "/submissions/runtime/[^/]*$") # which `try` compiles with the user's code
add_library(app STATIC ${app_sources} suite_file.c known_cases.c rung_sources.c try_files.c
    "${CMAKE_CURRENT_BINARY_DIR}/stamp.c")
add_dependencies(app stamp)
target_link_libraries(app PUBLIC harness input ${CMAKE_DL_LIBS})

add_executable(gridbench $<TARGET_OBJECTS:registry>)
target_link_libraries(gridbench PRIVATE app)
# A study that `try` loads calls the library's two public functions in this program.
set_target_properties(gridbench PROPERTIES ENABLE_EXPORTS ON)

add_executable(verdict-experiment app/experiments/verdicts.c $<TARGET_OBJECTS:registry>)
target_link_libraries(verdict-experiment PRIVATE app)
add_executable(cost-experiment app/experiments/costs.c)
target_link_libraries(cost-experiment PRIVATE harness)

add_executable(probe-trace app/experiments/probe_trace.c)
target_link_libraries(probe-trace PRIVATE harness)

add_executable(cliff-search app/experiments/cliffs.c $<TARGET_OBJECTS:registry>)
target_link_libraries(cliff-search PRIVATE harness kernels)

find_package(MPI QUIET COMPONENTS C)
if(MPI_C_FOUND)
  add_executable(gridbench-mpi app/mpi/main.c app/mpi/cluster.c $<TARGET_OBJECTS:registry>)
  target_link_libraries(gridbench-mpi PRIVATE app MPI::MPI_C)
else()
  message(STATUS "MPI was not found, so gridbench-mpi is left out")
endif()
