/* Vectors, in two stages. The first classifies 64 bytes into bit masks, checks the syntax on those,
 * and copies the 16 bytes that end each number to a stage. The second gives each number a lane.
 * Neither branches on a number's length, and no number waits for the one before.
 *
 * Invariant: staged bytes that belong to a number, or precede it directly, are digits, blanks or a
 * minus sign; of these only digits have bit 4 set. O(bytes / lanes). */
#include "kernels/reader/reader.h"
#include "kernels/vector/shuffles.h"

enum { BLOCK = 64, MOST_PER_BLOCK = BLOCK / 2, WINDOW = 16, BATCH = 256, UNROLL = 8 };

typedef struct {
    char bytes[WINDOW];
} Window;

typedef struct {
    uint64_t digits, minus, blanks;
} Classes;

/* Only digits in low..high count as digits. */
ALWAYS_INLINE Classes classify(const char *block, int32_t low, int32_t high) {
    Classes classes = {0};
    for (int32_t offset = 0; offset < BLOCK; offset += VECTOR_BYTES) {
        const VecU8 text = (VecU8)vec_load(block + offset);
        classes.digits |= vec_bytes_within(text, '0' + low, '0' + high) << offset;
        classes.minus |= vec_bytes_within(text, '-', '-') << offset;
        classes.blanks |= (vec_bytes_within(text, ' ', ' ') | vec_bytes_within(text, '\t', '\r'))
                          << offset;
    }
    return classes;
}

/* Returns which lanes are out of range. Reads words of four characters from a number's end;
 * `ended` marks the bytes from the nearest non-digit backwards. */
ALWAYS_INLINE VecI32 convert_lanes(const Window *stage, int32_t *values, Range range) {
    Vec words[4];
    vec_load_transposed(stage, WINDOW, 2 * WINDOW, words);
    VecU32 fours[4], ended = {0}, minus = {0};
    for (int32_t word = 3; word > 0; word--) {
        const VecU32 text = (VecU32)words[word], carried = ended << 24;
        ended = (~text & 0x10101010) | carried;
        ended |= ended >> 8;
        ended |= ended >> 16;
        /* Of the non-digits, only a minus sign has both bits 5 and 0. */
        minus |= (ended ^ (ended >> 8 | carried)) & text >> 1 & text << 4;
        fours[word] = vec_four_digits(text & 0x0F0F0F0F & ~(ended - (ended >> 4)));
    }
    const VecI32 negative = minus != 0;
    const VecU32 magnitude = (fours[1] * 10000 + fours[2]) * 10000 + fours[3];
    const VecI32 numbers = (VecI32)((magnitude ^ (VecU32)negative) - (VecU32)negative);
    vec_store(values, (Vec)numbers);
    return (ended == 0) | ((VecI32)fours[1] > 10) | (numbers < range.low) | (numbers > range.high);
}

/* Needs a window of text behind the cursor, and room for BATCH values. Returns how many numbers it
 * read, or -1 if the text is not plain. */
static int64_t read_batch(Cursor *cursor, int32_t *values, Range range) {
    Window stage[BATCH + UNROLL];
    const char *block = cursor->at;
    Classes before = {.blanks = UINT64_MAX};
    uint64_t bad = 0;
    int32_t staged = 0;
    for (; staged <= BATCH - MOST_PER_BLOCK && cursor->end - block >= BLOCK; block += BLOCK) {
        const Classes now = classify(block, 0, 9);
        bad |= ~(now.digits | now.minus | now.blanks);
        bad |= now.minus & ~(now.blanks << 1 | before.blanks >> 63);
        bad |= ~now.digits & (now.minus << 1 | before.minus >> 63);
        const uint64_t ends = now.blanks & (now.digits << 1 | before.digits >> 63);
        before = now;
        Window *next = stage + staged;
        staged += __builtin_popcountll(ends);
        for (uint64_t rest = ends; rest;) {
#pragma GCC unroll 8
            for (int32_t step = 0; step < UNROLL; step++, rest &= rest - 1) {
                memcpy(next++, block + lowest_bit(rest | bit(63)) - WINDOW, WINDOW);
            }
        }
    }
    if (bad || staged == 0) {
        return bad ? -1 : 0;
    }
    for (int32_t spare = staged; spare % LANES_32; spare++) {
        stage[spare] = stage[0];
    }
    VecI32 outside = {0};
    for (int32_t first = 0; first < staged; first += LANES_32) {
        outside |= convert_lanes(stage + first, values + first, range);
    }
    do { /* back to the last blank, since the last number may go on past the block */
        cursor->at = --block;
    } while (!is_blank(*block));
    return vec_any((Vec)outside) ? -1 : staged;
}

/* Single digits with single blanks between them need no stage. Returns how many it read. */
static int64_t read_digit_run(Cursor *cursor, int32_t *restrict values, Range range) {
    const char *restrict const block = cursor->at;
    const Classes classes = classify(block + 1, range.low, range.high);
    const uint64_t even = 0x5555555555555555U;
    const uint64_t broken = ~((classes.digits & even) | (classes.blanks & ~even));
    for (int32_t index = 0; index < MOST_PER_BLOCK; index++) {
        uint16_t pair;
        memcpy(&pair, block + 1 + 2 * index, sizeof pair);
        values[index] = pair & 0xF;
    }
    if (!broken) { /* a branch, so that the next block need not wait for this one's masks */
        cursor->at += BLOCK;
        return MOST_PER_BLOCK;
    }
    cursor->at += lowest_bit(broken) / 2 * 2;
    return lowest_bit(broken) / 2;
}

static bool read_numbers(Cursor *cursor, int32_t *values, int64_t count, Range range) {
    const bool single_digits = range.low >= 0 && range.high <= 9;
    for (int64_t done = 0; done < count;) {
        int64_t taken = 0;
        if (cursor->at - cursor->begin >= WINDOW && cursor->end - cursor->at > BLOCK &&
            count - done >= (single_digits ? MOST_PER_BLOCK : BATCH)) {
            taken = single_digits ? read_digit_run(cursor, values + done, range)
                                  : read_batch(cursor, values + done, range);
        }
        if (taken < 0 || (taken == 0 && !read_bytewise(cursor, values + done, range))) {
            return false;
        }
        done += max64(taken, 1);
    }
    return true;
}

const Reader VARIANT = {
    .idea = "find the numbers with vector comparisons, and convert one in each lane",
    .kind = VECTORS,
    .read = read_numbers,
    .builds_on = "swar",
};
