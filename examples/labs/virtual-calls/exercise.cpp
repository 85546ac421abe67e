/* A scene of three kinds of shape, and the sum of their areas. */
#include "scene.h"

#include <gridbench.h>
#include <memory>

struct Call {
    size_t n;
    const uint8_t *kinds, *sides;
    int64_t *area;
    std::unique_ptr<Scene> scene;
};

static void make(gb_maker *maker, Call *call) {
    call->n = gb_size(maker, "n", 0, 2000);
    call->kinds = GB_INPUT(maker, "kinds", uint8_t, call->n, 0, 2);
    call->sides = GB_INPUT(maker, "sides", uint8_t, call->n, 1, 100);
    call->area = GB_OUTPUT(maker, "area", int64_t, 1);
}

static void prepare(Call *call) {
    call->scene = std::make_unique<Scene>();
    for (size_t index = 0; index < call->n; index++) {
        call->scene->add(call->kinds[index], call->sides[index]);
    }
}

static void run(Call *call) {
    *call->area = call->scene->area();
}

static void finish(Call *call) {
    call->scene.reset();
}

GB_STAGED_EXERCISE(Call, make, prepare, run, finish)
