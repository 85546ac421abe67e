/* The driver's side of protocol.h. */
#pragma once

#include "maker.h"

#include <stdarg.h>
#include <unistd.h>

static FILE *answers;

static inline void write_header(Answer header) {
    fwrite(&header, sizeof header, 1, answers);
}

static inline void write_part(const Part *part, const void *elements) {
    static const char padding[16];
    fwrite(part, sizeof *part, 1, answers);
    fwrite(elements, 1, bytes_of(part), answers);
    fwrite(padding, 1, padded(bytes_of(part)) - bytes_of(part), answers);
}

/* Gives a last answer, which is a sentence. */
__attribute__((format(printf, 2, 3))) static inline _Noreturn void
give_up(AnswerKind kind, const char *format, ...) {
    char sentence[1024];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(sentence, sizeof sentence, format,
              arguments); // NOLINT(clang-analyzer-valist.Uninitialized)
    va_end(arguments);
    write_header((Answer){.kind = kind, .part_count = 1});
    write_part(
        &(Part){
            .count = strlen(sentence) + 1, .element_size = 1, .role = SENTENCE, .kind = UNSIGNED},
        sentence);
    _exit(fflush(answers) != 0);
}

/* It only ever grows. Blocks that came and went between calls would blur the count of leaks. */
typedef struct {
    char *bytes;
    size_t room;
} Buffer;

static inline char *with_room(Buffer *buffer, size_t bytes) {
    if (bytes >= buffer->room) {
        free(buffer->bytes);
        buffer->room = bytes + bytes / 4 + 4096;
        buffer->bytes = malloc(buffer->room);
    }
    return buffer->bytes;
}

static inline bool read_request(FILE *requests, Maker *maker) {
    static Buffer buffer;
    if (fread(&maker->recipe, sizeof maker->recipe, 1, requests) != 1) {
        return false;
    }
    size_t bytes = 0;
    for (size_t index = 0; index < maker->recipe.given_count; index++) {
        bytes += maker->recipe.given_bytes[index];
    }
    char *const given = with_room(&buffer, bytes);
    maker->given = given;
    return given && fread(given, 1, bytes, requests) == bytes;
}
