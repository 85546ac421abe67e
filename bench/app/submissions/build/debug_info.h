/* The functions and types that a compiler has described in a library, as readelf prints them. That
 * format is called DWARF. It is a tree of entries, which refer to each other by their offsets. */
#pragma once

#include "bench/harness/base/names.h"

typedef struct {
    uint64_t offset;
    int32_t depth;   /* 0 for a compiled file, 1 for what it declares, 2 for a parameter */
    size_t file;     /* counts the compiled files, from 0 */
    const char *tag; /* such as "pointer_type" */
    const char *name;
    uint64_t type; /* an offset, or 0 for void */
    int64_t bytes;
    bool is_floating, is_external, is_declaration;
} DebugEntry;

typedef struct {
    DebugEntry *entries; /* in the order of their offsets */
    size_t count;
} DebugInfo;

/* Empty if readelf is missing or fails. */
DebugInfo read_debug_info(const char *library);

/* NULL for void, and for an entry that lies too deep to have been read. */
const DebugEntry *type_of(const DebugInfo *info, const DebugEntry *entry);
