/* A C compiler as the user named it, with its C++ twin and the drivers that it has built. */
#pragma once

#include "bench/harness/base/names.h"

typedef enum { C_LANGUAGE, CPP_LANGUAGE, LANGUAGES } Language;

#define SANITIZER_FLAGS                                                                            \
    "-fsanitize=address,undefined", "-fno-sanitize-recover=all", "-fno-sanitize=vptr,object-size"

typedef struct {
    const char *typed;
    Names commands[LANGUAGES];

    /* After prepare_compiler() */
    const char *version; /* such as "gcc 12.2.0" */
    bool is_prepared[LANGUAGES], is_clang, has_openmp;
    const char *driver, *sanitized_drivers[LANGUAGES]; /* the latter are NULL if they cannot run */
    Names readable;                                    /* where its own libraries may lie */
} Compiler;

/* `typed` may be several words, as "ccache gcc" is. NULL stands for $CC, or else cc. */
Compiler *name_compiler(const char *typed);

/* Without the flags that only the other language has. */
Names words_for_language(const Names *words, Language language);

/* Builds its drivers, unless it has them. Dies if it does not work. */
void prepare_compiler(Compiler *compiler, Language language, bool for_study);
/* Builds a driver with ThreadSanitizer, in this folder. NULL if that fails. */
const char *build_race_driver(const Compiler *compiler, Language language, bool with_openmp,
                              const char *folder);
/* The folder with gridbench.h. */
const char *include_folder(void);
