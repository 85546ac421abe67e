/* Small loops whose bottleneck is known. Each name starts with what `profile` should say of it.
 *
 *     gridbench try bottlenecks.c --profile
 *
 * Each loop is a study of its own, since they compute different things. */
#include <gridbench.h>

#include <stdlib.h>

enum { SMALL = 1 << 12, UNLEARNABLE = 1 << 18, LARGE = 1 << 24, HOPS = 1 << 15 };

typedef struct {
    size_t count;
    uint32_t values[];
} Input;

/* The compiler must take the value as it is here, so it cannot merge or vectorise the steps. */
#define KEEP(value) __asm__ volatile("" : "+r"(value))

static void *random_values(const gb_case *of, uint64_t seed, const void *data) {
    (void)data;
    Input *const input = malloc(sizeof *input + (size_t)of->rows * sizeof(uint32_t));
    for (size_t index = 0; input && index < (input->count = (size_t)of->rows); index++) {
        input->values[index] = (uint32_t)gb_random(&seed);
    }
    return input;
}

/* The lowest bits repeat a short pattern. A real predictor learns it, and Valgrind's does not. */
static void *patterned_values(const gb_case *of, uint64_t seed, const void *data) {
    Input *const input = random_values(of, seed, data);
    for (size_t index = 0; input && index < input->count; index++) {
        input->values[index] =
            (input->values[index] & ~1U) | (uint32_t)(0x2D1C6A93B4F8E057U >> index % 61 & 1);
    }
    return input;
}

/* Each value is the index of the next. With a count of 2^k, this rule visits every index once. */
static void *linked_values(const gb_case *of, uint64_t seed, const void *data) {
    Input *const input = random_values(of, seed, data);
    for (size_t index = 0; input && index < input->count; index++) {
        input->values[index] = (uint32_t)((index * 1664525 + 1013904223) & (input->count - 1));
    }
    return input;
}

static double count_values(const void *input) {
    return (double)((const Input *)input)->count;
}

static double count_bytes(const void *input) {
    return count_values(input) * sizeof(uint32_t);
}

/* Defines a variant that runs the statements once for each value, and returns a + b + c + d. */
#define LOOP(name, statements)                                                                     \
    static bool name(gb_call *call) {                                                              \
        const Input *const input = call->input;                                                    \
        uint64_t a = 1, b = 2, c = 3, d = 4;                                                       \
        for (size_t index = 0, count = input->count; index < count; index++) {                     \
            const uint64_t value = input->values[index];                                           \
            statements;                                                                            \
        }                                                                                          \
        *(uint64_t *)call->output = a + b + c + d;                                                 \
        return true;                                                                               \
    }

#define CHEAP_WORK                                                                                 \
    b += value;                                                                                    \
    KEEP(b);                                                                                       \
    c ^= value;                                                                                    \
    KEEP(c);                                                                                       \
    d -= value;                                                                                    \
    KEEP(d)
#define BRANCH                                                                                     \
    if (value & 1) {                                                                               \
        b += value;                                                                                \
        KEEP(b);                                                                                   \
    } else {                                                                                       \
        c ^= value;                                                                                \
        KEEP(c);                                                                                   \
    }

// clang-format off
LOOP(chain, a *= value; KEEP(a); a *= value; KEEP(a)) /* two multiplications of 3 cycles each */
LOOP(busy_chain, a *= value; KEEP(a); a *= value; KEEP(a); CHEAP_WORK; CHEAP_WORK)
LOOP(short_chain, a += value; KEEP(a); a ^= index; KEEP(a); a -= count; KEEP(a); CHEAP_WORK)
LOOP(additions, uint64_t x = value + index; KEEP(x); a += x; x = value - count; KEEP(x); b += x;
                x = value ^ index; KEEP(x); c += x; x = value | index; KEEP(x); d += x)
LOOP(products, uint64_t x = value * value; KEEP(x); a += x; x = value * index; KEEP(x); b += x;
               x = index * index; KEEP(x); c += x; x = value * count; KEEP(x); d += x)
LOOP(branch, BRANCH)
LOOP(two_branches, BRANCH; if (value & 2) { d += index; KEEP(d); })
LOOP(branch_and_chain, a *= value; KEEP(a); a *= value; KEEP(a); BRANCH)
LOOP(gather, a += input->values[value & (count - 1)]; KEEP(a); index += 15)
// clang-format on

static bool chase(gb_call *call) {
    const Input *const input = call->input;
    uint64_t index = 0;
    for (size_t hop = 0; hop < (size_t)8 * HOPS; hop++) {
        index = input->values[index];
    }
    *(uint64_t *)call->output = index;
    return true;
}

static bool stream(gb_call *call) {
    typedef uint32_t Four __attribute__((vector_size(16), aligned(4), may_alias));
    const Input *const input = call->input;
    Four sums = {0};
    for (size_t index = 0; index + 16 <= input->count; index += 16) {
        const Four *const line = (const Four *)&input->values[index];
        sums += (line[0] + line[1]) + (line[2] + line[3]);
    }
    *(uint64_t *)call->output = sums[0] + sums[1] + sums[2] + sums[3];
    return true;
}

#define STUDY(name, loop, generate, size)                                                          \
    {                                                                                              \
        name, &(const gb_variant){#loop, "", .run = (loop)}, 1, &(const gb_case){.rows = (size)},  \
            1, generate, sizeof(uint64_t), .unit = "values", .work = count_values,                 \
                                           .bytes = count_bytes                                    \
    }

int main(int argc, char **argv) {
    const gb_study studies[] = {
        STUDY("latency-chain", chain, random_values, SMALL),
        STUDY("latency-with-cheap-work", busy_chain, random_values, SMALL),
        STUDY("latency-short-chain", short_chain, random_values, SMALL),
        STUDY("latency-with-learnable-branch", branch_and_chain, patterned_values, SMALL),
        STUDY("throughput-additions", additions, random_values, SMALL),
        STUDY("throughput-products", products, random_values, SMALL),
        STUDY("throughput-with-learnable-branch", branch, patterned_values, SMALL),
        STUDY("branches-one", branch, random_values, UNLEARNABLE),
        STUDY("branches-two", two_branches, random_values, UNLEARNABLE),
        STUDY("memory-chase", chase, linked_values, LARGE),
        STUDY("memory-stream", stream, random_values, LARGE),
        STUDY("memory-scattered", gather, random_values, LARGE),
    };
    return gb_main(argc, argv, studies, sizeof studies / sizeof *studies);
}
