/* Cause: memory. The nodes are scattered, and each load needs the one before. */
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

class List {
    struct alignas(64) Node {
        const Node *next;
        uint32_t value;
    };
    std::vector<Node> nodes;
    const Node *first = nullptr;

  public:
    List(const uint32_t *values, size_t n) : nodes(n) {
        std::vector<size_t> places(n);
        for (size_t index = 0; index < n; index++) { /* as scattered as a heap becomes over time */
            const size_t other = (index * 0x9E3779B97F4A7C15U >> 32) % (index + 1);
            places[index] = places[other];
            places[other] = index;
        }
        for (size_t index = 0; index < n; index++) {
            nodes[places[index]] = Node{first, values[index]};
            first = &nodes[places[index]];
        }
    }

    uint64_t sum() const {
        uint64_t total = 0;
        for (const Node *node = first; node; node = node->next) {
            total += node->value;
        }
        return total;
    }
};
