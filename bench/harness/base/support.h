/* Messages, exit statuses, and allocation that ends the program with a message when it fails. */
#pragma once

#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
#define PRINTF_LIKE(position) __attribute__((format(printf, position, (position) + 1)))

typedef enum {
    STATUS_OK = 0,
    STATUS_FAILED = 1, /* a wrong answer, a regression or a failed operation */
    STATUS_BAD_USAGE = 2,
    STATUS_UNFIT = 3, /* the named variant cannot take this input or this CPU */
    STATUS_INTERRUPTED = 130,
} Status;

/* One line on standard error, after the program's name. */
void say(const char *format, ...) PRINTF_LIKE(1);
_Noreturn void die(Status status, const char *format, ...) PRINTF_LIKE(2);

/* clang's OpenMP runtime keeps a file for each process, which only a normal exit removes. */
void remove_openmp_file(int process);
/* For a helper whose parent speaks for it: from now on, only die() prints. */
void fall_silent(void);

/* Has die() call this first. */
void on_fatal_error(void (*cleanup)(void));

/* Replaces the progress line on a terminal, and does nothing elsewhere. */
void show_progress(const char *format, ...) PRINTF_LIKE(1);
void clear_progress(void);

/* Passes a fresh allocation through, or dies if it is NULL. */
void *checked(void *allocation) __attribute__((returns_nonnull));

/* A command's names, sentences, lists and records are small, and are passed around freely. So the
 * arena owns them all: it frees them when the command ends, or when a long loop rewinds it to a
 * mark. All this is for one thread at a time. */
void *arena_adopt(void *block, void (*release)(void *block)); /* takes it over; NULL stays NULL */
size_t arena_mark(void);
void arena_rewind(size_t mark);

/* These allocate in the arena. */
void *arena_calloc(size_t count, size_t element_size) __attribute__((returns_nonnull));
char *arena_printf(const char *format, ...) PRINTF_LIKE(1) __attribute__((returns_nonnull));
char *arena_vprintf(const char *format, va_list arguments) __attribute__((returns_nonnull));

/* The calling function's own arguments, formatted in the arena. */
#define FORMAT_ARGUMENTS(format)                                                                   \
    __extension__({                                                                                \
        va_list list_;                                                                             \
        va_start(list_, format);                                                                   \
        char *const text_ = arena_vprintf(format, list_);                                          \
        va_end(list_);                                                                             \
        text_;                                                                                     \
    })

/* Makes room for element number `count` in an array of the arena that only grows through this call.
 */
void *array_grow(void *array, size_t count, size_t element_size) __attribute__((returns_nonnull));
#define APPEND(array, count, element)                                                              \
    ((array) = array_grow(array, count, sizeof *(array)), (array)[count] = (element), (count)++)

/* Points `element` at each element in turn. An empty array may be NULL. */
#define FOR_EACH(element, array, count)                                                            \
    for (__typeof__(*(array)) *element = (array); element && element < (array) + (count); element++)

/* Sorts the array so that the keys ascend. */
void sort_by(void *array, size_t count, size_t element_size, double (*key)(const void *element));

static inline bool same_text(const char *a, const char *b) {
    return a && b ? strcmp(a, b) == 0 : a == b;
}

static inline bool ends_with(const char *text, const char *end) {
    return strlen(text) >= strlen(end) && same_text(text + strlen(text) - strlen(end), end);
}

/* The length of the UTF-8 byte-order mark that an editor may have put first, or 0. */
static inline size_t byte_order_mark_length(const char *text) {
    return strncmp(text, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;
}

static inline bool starts_with(const char *text, const char *start) {
    return strncmp(text, start, strlen(start)) == 0;
}

/* In between, whatever a study prints goes to standard error, and cannot spoil the results. */
void divert_output(void);
void restore_output(void);
int real_output(void); /* the descriptor of what standard output was */
