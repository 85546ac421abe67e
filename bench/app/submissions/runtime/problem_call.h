/* A built-in problem as an exercise. Its recipe gives the header's numbers as sizes, and each grid
 * as bytes. */
#pragma once

#include "maker.h"

static int64_t (*solve)(const int32_t *header, void *const *grids);

typedef struct {
    int32_t header[MOST_SIZES];
    void *grids[MOST_ARRAYS];
    int64_t *answer;
} ProblemCall;

static void make_problem(gb_maker *maker, ProblemCall *call) {
    const Recipe *const recipe = &((const Maker *)maker)->recipe;
    for (size_t index = 0; index < MOST_SIZES; index++) {
        call->header[index] = (int32_t)recipe->sizes[index];
    }
    gb_align(maker, 16); /* as malloc() aligns at a judge */
    for (size_t grid = 0; grid < recipe->given_count; grid++) {
        call->grids[grid] =
            GB_INPUT(maker, "a grid", uint8_t, recipe->given_bytes[grid], -INFINITY, INFINITY);
    }
    call->answer = GB_OUTPUT(maker, "answer", int64_t, 1);
}

static void run_problem(ProblemCall *call) {
    *call->answer = solve(call->header, call->grids);
}

GB_EXERCISE(ProblemCall, make_problem, run_problem)
