# Builds each variant once per instruction set, and generates the registry that lists them.

# With this pass, gcc copies each vector accumulator in every iteration of a loop whose lanes are
# cast between widths.
if(CMAKE_C_COMPILER_ID STREQUAL "GNU" AND NOT CMAKE_C_FLAGS MATCHES "tree-pre")
  set(HELPER_FLAGS -fno-tree-pre)
endif()

# A loop that straddles a cache line can run at half speed. With each function on a line's start,
# where its loops fall depends on its own code alone.
if(NOT CMAKE_C_FLAGS MATCHES "align-functions")
  set(KERNEL_FLAGS -falign-functions=64)
endif()

# For perf. Valgrind 3.19 cannot read the DWARF 5 that clang writes.
set(DEBUG_FLAGS -gdwarf-4)

# Compiles sources for one instruction set, and adds the objects to `target`.
function(add_isa_objects target name isa)
  add_library(${name} OBJECT ${ARGN})
  target_link_libraries(${name} PRIVATE settings)
  target_compile_options(${name} PRIVATE ${KERNEL_FLAGS} ${DEBUG_FLAGS} ${ISA_FLAGS_${isa}})
  target_compile_definitions(${name} PRIVATE ISA=${isa})
  target_sources(${target} PRIVATE $<TARGET_OBJECTS:${name}>)
  if(NOT name MATCHES "^reader_")
    set_target_properties(${name} PROPERTIES SOLVES ON)
  endif()
endfunction()

# The functions below are for a folder under kernels/, whose name is the problem's.

function(add_kernel_sources)
  target_sources(kernels PRIVATE ${ARGN})
endfunction()

function(add_vector_sources)
  get_filename_component(folder "${CMAKE_CURRENT_SOURCE_DIR}" NAME)
  foreach(isa IN LISTS VECTOR_ISAS)
    add_isa_objects(kernels ${folder}_helpers_${isa} ${isa} ${ARGN})
    target_compile_options(${folder}_helpers_${isa} PRIVATE ${HELPER_FLAGS})
  endforeach()
endfunction()

function(add_problem)
  get_filename_component(problem "${CMAKE_CURRENT_SOURCE_DIR}" NAME)
  add_kernel_sources(${ARGN})
  set_property(GLOBAL APPEND_STRING PROPERTY DECLARATIONS "extern const Problem ${problem}_problem;\n")
  set_property(GLOBAL APPEND PROPERTY PROBLEM_NAMES ${problem})
  set_property(GLOBAL APPEND_STRING PROPERTY PROBLEMS "    &${problem}_problem,\n")
endfunction()

function(add_build type name)
  get_filename_component(ladder "${CMAKE_CURRENT_SOURCE_DIR}" NAME)
  string(REPLACE "-" "_" file ${name})
  string(TOLOWER ${type} field)
  set_property(GLOBAL APPEND PROPERTY RUNG_FILES "${CMAKE_CURRENT_SOURCE_DIR}/${file}.c")
  set(isas scalar)
  if("SIMD" IN_LIST ARGN)
    set(isas ${VECTOR_ISAS})
  endif()
  foreach(isa IN LISTS isas)
    string(REPLACE scalar ${SCALAR_ISA} label ${isa})
    set(symbol ${ladder}_${file}_${label})
    add_isa_objects(kernels ${symbol} ${isa} ${file}.c)
    # A profile could not tell dozens of functions called `solve` apart.
    target_compile_definitions(${symbol} PRIVATE VARIANT=${symbol} solve=solve_${symbol}
                               read_numbers=read_${symbol})
    set_property(GLOBAL APPEND_STRING PROPERTY DECLARATIONS "extern const ${type} ${symbol};\n")
    set_property(GLOBAL APPEND_STRING PROPERTY BUILDS
                 "    {\"${ladder}\", \"${name}\", \"${label}\", .${field} = &${symbol}},\n")
  endforeach()
endfunction()

# add_variant(NAME [SIMD]) builds NAME.c, with "-" read as "_".
function(add_variant)
  add_build(Variant ${ARGN})
endfunction()

function(add_reader)
  add_build(Reader ${ARGN})
endfunction()

# Makes an object library of the tables in kernels/core/registry.h. Tests pass extra C for them.
function(add_registry target extra_declarations extra_builds)
  foreach(part DECLARATIONS PROBLEMS BUILDS)
    get_property(${part} GLOBAL PROPERTY ${part})
  endforeach()
  write_template(${target}.c [[
#include "kernels/core/registry.h"

@DECLARATIONS@@extra_declarations@
const Problem *const problems[] = {
@PROBLEMS@    NULL};

const Build builds[] = {
@BUILDS@@extra_builds@    {0}};
]])
  add_library(${target} OBJECT "${CMAKE_CURRENT_BINARY_DIR}/${target}.c")
  target_link_libraries(${target} PRIVATE settings)
endfunction()
