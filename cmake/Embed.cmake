# cmake -DNAME=symbol -DROOT=dir -DFILES=a,b -DOUTPUT=file.c -P Embed.cmake
# Writes the files as a table of EmbeddedFile.
cmake_minimum_required(VERSION 3.18)

string(REPLACE "," ";" FILES "${FILES}")
set(entries "")
foreach(path IN LISTS FILES)
  file(READ "${ROOT}/${path}" hex HEX)
  file(SIZE "${ROOT}/${path}" size)
  string(REGEX REPLACE "(..)" "\\\\x\\1" escaped "${hex}")
  string(APPEND entries "    {\"${path}\", \"${escaped}\", ${size}},\n")
endforeach()
file(WRITE "${OUTPUT}"
     "#include \"bench/harness/base/embedded.h\"\n\nconst EmbeddedFile ${NAME}[] = {\n${entries}    {0}};\n")
