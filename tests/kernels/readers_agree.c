/* Every reader takes clean text by itself, and agrees with the fallback on damaged text. */
#include "bench/app/input/format.h"
#include "tests/kernels/same_reading.h"
#include "tests/kernels/solving.h"

#include <stdio.h>
#include <stdlib.h>

typedef struct {
    char bytes[1 << 17];
    size_t length;
} Text;

static int64_t checks, failures;

static void expect(bool holds, const Build *build, const char *what, int32_t draw) {
    checks++;
    if (!holds) {
        printf("FAILED draw %d: %s (%s) %s\n", draw, build->name, build->isa, what);
        failures++;
    }
}

/* A reader that always gave up would agree with the fallback too. */
static void check_fast_path(const Instance *instance, const char *text, size_t length,
                            int32_t draw) {
    const Problem *const problem = instance->problem;
    int32_t *const values = malloc((size_t)instance_cells(instance) * sizeof *values);
    for (const Build *build = builds; build->ladder; build++) {
        if (!build->reader || !isa_available(build->isa)) {
            continue;
        }
        Cursor cursor = {text, text, text + length};
        int32_t header[MOST_HEADER_FIELDS];
        bool right =
            build->reader->read(&cursor, header, header_count(problem), (Range){0, VALUE_LIMIT});
        for (int32_t layer = 0; layer < problem->layer_count; layer++) {
            right = right && build->reader->read(&cursor, values, instance_cells(instance),
                                                 problem->layers[layer].limit);
            for (int64_t cell = 0; right && cell < instance_cells(instance); cell++) {
                right = values[cell] == instance_get(instance, layer, cell);
            }
        }
        expect(right, build, "misreads clean text", draw);
    }
    free(values);
}

static void damage(Text *text, uint64_t *random) {
    static const char *const pieces[] = {"",
                                         "-",
                                         "--",
                                         "+",
                                         " ",
                                         "\t",
                                         "\r\n",
                                         "\v",
                                         "0",
                                         "00000000000",
                                         "9",
                                         ".",
                                         ",",
                                         "e",
                                         "x",
                                         "/",
                                         ":",
                                         "#",
                                         " 1000000001 ",
                                         " -1000000001 ",
                                         " 4294967297 ",
                                         " 18446744073709551617 ",
                                         " -0 ",
                                         "\xC2\xA0",
                                         "\xB1",
                                         "\x1F"};
    const char *const piece = pieces[random_word(random) % COUNT_OF(pieces)];
    const size_t at = random_word(random) % text->length, removed = random_word(random) % 2,
                 added = strlen(piece);
    memmove(text->bytes + at + added, text->bytes + at + removed, text->length - at - removed);
    memcpy(text->bytes + at, piece, added);
    text->length += added - removed;
}

int main(void) {
    static Text text;
    uint64_t random = 1;
    for (int32_t draw = 0; draw < 3000; draw++) {
        const Problem *const problem = problems[draw % 4];
        const int32_t rows = random_between(&random, 2, draw % 7 ? 9 : 48);
        const int32_t columns = problem->square ? rows : random_between(&random, 2, 60);
        Instance *const instance = problem_generate(
            problem, rows, columns, draw / 4 % problem_shape_count(problem), random_word(&random));
        text.length = 0;
        FILE *const stream = fmemopen(text.bytes, sizeof text.bytes, "w");
        write_instance(stream, instance);
        text.length = (size_t)ftell(stream);
        fclose(stream);
        text.length -= (size_t)(draw / 4 % 2); /* with and without the last newline */
        for (int32_t damages = 0; damages < 3; damages++) {
            char *const exact = memcpy(malloc(text.length), text.bytes,
                                       text.length); /* so that ASan sees its end */
            if (damages == 0) {
                check_fast_path(instance, exact, text.length, draw);
            }
            const Build *const dissenter = dissenting_reader(problem, exact, text.length, false);
            expect(!dissenter, dissenter, "differs from the fallback", draw);
            free(exact);
            damage(&text, &random);
        }
        instance_destroy(instance);
    }
    printf("%lld checks, %lld failed\n", (long long)checks, (long long)failures);
    return failures > 0;
}
