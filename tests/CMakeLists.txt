set_directory_properties(PROPERTIES COMPILE_OPTIONS "")
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}")

# These need no library, so that they also run cross-compiled.
foreach(name variants readers)
  add_executable(${name}_agree kernels/${name}_agree.c $<TARGET_OBJECTS:registry>)
  target_link_libraries(${name}_agree PRIVATE input)
endforeach()
get_property(problems GLOBAL PROPERTY PROBLEM_NAMES)
foreach(problem IN LISTS problems)
  file(GLOB cases CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/data/cases/${problem}/*.in")
  add_test(NAME variants_${problem} COMMAND variants_agree ${problem} ${cases})
  # Waiting threads that spin would starve the others where there are more threads than CPUs.
  set_tests_properties(variants_${problem} PROPERTIES ENVIRONMENT OMP_WAIT_POLICY=passive)
endforeach()
add_test(NAME readers COMMAND readers_agree)
add_executable(checked_call runtime/checked_call.c)
target_include_directories(checked_call PRIVATE "${PROJECT_SOURCE_DIR}")
target_link_libraries(checked_call PRIVATE m)
add_test(NAME checked_call COMMAND checked_call)
if(GRIDBENCH_KERNELS_ONLY)
  return()
endif()

if(GRIDBENCH_FUZZ)
  foreach(name input results)
    add_executable(fuzz_${name} fuzz/${name}.c $<TARGET_OBJECTS:registry>)
    target_link_libraries(fuzz_${name} PRIVATE harness input -fsanitize=fuzzer)
  endforeach()
endif()

find_library(CMOCKA_LIBRARY cmocka)
file(GLOB unit_tests CONFIGURE_DEPENDS */*_test.c)
if(NOT CMOCKA_LIBRARY)
  # The build goes on, but the tests must not pass with some of them missing.
  message(STATUS "cmocka was not found, so the unit tests will fail; scripts/test installs it")
  add_test(NAME unit_tests_need_cmocka COMMAND "${CMAKE_COMMAND}" -E false)
  set(unit_tests "")
endif()
foreach(source IN LISTS unit_tests)
  get_filename_component(name "${source}" NAME_WE)
  add_executable(${name} "${source}" $<TARGET_OBJECTS:registry>)
  target_link_libraries(${name} PRIVATE app "${CMOCKA_LIBRARY}")
  add_test(NAME ${name} COMMAND ${name} WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}")
endforeach()

# gridbench with more variants of rectangle, each broken in its own way.
set(declarations "")
set(entries "")
foreach(name wrong liar crash hang scribble)
  string(APPEND declarations "extern const Variant ${name}_variant;\n")
  string(APPEND entries "    {\"rectangle\", \"${name}\", \"baseline\", &${name}_variant},\n")
endforeach()
add_registry(broken_registry "${declarations}" "${entries}")
add_executable(broken-gridbench fixtures/broken_variants.c $<TARGET_OBJECTS:broken_registry>)
target_link_libraries(broken-gridbench PRIVATE app)

add_executable(awkward-study fixtures/awkward_study.c)
target_link_libraries(awkward-study PRIVATE harness)

foreach(build "usual" "slow;SLEEP=900000" "wrong;ANSWER=2" "tolerant;ANSWER=2;AGREE=always")
  list(POP_FRONT build name)
  add_executable(gated-${name} fixtures/gated_study.c)
  target_compile_definitions(gated-${name} PRIVATE ${build})
  target_link_libraries(gated-${name} PRIVATE harness)
endforeach()

add_executable(contestant fixtures/contestant.c)
target_compile_definitions(contestant PRIVATE _GNU_SOURCE)

file(GLOB scripts CONFIGURE_DEPENDS cli/*_test.sh)
foreach(script IN LISTS scripts)
  get_filename_component(name "${script}" NAME_WE)
  add_test(NAME cli_${name} COMMAND bash "${script}" "${PROJECT_BINARY_DIR}")
  set_tests_properties(cli_${name} PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 1800
                       ENVIRONMENT SANITIZED=$<OR:$<BOOL:${GRIDBENCH_SANITIZE}>,$<BOOL:${GRIDBENCH_FUZZ}>>)
endforeach()
# These give the product short budgets, which another test must not eat into.
set_tests_properties(cli_supervision_test cli_verify_test cli_mpi_test PROPERTIES RUN_SERIAL TRUE COST 3)
# The costliest start first, so that no CPU waits at the end.
set_tests_properties(cli_try_test cli_try_forms_test cli_try_checks_test cli_try_builds_test cli_try_study_test
                     cli_exercise_test cli_judge_test PROPERTIES COST 2)
