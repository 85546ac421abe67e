/* Cause: memory. Two bytes of data fill a whole cache line. */
#pragma once

#include <cstdint>

struct Record {
    uint8_t hours;
    alignas(32) uint8_t rate;
};
