/* Thirty-two records share a cache line. */
#pragma once

#include <cstdint>

struct Record {
    uint8_t hours;
    uint8_t rate;
};
