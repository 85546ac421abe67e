/* Independent blocks. Two rows belong to one block if a chain of rows leads from one to the other,
 * in which each has a non-zero value in some column where the next has one too. A column's score
 * depends on the rows of one block only, so the best scores of the blocks add up. */
#pragma once

#include "kernels/masks/sign_matrix.h"
#include "kernels/rectangle/rectangle.h"

typedef struct {
    /* The columns that the rows use. The rows are sorted, with their signs set aside, so that equal
     * and opposite rows are neighbours. */
    SignMatrix matrix;
    uint8_t source_row[RECTANGLE_MAX_SIDE]; /* the instance's row behind each matrix row */
} Block;

/* Gives each block's rows as a mask, the largest block last, and returns their number. A row of
 * zeros is in no block. */
int32_t find_blocks(const Instance *instance, uint64_t blocks[RECTANGLE_MAX_SIDE]);

/* False when memory runs out. Release with free(block->matrix.entries). */
bool block_open(Block *block, const Instance *instance, uint64_t rows);
