/* Which lines of a submission the blocks of its traced build belong to.
 *
 * The compiler starts each block with a call to the driver, which notes the address that the call
 * returns to. A label is put there in the assembly, so the library's symbols give those addresses.
 */
#pragma once

#include "bench/app/submissions/build/units.h"

/* Rewrites the traced build's assembly, before it is linked. */
void label_blocks(const Units *units);

typedef struct {
    const SourceFile *file;
    int64_t line;
    uint64_t address; /* of a block that holds some of its code */
    bool is_reached;
} LinePart;

typedef struct {
    LinePart *parts; /* by file and line */
    size_t count;
} LineMap;

LineMap read_line_map(const Submission *submission, const Exercise *exercise);

/* `addresses` ascend. */
void mark_reached(LineMap *map, const uint32_t *addresses, size_t count);

/* Such as "mine.c:7" and "mine.c:12-15". */
Names unreached_lines(const LineMap *map);
