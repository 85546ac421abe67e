/* Brings a file or a pipe into memory for parsing, without trusting it to be short or to end. */
#include "bench/app/input/messy.h"
#include "bench/app/input/parse.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    SMALL_FILE = 1 << 16, /* copying is cheaper than mapping */
    LONG_INPUT = 1 << 24, /* its header is checked before the rest is touched */
    PREVIEW = 1 << 18,
    LONGEST_BLANK = 32000000,
    BYTES_PER_NUMBER = 64, /* ample, even padded and in UTF-16 */
};

typedef struct {
    char *bytes;
    size_t length, capacity; /* the capacity is 0 for a mapped file */
    bool cut_short;
} Text;

static bool fail(Diagnosis *diagnosis, int cause) {
    *diagnosis = (Diagnosis){.out_of_memory = cause == ENOMEM};
    snprintf(diagnosis->message, MESSAGE_SIZE, "%s",
             cause == ENOMEM ? "out of memory" : strerror(cause));
    return false;
}

/* Reads until the input ends or `limit` bytes are held. */
static bool read_up_to(int file, size_t limit, Text *text, Diagnosis *diagnosis) {
    text->cut_short = true;
    size_t blank_from = text->length;
    while (text->length < limit) {
        if (text->length == text->capacity) {
            const size_t capacity =
                text->capacity ? text->capacity + text->capacity / 2 : SMALL_FILE;
            char *const grown = realloc(text->bytes, capacity);
            if (!grown) {
                return fail(diagnosis, ENOMEM);
            }
            text->bytes = grown;
            text->capacity = capacity;
        }
        const ssize_t count = read(file, text->bytes + text->length, text->capacity - text->length);
        if (count == 0) {
            text->cut_short = false;
            break;
        }
        if (count < 0 && errno != EINTR) {
            return fail(diagnosis, errno);
        }
        const char *const fresh = text->bytes + text->length;
        text->length += (size_t)max64(count, 0);
        blank_from = skip_blanks(fresh, text->bytes + text->length) < text->bytes + text->length
                         ? text->length
                         : blank_from;
        if (text->length - blank_from > LONGEST_BLANK) {
            *diagnosis = (Diagnosis){.message = "found only blanks for 32 MB, and no end"};
            return false;
        }
    }
    return true;
}

/* Replaces the text with the file's first `limit` bytes, where it can be mapped. */
static bool map_up_to(int file, size_t size, size_t limit, Text *text) {
    const size_t length = size < limit ? size : limit;
    char *const bytes = mmap(NULL, length, PROT_READ, MAP_PRIVATE | MAP_POPULATE, file, 0);
    if (bytes != MAP_FAILED) {
        free(text->bytes);
        *text = (Text){bytes, length, .cut_short = length < size};
    }
    return bytes != MAP_FAILED;
}

static bool fetch(int file, const ParseOptions *options, Text *text, Diagnosis *diagnosis) {
    struct stat status;
    const bool mappable = fstat(file, &status) == 0 && S_ISREG(status.st_mode) &&
                          status.st_size >= SMALL_FILE && lseek(file, 0, SEEK_CUR) == 0;
    if (mappable && status.st_size <= LONG_INPUT &&
        map_up_to(file, (size_t)status.st_size, LONG_INPUT, text)) {
        return true;
    }
    if (!read_up_to(file, mappable ? PREVIEW : LONG_INPUT, text, diagnosis)) {
        return false;
    }
    if (!text->cut_short) {
        return true;
    }
    const int64_t numbers = preview_messy(text->bytes, PREVIEW, options, diagnosis);
    const size_t limit = 4 * (size_t)LONG_INPUT + (size_t)max64(numbers, 0) * BYTES_PER_NUMBER;
    return numbers >= 0 && ((mappable && map_up_to(file, (size_t)status.st_size, limit, text)) ||
                            read_up_to(file, limit, text, diagnosis));
}

static Instance *parse_text(const Text *text, const ParseOptions *options, Diagnosis *diagnosis) {
    const size_t length = text->cut_short ? text->length / 2 * 2 : text->length; /* UTF-16 */
    Instance *const instance = parse_instance(text->bytes, length, options, diagnosis);
    if (!text->cut_short || (!instance && diagnosis->place.offset < length / 2)) {
        return instance;
    }
    instance_destroy(instance);
    *diagnosis = (Diagnosis){0};
    snprintf(diagnosis->message, MESSAGE_SIZE,
             "far too long for its header: no end after %zu bytes", length);
    return NULL;
}

Instance *load_instance(const char *path, const ParseOptions *options, Diagnosis *diagnosis) {
    const int file = path ? open(path, O_RDONLY | O_CLOEXEC) : STDIN_FILENO;
    if (file < 0) {
        (void)fail(diagnosis, errno);
        return NULL;
    }
    Text text = {0};
    Instance *const instance =
        fetch(file, options, &text, diagnosis) ? parse_text(&text, options, diagnosis) : NULL;
    if (text.capacity) {
        free(text.bytes);
    } else if (text.bytes) {
        (void)munmap(text.bytes, text.length);
    }
    if (path) {
        (void)close(file);
    }
    return instance;
}
