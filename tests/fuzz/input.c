/* Any bytes as each problem's input: no crash, and every reader agrees with the fallback. */
#include "tests/kernels/same_reading.h"

#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length) {
    for (const Problem *const *problem = problems; *problem; problem++) {
        if (dissenting_reader(*problem, (const char *)bytes, length, length % 8 == 0)) {
            abort();
        }
    }
    return 0;
}
