#include "bench/app/entrants/trial.h"

#include "bench/harness/base/process.h"

#include <ctype.h>
#include <errno.h>
#include <sys/param.h>
#include <sys/resource.h>

enum { KEPT_BYTES = 1 << 16, EXCERPT_BYTES = 399 };

const char *verdict_name(Verdict verdict) {
    return (const char *[]){"accepted", "wrong answer",      "crash",
                            "time-out", "unreadable output", "over the budget"}[verdict];
}

/* Judges let the stack use all of the memory limit, which is seldom more than this. */
double raise_stack_limit(void) {
    const rlim_t wanted = 1 << 30;
    struct rlimit limit = {0};
    (void)getrlimit(RLIMIT_STACK, &limit);
    const struct rlimit raised = {MAX(limit.rlim_cur, MIN(wanted, limit.rlim_max)), limit.rlim_max};
    return (double)(setrlimit(RLIMIT_STACK, &raised) == 0 ? raised : limit).rlim_cur;
}

static const char *excerpt_of(Capture capture) {
    size_t length = MIN(capture.length, EXCERPT_BYTES);
    while (length && isspace((uint8_t)capture.text[length - 1])) {
        length--;
    }
    char *const excerpt = zeroed(length + 1, 1);
    for (size_t at = 0; at < length; at++) {
        const char byte = capture.text[at];
        excerpt[at] = (char)(isprint((uint8_t)byte) || byte == '\n' ? byte : '?');
    }
    return as_phrase(excerpt);
}

static Verdict read_answer(const Capture *output, int64_t expected, int64_t *answer) {
    char *end = NULL;
    errno = 0;
    *answer = strtoll(output->text, &end, 10);
    if (end == output->text || end + strspn(end, " \t\r\n\v\f") != output->text + output->length) {
        return UNREADABLE;
    }
    return errno == 0 && *answer == expected ? ACCEPTED : WRONG_ANSWER;
}

Trial try_program(const char *const *command, const char *input_path, int64_t expected,
                  double timeout) {
    Process process = {words_of(command), input_path, .limit = timeout, .most_bytes = KEPT_BYTES};
    run_programs(&process, 1, NULL);
    if (process.start_error) {
        die(STATUS_BAD_USAGE, "cannot run '%s': %s", command[0], strerror(process.start_error));
    }
    Trial trial = {.status = process.status,
                   .seconds = process.seconds,
                   .output = excerpt_of(process.output),
                   .errors = excerpt_of(process.errors)};
    trial.verdict = process.flooded   ? UNREADABLE
                    : process.overran ? TIMED_OUT
                    : process.status  ? CRASHED
                                      : read_answer(&process.output, expected, &trial.answer);
    return trial;
}
