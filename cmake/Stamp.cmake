# cmake -DROOT=dir -DFLAGS=text -DISA_FLAGS=text -DOUTPUT=file.c -P Stamp.cmake
# Records the commit and the compiler flags. Touches the file only when they change.
cmake_minimum_required(VERSION 3.18)

set(commit "")
if(EXISTS "${ROOT}/.git")
  execute_process(COMMAND git -C "${ROOT}" describe --always --dirty --abbrev=12
                  OUTPUT_VARIABLE commit OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
endif()
string(STRIP "${FLAGS}" FLAGS)
string(REGEX REPLACE " +" " " FLAGS "${FLAGS}")
string(REGEX REPLACE "([\\\"])" "\\\\\\1" FLAGS "${FLAGS}")
file(CONFIGURE OUTPUT "${OUTPUT}"
     CONTENT "const char build_commit[] = \"@commit@\", build_flags[] = \"@FLAGS@\", build_isa_flags[] = \"@ISA_FLAGS@\";\n"
     @ONLY)
