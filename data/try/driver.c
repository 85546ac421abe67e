/* What `gridbench try` links with a user's file in order to check it.
 *
 * With a solve() function, this is the main program. Standard input holds inputs in binary: the
 * header's four numbers, the byte counts of four grids, and then the grids. It prints the answer to
 * the last one. With a whole program, only the signal handlers remain. */
#include <signal.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { HEADER_NUMBERS = 4, GRIDS = 4 };

__attribute__((weak)) int64_t gridbench_call(const int32_t *header, void *const *grids);

/* Compilers put the instruction ud2, 0F 0B, where a program must not arrive. That is a plain crash.
 */
static void note_illegal_instruction(int number, siginfo_t *where, void *context) {
    static const char note[] = "\ngridbench: unsupported instruction\n";
    (void)context;
    if (memcmp(where->si_addr, "\x0F\x0B", 2) != 0 &&
        write(STDERR_FILENO, note, sizeof note - 1) > 0) {
        (void)raise(number);
    }
    abort();
}

/* Under AddressSanitizer, abort() prints the line that a hanging program has reached. */
static void show_position(int number) {
    (void)number;
    abort();
}

__attribute__((constructor)) static void handle_signals(void) {
    (void)sigaction(SIGILL,
                    &(struct sigaction){.sa_sigaction = note_illegal_instruction,
                                        .sa_flags = SA_SIGINFO | SA_NODEFER | (int)SA_RESETHAND},
                    NULL);
    (void)signal(SIGALRM, show_position);
}

static _Noreturn void give_up(const char *reason) {
    fprintf(stderr, "\ngridbench: %s\n", reason);
    _exit(1);
}

/* Each grid gets a block of exactly its size, so that AddressSanitizer sees any step outside it. */
static int64_t answer_next(FILE *input, const int32_t *header, const uint64_t *bytes) {
    void *grids[GRIDS] = {0}, *copies[GRIDS] = {0};
    for (int32_t grid = 0; grid < GRIDS && bytes[grid]; grid++) {
        grids[grid] = malloc(bytes[grid]);
        copies[grid] = malloc(bytes[grid]);
        if (!grids[grid] || !copies[grid] || fread(copies[grid], bytes[grid], 1, input) != 1) {
            give_up("out of memory");
        }
        memcpy(grids[grid], copies[grid], bytes[grid]);
    }
    const int64_t answer = gridbench_call(header, grids);
    for (int32_t grid = 0; grid < GRIDS && bytes[grid]; grid++) {
        if (memcmp(grids[grid], copies[grid], bytes[grid]) != 0) {
            give_up("writes to its input");
        }
        free(grids[grid]);
        free(copies[grid]);
    }
    return answer;
}

/* The function may print and read as it likes, so it gets none of the real streams. */
__attribute__((weak)) int main(void) {
    FILE *const input = fdopen(dup(STDIN_FILENO), "r"), *const output =
                                                            fdopen(dup(STDOUT_FILENO), "w");
    if (!input || !output || !freopen("/dev/null", "r", stdin) ||
        !freopen("/dev/null", "w", stdout)) {
        give_up("cannot open its streams");
    }
    int32_t header[HEADER_NUMBERS];
    uint64_t bytes[GRIDS];
    int64_t answer = 0;
    while (fread(header, sizeof header, 1, input) == 1 &&
           fread(bytes, sizeof bytes, 1, input) == 1) {
        answer = answer_next(input, header, bytes);
    }
    return fprintf(output, "%lld\n", (long long)answer) < 0 || fclose(output) != 0;
}
