/* Seeded random numbers (SplitMix64). Integer arithmetic only, so every machine agrees. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

static inline uint64_t random_word(uint64_t *random) {
    uint64_t mixed = (*random += 0x9E3779B97F4A7C15U);
    mixed = (mixed ^ (mixed >> 30)) * 0xBF58476D1CE4E5B9U;
    mixed = (mixed ^ (mixed >> 27)) * 0x94D049BB133111EBU;
    return mixed ^ (mixed >> 31);
}

static inline int32_t random_between(uint64_t *random, int32_t low, int32_t high) {
    return (int32_t)(low + (int64_t)(random_word(random) % (uint64_t)((int64_t)high - low + 1)));
}

static inline bool random_chance(uint64_t *random, int32_t percent) {
    return random_between(random, 0, 99) < percent;
}
