/* The files that are compiled together, and the commands that compile and link them. */
#pragma once

#include "bench/app/submissions/build/assembly.h"
#include "bench/app/submissions/build/submission.h"

#define ADAPTER_FILE "gridbench's call of your function"

typedef struct {
    const Submission *submission;
    const Exercise *exercise; /* NULL for a study */
    const Compiler *compiler;
    SourceFiles files; /* in C or C++: any exercise, and then the submission's own */
    size_t first_own;
} Units;

Units units_of(const Submission *submission, const Exercise *exercise);
Language language_of(const Units *units);

/* Each file is compiled to assembly, which shows what it defines and uses. */
const char *assembly_file(const Units *units, size_t unit, BuildKind kind);
Process compile_command(const Units *units, size_t unit, const Traits *traits, BuildKind kind);

/* With -flto, the plain build is linked from objects that these commands make. */
bool optimises_at_link(const Units *units);
Process object_command(const Units *units, size_t unit, const Traits *traits);

/* Assembles a user's own assembly. */
Process assemble_command(const Units *units, const SourceFile *file, const char *object);

typedef struct {
    Symbols by_language[LANGUAGES], all;
} Contents;

Contents contents_of(const Units *units, BuildKind kind);

/* Objects and libraries that were not compiled from C or C++ here. */
typedef struct {
    Names link_inputs;
    Symbols symbols;
} Prebuilt;

Process link_command(const Units *units, const Traits *traits, const Prebuilt *prebuilt,
                     BuildKind kind);

/* Whether a name that the C files call means the C library's function. */
bool is_from_c_library(const Units *units, const char *name);

/* The compiler's words for a person, or NULL if it succeeded. */
const char *message_of(const Units *units, const Process *compiler);
