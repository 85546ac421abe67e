#include "bench/app/submissions/sandbox/verdict.h"

static const struct {
    const char *name, *advice;
} verdicts[] = {
    [ACCEPTED] = {"accepted", ""},
    [UNREADABLE_FILE] = {"unreadable file", ""},
    [COMPILE_ERROR] = {"compile error", ""},
    [WRONG_ANSWER] = {"wrong answer", ""},
    [MEMORY_ERROR] = {"memory error", "it used memory that is not its own"},
    [UNDEFINED_BEHAVIOUR] = {"undefined behaviour",
                             "it did something that the language does not allow"},
    [CRASH] = {"crash", ""},
    [TIME_OUT] = {"time-out", "it did not finish, although smaller or similar inputs were quick"},
    [TOO_SLOW] = {"too slow", ""},
    [MEMORY_LIMIT] = {"memory limit", "it asked for more than the 1 GB that it may use"},
    [UNREADABLE_OUTPUT] = {"unreadable output",
                           "a program must print one integer and nothing else, and a function must "
                           "return rather than exit"},
    [KEEPS_STATE] =
        {"keeps state",
         "it answers this input rightly in a fresh process, but not after earlier calls. Reset its "
         "static and global variables in each call, and set all memory before you read it"},
    [WRITES_TO_INPUT] = {"writes to its input", "an input is const. Copy it before you change it"},
    [UNSUPPORTED_INSTRUCTION] = {"unsupported instruction",
                                 "it needs an instruction set that this CPU lacks. Remove the "
                                 "flag, pragma or intrinsic that asks for it"},
    [DATA_RACE] = {"data race", "its answers come and go on the same inputs, so its threads "
                                "probably use one variable at the same time"},
};

const char *verdict_name(Verdict verdict) {
    return verdicts[verdict].name;
}

Verdict verdict_for_fault(FaultKind kind) {
    static const Verdict for_fault[] = {
        [FAULT_WRONG] = WRONG_ANSWER,
        [FAULT_UNSTEADY] = KEEPS_STATE,
        [FAULT_CRASH] = CRASH,
        [FAULT_INSTRUCTION] = UNSUPPORTED_INSTRUCTION,
        [FAULT_EXIT] = UNREADABLE_OUTPUT,
        [FAULT_HANG] = TIME_OUT,
        [FAULT_WRITES] = WRITES_TO_INPUT,
        [FAULT_MEMORY] = MEMORY_LIMIT,
    };
    return for_fault[kind];
}

static const char *message_of(const Finding *finding) {
    return finding->detail ? finding->detail : verdicts[finding->verdict].advice;
}

const char *finding_sentence(const char *name, const Finding *finding) {
    const char *const message = message_of(finding);
    const char *const place =
        finding->file ? arena_printf(" at %s:%lld", finding->file, (long long)finding->line) : "";
    const char *const head = arena_printf("%s%s%s%s", name ? name : "", name ? ": " : "",
                                          verdict_name(finding->verdict), place);
    /* A compiler's message has lines of its own. */
    return arena_printf(!*message               ? "%s."
                        : strchr(message, '\n') ? "%s:\n%s"
                                                : "%s: %s.",
                        head, message);
}

void describe_finding(const Finding *finding, json_t *row) {
    json_put(row, "verdict", json_text(verdict_name(finding->verdict)));
    json_put(row, "message", json_text(message_of(finding)));
    if (finding->file) {
        json_put(row, "line", json_integer(finding->line));
    }
    if (finding->evidence && json_object_update(row, finding->evidence) != 0) {
        die(STATUS_FAILED, "out of memory");
    }
}
