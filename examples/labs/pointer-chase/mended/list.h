/* The values lie side by side. */
#pragma once

#include <cstddef>
#include <cstdint>
#include <numeric>
#include <vector>

class List {
    std::vector<uint32_t> items;

  public:
    List(const uint32_t *values, size_t n) : items(values, values + n) {
    }

    uint64_t sum() const {
        return std::accumulate(items.begin(), items.end(), uint64_t{0});
    }
};
