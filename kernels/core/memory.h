/* Allocation for kernels. Each returns NULL when memory runs out; release with free(). */
#pragma once

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

/* `count` uninitialised elements, aligned for any vector. */
void *allocate(int64_t count, size_t element_size);

/* The same for a buffer that is about to be filled. Asks for huge pages where it is large, since
 * faulting in small ones costs more than parsing the numbers that go into them. */
void *allocate_bulk(int64_t count, size_t element_size);
