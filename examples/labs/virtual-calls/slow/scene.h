/* Cause: branches. The CPU cannot guess which function each virtual call goes to. */
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <vector>

struct Shape {
    virtual ~Shape() = default;
    virtual int64_t area() const = 0;
};

template <int64_t factor> struct Scaled : Shape {
    int64_t side;
    explicit Scaled(int64_t length) : side(length) {
    }
    int64_t area() const override {
        return factor * side * side;
    }
};

class Scene {
    std::vector<std::unique_ptr<Shape>> shapes;

  public:
    void add(uint8_t kind, int64_t side) {
        if (kind == 0) {
            shapes.push_back(std::make_unique<Scaled<1>>(side));
        } else if (kind == 1) {
            shapes.push_back(std::make_unique<Scaled<2>>(side));
        } else {
            shapes.push_back(std::make_unique<Scaled<3>>(side));
        }
    }

    int64_t area() const {
        int64_t total = 0;
        for (const auto &shape : shapes) {
            total += shape->area();
        }
        return total;
    }
};
