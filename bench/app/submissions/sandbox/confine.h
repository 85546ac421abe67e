/* What a user's process may do: write in a fresh folder of its own, and read the system's files and
 * its own. docs/trying.md says what this does not stop. */
#pragma once

#include "bench/harness/base/options.h"

#define MEMORY_LIMIT_BYTES (double)(1 << 30)

typedef struct {
    const char *folder;       /* in which each process gets a new one; NULL confines nothing */
    Names readable;           /* beside the system's files */
    bool needs_shared_memory; /* as clang's OpenMP runtime does, for a file in /dev/shm */
    bool has_one_cpu;
} Confinement;

/* Moves this process, which must have one thread, into its new folder, and takes its rights. */
void confine(const Confinement *confinement);

/* A command that has `gridbench feed`, with these options, start the words on an input file. The
 * file "-" is feed's own standard input. */
Names fed(const Confinement *confinement, Names options, const char *input_path, Names words);
/* The other side: the confinement that such a command's options give. */
Confinement read_confinement(const Arguments *arguments);
extern const Option confinement_options[];

/* Lets the folders beside a tool's own be read, since its libraries may lie there. */
void allow_tool(Names *readable, const char *tool);

/* Says which parts of the confinement this kernel lacks, if any. */
void say_what_is_unconfined(void);
/* Dies if programs cannot be written or run in the scratch folder, which is no fault of theirs. */
void require_usable_scratch(void);

/* Lets this program's children use a stack as large as a judge allows. Returns its bytes. */
double raise_stack_limit(void);
/* The same, but also lowers it to that. */
void limit_stack(void);
