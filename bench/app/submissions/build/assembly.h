/* What the compiler's assembly shows about a user's code. Unlike the source, it has no macros, no
 * comments and no choice of layout. */
#pragma once

#include "bench/harness/base/json.h"
#include "bench/harness/base/names.h"

/* Both are sets: objects whose keys are the names. */
typedef struct {
    json_t *defined; /* the global symbols */
    json_t *used;    /* every word in an instruction: mnemonics, registers and symbols */
} Symbols;

Symbols no_symbols(void);
void add_symbols(Symbols *symbols, const char *assembly);

void merge_symbols(Symbols *symbols, const Symbols *more);

static inline bool defines(const Symbols *symbols, const char *name) {
    return json_object_get(symbols->defined, name) != NULL;
}

/* Whether an extended regular expression matches a word that is used. */
bool uses(const Symbols *symbols, const char *pattern);

const char *instruction_set_of(const Symbols *symbols);

/* C++ adds the types of a function's parameters to its name, and C does not. These linker flags
 * join a name that is used in one language to its definition in the other. A name that C uses is
 * joined only if `may_join` says so. */
Names bridges_between_languages(const Symbols *c_symbols, const Symbols *cpp_symbols,
                                bool (*may_join)(const char *name, const void *state),
                                const void *state);
