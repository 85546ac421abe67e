#include "bench/harness/measure/other_programs.h"

#include "bench/harness/base/files.h"

/* A pool's outputs mostly fit the first limit. A confined process may write little more than the
 * second. */
static const size_t enough_bytes = 32 << 20;
static const size_t most_bytes = 240 << 20;

/* In the file, the output follows it. */
typedef struct {
    uint64_t case_digest;
    size_t input;
    size_t bytes;
    char witness[256];
} OutputHeader;

static uint64_t digest_of(const char *case_name) {
    return digest_bytes(0, case_name, strlen(case_name));
}

void publish_outputs(const CrossCheck *check, const char *case_name, const char *path) {
    const Pool *const pool = check->pool;
    Output output = output_open(path);
    size_t written = 0;
    for (size_t input = 0; input < check->input_count && written < enough_bytes; input++) {
        const gb_variant *const witness = witness_to(check, input, NULL);
        OutputHeader header = {.case_digest = digest_of(case_name),
                               .input = input,
                               .bytes = output_size(pool->study, pool->inputs[input])};
        if (witness && written + header.bytes <= most_bytes) {
            snprintf(header.witness, sizeof header.witness, "%s", witness->name);
            fwrite(&header, sizeof header, 1, output.stream);
            fwrite(check->expected.outputs + pool->offsets[input], 1, header.bytes, output.stream);
            written += header.bytes;
        }
    }
    output_commit(&output);
}

/* The other's output lies where a worker's would, so it is aligned as agree() may expect. */
static void compare_with(CrossCheck *check, const OutputHeader *header, bool is_more_trusted) {
    const Pool *const pool = check->pool;
    const size_t input = header->input;
    const void *const own = check->expected.outputs + pool->offsets[input];
    const void *const other = pool->outputs + pool->offsets[input];
    if (outputs_agree(pool->study, pool->inputs[input], is_more_trusted ? other : own,
                      is_more_trusted ? own : other)) {
        check->confirmed_elsewhere[input] = true;
    } else if (is_more_trusted && !check->confirmed_elsewhere[input]) {
        blame_witnesses(check, input, header->witness);
    }
}

void check_against_published(CrossCheck *check, const char *case_name, const char *path,
                             bool is_more_trusted) {
    const Pool *const pool = check->pool;
    FILE *const file = fopen(path, "re");
    if (!file) {
        return;
    }
    OutputHeader header;
    while (fread(&header, sizeof header, 1, file) == 1 &&
           header.case_digest == digest_of(case_name) && header.input < check->input_count &&
           header.bytes == output_size(pool->study, pool->inputs[header.input]) &&
           fread(pool->outputs + pool->offsets[header.input], 1, header.bytes, file) ==
               header.bytes) {
        header.witness[sizeof header.witness - 1] = '\0';
        if (check->expected.known[header.input]) {
            compare_with(check, &header, is_more_trusted);
        }
    }
    (void)fclose(file);
}
