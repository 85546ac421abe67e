#include "bench/app/input/format.h"

enum { LONGEST_NUMBER = 12, BUFFER_SIZE = 1 << 14 };

/* Every pass of the readers' study writes millions of numbers, which printf takes seconds for. */
static char *append_number(char *end, int32_t value, char separator) {
    char reversed[LONGEST_NUMBER];
    int32_t length = 0;
    for (int64_t rest = abs64(value); rest > 0 || length == 0; rest /= 10) {
        reversed[length++] = (char)('0' + rest % 10);
    }
    if (value < 0) {
        *end++ = '-';
    }
    while (length > 0) {
        *end++ = reversed[--length];
    }
    *end++ = separator;
    return end;
}

void write_instance(FILE *stream, const Instance *instance) {
    const Problem *const problem = instance->problem;
    int32_t header[MOST_HEADER_FIELDS];
    instance_header(instance, header);
    for (int32_t field = 0; field < header_count(problem); field++) {
        fprintf(stream, "%d%c", header[field], field + 1 < header_count(problem) ? ' ' : '\n');
    }
    char buffer[BUFFER_SIZE], *end = buffer;
    for (int32_t layer = 0; layer < problem->layer_count; layer++) {
        for (int64_t cell = 0, column = 1; cell < instance_cells(instance); cell++, column++) {
            column = column == instance->columns ? 0 : column;
            end = append_number(end, instance_get(instance, layer, cell), column ? ' ' : '\n');
            if (end + LONGEST_NUMBER > buffer + sizeof buffer) {
                if (fwrite(buffer, (size_t)(end - buffer), 1, stream) != 1) {
                    return;
                }
                end = buffer;
            }
        }
    }
    (void)fwrite(buffer, 1, (size_t)(end - buffer), stream);
}
