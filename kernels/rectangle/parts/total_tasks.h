/* Cutting a search of all totals into tasks. The first totals are the smallest, and have most of
 * the work. So each of those is split further, by the signs of the rows just before the last. */
#pragma once

#include "kernels/rectangle/parts/method.h"

typedef struct {
    int32_t side;
    int32_t split_totals;
    int32_t split_rows; /* whose signs a task of those totals fixes */
    int64_t count;
} TotalTasks;

typedef struct {
    int64_t total_index;
    int32_t fixed_rows;
    uint64_t mask; /* of those rows */
} TotalTask;

static inline TotalTasks split_totals(const SharedPart *shared) {
    enum { MOST_SPLIT_TOTALS = 32 };
    TotalTasks tasks = {.side = shared->side,
                        .split_totals = min32(count_totals(shared), MOST_SPLIT_TOTALS),
                        .split_rows = (int32_t)clamp64((shared->side - 22) / 2, 0, 10)};
    tasks.count = ((int64_t)tasks.split_totals << tasks.split_rows) + count_totals(shared) -
                  tasks.split_totals;
    return tasks;
}

static inline TotalTask nth_task(const TotalTasks *tasks, int64_t number) {
    const int64_t parts = (int64_t)bit(tasks->split_rows);
    if (number >= tasks->split_totals * parts) {
        return (TotalTask){.total_index = number - tasks->split_totals * (parts - 1)};
    }
    const uint64_t signs = (uint64_t)scattered(number % parts, parts);
    return (TotalTask){.total_index = number / parts,
                       .fixed_rows = tasks->split_rows,
                       .mask = signs << (tasks->side - 1 - tasks->split_rows)};
}
