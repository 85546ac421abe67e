/* The readers as a study: the input is the text of a signpath instance, where reading outweighs
 * solving, and the output is its numbers. */
#include "bench/app/input/format.h"
#include "bench/app/studies/studies.h"
#include "kernels/core/memory.h"

#include <string.h>

typedef struct {
    const Problem *problem;
    int64_t cells;
    size_t length;
    char bytes[];
} Document;

static void *generate(const gb_case *of, uint64_t seed, const void *problem) {
    Instance *const instance = problem_study(problem).generate(of, seed, problem);
    char *text = NULL;
    size_t length = 0;
    FILE *const stream = instance ? open_memstream(&text, &length) : NULL;
    Document *document = NULL;
    if (stream) {
        write_instance(stream, instance);
        document =
            ferror(stream) | fclose(stream) ? NULL : allocate_bulk(1, sizeof *document + length);
    }
    if (document) {
        *document = (Document){problem, instance_cells(instance), length};
        memcpy(document->bytes, text, length);
    }
    free(text);
    instance_destroy(instance);
    return document;
}

static size_t output_size_of(const void *input) {
    const Document *const document = input;
    return (size_t)(document->cells * document->problem->layer_count) * sizeof(int32_t);
}

static double bytes(const void *document) {
    return (double)((const Document *)document)->length;
}

gb_study reader_study(void) {
    const Problem *const problem = find_problem("signpath");
    return (gb_study){.name = READER_LADDER,
                      .generate = generate,
                      .output_size_of = output_size_of,
                      .summary = "Turn the text of a signpath input into range-checked integers.",
                      .unit = "bytes",
                      .work = bytes,
                      .bytes = bytes,
                      .shapes = problem->shapes,
                      .refuse = problem_study(problem).refuse,
                      .data = problem};
}

static bool run(gb_call *call) {
    const Reader *const reader = call->data;
    const Document *const document = call->input;
    const Problem *const problem = document->problem;
    Cursor cursor = {document->bytes, document->bytes, document->bytes + document->length};
    int32_t header[MOST_HEADER_FIELDS];
    bool read = reader->read(&cursor, header, header_count(problem), problem->rows.limit);
    for (int32_t layer = 0; read && layer < problem->layer_count; layer++) {
        read = reader->read(&cursor, (int32_t *)call->output + layer * document->cells,
                            document->cells, problem->layers[layer].limit);
    }
    return read;
}

gb_variant reader_study_variant(const Reader *reader) {
    return (gb_variant){.idea = reader->idea,
                        .kind = reader->kind,
                        .run = run,
                        .operations = count_cells,
                        .data = reader,
                        .builds_on = reader->builds_on};
}
