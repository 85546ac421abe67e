include_guard()

# Fills in the template's @VARIABLES@, and touches the file only when it changes. In CMake 3.18,
# file(CONFIGURE) would drop the line ends.
function(write_template name template)
  string(CONFIGURE "${template}" text @ONLY)
  set(path "${CMAKE_CURRENT_BINARY_DIR}/${name}")
  file(WRITE "${path}.new" "${text}")
  execute_process(COMMAND "${CMAKE_COMMAND}" -E copy_if_different "${path}.new" "${path}")
endfunction()
