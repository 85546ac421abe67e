#include "bench/harness/measure/pool.h"

#include "bench/harness/base/interrupts.h"

#include <locale.h>
#include <math.h>
#include <sys/mman.h>
#include <sys/param.h>

enum { WIDEST_VECTOR = 64 };
static const double most_inputs = 1024, usual_inputs = 256, inputs_of_unknown_size = 16,
                    most_bytes = 32 << 20;
static const double unlearnable_bytes = 512
                                        << 10; /* 130,000 numbers; predictors learn about 30,000 */

/* Small inputs come in great numbers. One that is too large to keep several of is also too large to
 * learn. */
static size_t wanted_inputs(const gb_study *study, const gb_case *of, const void *first) {
    const double bytes = study->bytes ? fmax(1, study->bytes(first)) : 4 * case_elements(of);
    const double usual =
        study->bytes ? fmin(usual_inputs, most_bytes / bytes) : inputs_of_unknown_size;
    return (size_t)fmax(1, fmax(usual, fmin(most_inputs, unlearnable_bytes / bytes)));
}

static void generate_inputs(Pool *pool, const PlannedCase *planned, uint64_t seed, size_t count) {
    const gb_case *const of = &planned->of;
    const gb_study *const study = pool->study;
    for (size_t wanted = count ? count : 1; pool->count < wanted;) {
        void *const input =
            interrupted() ? NULL : study->generate(of, gb_random(&seed), study->data);
        if (!input) {
            pool_close(pool);
            return;
        }
        if (pool->count == 0) {
            wanted = count ? count
                           : MIN(wanted_inputs(study, of, input),
                                 planned->most_inputs ? planned->most_inputs : SIZE_MAX);
            pool->inputs = checked(calloc(wanted, sizeof *pool->inputs));
        }
        pool->inputs[pool->count++] = input;
    }
    (void)setlocale(LC_NUMERIC, "C"); /* whatever a generator chose */
}

/* No type is aligned to more than its size. Small outputs lie close, so that they stay in cache. */
static void lay_out_outputs(Pool *pool) {
    pool->offsets = checked(calloc(pool->count + 1, sizeof *pool->offsets));
    size_t end = 0;
    for (size_t index = 0; index < pool->count; index++) {
        const size_t size = output_size(pool->study, pool->inputs[index]);
        size_t alignment = sizeof(double);
        while (alignment < size && alignment < WIDEST_VECTOR) {
            alignment *= 2;
        }
        pool->offsets[index] = (end + alignment - 1) / alignment * alignment;
        end = pool->offsets[index] + size;
    }
    pool->offsets[pool->count] = end;
    pool->outputs = share_memory(end);
}

Pool pool_open(const PlannedCase *planned, uint64_t seed, size_t count) {
    Pool pool = {planned->study, planned->inputs, planned->input_count,
                 .borrowed = planned->input_count > 0};
    if (!pool.borrowed) {
        generate_inputs(&pool, planned, seed, count ? count : planned->pool_size);
    }
    if (pool.count) {
        lay_out_outputs(&pool);
    }
    pool.digests = checked(calloc(pool.count + 1, sizeof *pool.digests));
    for (size_t index = 0; index < pool.count; index++) {
        pool.digests[index] = input_digest(pool.study, pool.inputs[index]);
    }
    if (!pool.outputs) {
        pool_close(&pool);
    }
    return pool;
}

Pool pool_of_one(const gb_study *study, void **input) {
    const Pool pool = pool_open(&(PlannedCase){study, .inputs = input, .input_count = 1}, 0, 0);
    (void)checked(pool.outputs);
    return pool;
}

void pool_close(Pool *pool) {
    if (pool->outputs) {
        unshare_memory(pool->outputs, pool->offsets[pool->count]);
    }
    for (size_t index = 0; !pool->borrowed && index < pool->count; index++) {
        destroy_input(pool->study, pool->inputs[index]);
    }
    free(pool->borrowed ? NULL : pool->inputs);
    free(pool->offsets);
    free(pool->digests);
    *pool = (Pool){0};
}

double pool_mean(const Pool *pool, double (*measure)(const void *input)) {
    double sum = measure ? 0 : NAN;
    for (size_t index = 0; measure && index < pool->count; index++) {
        sum += measure(pool->inputs[index]);
    }
    return sum / (double)pool->count;
}

void *share_memory(size_t bytes) {
    void *const memory =
        mmap(NULL, bytes + 1, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    return memory == MAP_FAILED ? NULL : memory;
}

void unshare_memory(void *memory, size_t bytes) {
    if (memory) {
        (void)munmap(memory, bytes + 1);
    }
}
