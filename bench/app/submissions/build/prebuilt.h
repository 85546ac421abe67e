/* The parts of a submission that are not C or C++: assembly, objects and libraries. */
#pragma once

#include "bench/app/submissions/build/units.h"

/* Comes after the plain compilation. Assembles what needs it, and leaves out what a folder only
 * holds as the remains of an earlier build. Returns the assembler's message, or NULL. */
const char *gather_prebuilt(const Units *units, Prebuilt *prebuilt);

/* The files that gather_prebuilt() kept, as messages show them. */
Names prebuilt_names(const Submission *submission);

/* Asks the loader which shared libraries the plain build needs, and keeps the answer. */
void note_shared_libraries(const Submission *submission);
Names shared_libraries_of(const Submission *submission);
