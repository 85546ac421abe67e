#include "bench/harness/base/support.h"

#include <err.h>
#include <fcntl.h>
#include <stdio.h>
#include <unistd.h>

static void (*cleanup_before_dying)(void);
static bool progress_is_shown;
static int diverted_output = -1;

void clear_progress(void) {
    if (progress_is_shown) {
        fputs("\r\033[K", stderr);
        progress_is_shown = false;
    }
}

void show_progress(const char *format, ...) {
    if (!isatty(STDERR_FILENO) || same_text(getenv("TERM"), "dumb")) {
        return;
    }
    char line[80]; /* a line that wraps could not be replaced */
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    fprintf(stderr, "\r%s\033[K", line);
    progress_is_shown = true;
}

static bool is_silent;

void fall_silent(void) {
    is_silent = true;
}

void say(const char *format, ...) {
    if (is_silent) {
        return;
    }
    va_list arguments;
    va_start(arguments, format);
    clear_progress();
    vwarnx(format, arguments);
    va_end(arguments);
}

void on_fatal_error(void (*cleanup)(void)) {
    cleanup_before_dying = cleanup;
}

void die(Status status, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    clear_progress();
    vwarnx(format, arguments);
    va_end(arguments);
    fflush(stdout);
    void (*const cleanup)(void) = cleanup_before_dying;
    cleanup_before_dying = NULL;
    if (cleanup) {
        cleanup();
    }
    remove_openmp_file(getpid());
    _exit((int)status);
}

void *checked(void *allocation) {
    if (!allocation) {
        die(STATUS_FAILED, "out of memory");
    }
    return allocation;
}

typedef struct {
    void *block;
    void (*release)(void *block);
} ArenaBlock;

static ArenaBlock *blocks;
static size_t block_count, block_room;

void *arena_adopt(void *block, void (*release)(void *block)) {
    if (block_count == block_room) {
        block_room = 2 * block_room + 64;
        blocks = checked(reallocarray(blocks, block_room, sizeof *blocks));
    }
    blocks[block_count++] = (ArenaBlock){block, release};
    return block;
}

size_t arena_mark(void) {
    return block_count;
}

void arena_rewind(size_t mark) {
    for (; block_count > mark; block_count--) {
        blocks[block_count - 1].release(blocks[block_count - 1].block);
    }
}

void *arena_calloc(size_t count, size_t element_size) {
    return arena_adopt(checked(calloc(count ? count : 1, element_size)), free);
}

char *arena_vprintf(const char *format, va_list arguments) {
    char *text = NULL;
    return arena_adopt(checked(vasprintf(&text, format, arguments) < 0 ? NULL : text), free);
}

char *arena_printf(const char *format, ...) {
    return FORMAT_ARGUMENTS(format);
}

/* The capacity is the next power of two, so it need not be stored. */
void *array_grow(void *array, size_t count, size_t element_size) {
    if (!array) {
        return arena_calloc(1, element_size);
    }
    return count & (count - 1) ? array
                               : memcpy(arena_calloc(2 * count + !count, element_size), array,
                                        count * element_size);
}

static int compare_keys(const void *a, const void *b, void *key) {
    double (*const key_of)(const void *) = *(double (**)(const void *))key;
    const double left = key_of(a), right = key_of(b);
    return (left > right) - (left < right);
}

void sort_by(void *array, size_t count, size_t element_size, double (*key)(const void *element)) {
    if (count > 1) {
        qsort_r(array, count, element_size, compare_keys, &key);
    }
}

void divert_output(void) {
    fflush(stdout);
    diverted_output = fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 3);
    if (diverted_output >= 0) {
        (void)dup2(STDERR_FILENO, STDOUT_FILENO);
    }
}

void restore_output(void) {
    fflush(stdout);
    if (diverted_output >= 0) {
        (void)dup2(diverted_output, STDOUT_FILENO);
        (void)close(diverted_output);
    }
    diverted_output = -1;
}

int real_output(void) {
    return diverted_output >= 0 ? diverted_output : STDOUT_FILENO;
}

void remove_openmp_file(int process) {
    char path[80];
    snprintf(path, sizeof path, "/dev/shm/__KMP_REGISTERED_LIB_%d_%d", process, (int)getuid());
    (void)unlink(path);
}
