# Reads the table of instruction sets into ISA_FLAGS_NAME and VECTOR_ISAS, and writes it as a header.
# Scalar code takes the user's flags as they are, so SCALAR_ISA is the widest set that those turn on.

include(CheckSymbolExists)
include("${CMAKE_CURRENT_LIST_DIR}/WriteTemplate.cmake")
set(SCALAR_ISA baseline)

set(ARCHITECTURE x86_64)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "^(aarch64|arm64)")
  set(ARCHITECTURE aarch64)
endif()

macro(instruction_set name architecture bytes)
  set(features ${ARGN})
  set(runs 0)
  set(attribute "")
  set(width 16)
  if("${architecture}" MATCHES "any|${ARCHITECTURE}")
    list(APPEND NATIVE_ISAS ${name})
    list(TRANSFORM features PREPEND -m OUTPUT_VARIABLE ISA_FLAGS_${name})
    list(FILTER features EXCLUDE REGEX "^no-")
    set(runs 1)
    set(width ${bytes})
    foreach(feature IN LISTS features)
      string(APPEND runs " && __builtin_cpu_supports(\"${feature}\")")
    endforeach()
    if(features)
      list(GET features 0 first)
      string(TOUPPER "__${first}__" macro)
      string(MAKE_C_IDENTIFIER "HAS${macro}${CMAKE_C_FLAGS}" has_it)
      check_symbol_exists(${macro} "" ${has_it})
      if(${has_it})
        set(SCALAR_ISA ${name})
      endif()
      list(JOIN features "," joined)
      set(attribute "__attribute__((target(\"${joined}\")))")
    endif()
  endif()
  string(APPEND ISA_ROWS " \\\n    X(${name}, ${width}, ${attribute}, (${runs}))")
  list(APPEND ISA_NAMES ${name})
endmacro()
include("${PROJECT_SOURCE_DIR}/kernels/core/instruction_sets.cmake")

# On AArch64 the baseline is NEON, so vector code is built once, under that name.
set(VECTOR_ISAS ${NATIVE_ISAS})
if(ARCHITECTURE STREQUAL aarch64)
  list(REMOVE_ITEM VECTOR_ISAS baseline)
endif()

list(JOIN ISA_NAMES "," ISA_LIST)
write_template(generated/instruction_sets.h [[
/* Generated from kernels/core/instruction_sets.cmake. */
#pragma once

#define INSTRUCTION_SET_NAMES "@ISA_LIST@"

/* X(name, vector bytes, attribute of a function that uses it, whether this CPU runs it) */
#define INSTRUCTION_SETS(X)@ISA_ROWS@
]])
target_include_directories(settings SYSTEM INTERFACE "${PROJECT_BINARY_DIR}/generated")
