/* Each kind of shape has a list of its own, so no call needs to be virtual. */
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

class Scene {
    std::vector<int64_t> sides[3];

  public:
    void add(uint8_t kind, int64_t side) {
        sides[kind].push_back(side);
    }

    int64_t area() const {
        int64_t total = 0;
        for (int64_t kind = 0; kind < 3; kind++) {
            for (const int64_t side : sides[kind]) {
                total += (kind + 1) * side * side;
            }
        }
        return total;
    }
};
