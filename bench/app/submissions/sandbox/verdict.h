/* What a user is told about their code, by `try`, `judge` and `race` alike. */
#pragma once

#include "bench/harness/base/fault.h"
#include "bench/harness/base/json.h"

typedef enum {
    ACCEPTED,
    UNREADABLE_FILE,
    COMPILE_ERROR,
    WRONG_ANSWER,
    MEMORY_ERROR,
    UNDEFINED_BEHAVIOUR,
    CRASH,
    TIME_OUT,
    TOO_SLOW,
    MEMORY_LIMIT,
    UNREADABLE_OUTPUT,
    KEEPS_STATE,
    WRITES_TO_INPUT,
    UNSUPPORTED_INSTRUCTION,
    DATA_RACE,
} Verdict;

const char *verdict_name(Verdict verdict);
Verdict verdict_for_fault(FaultKind kind);

/* A verdict, with what is known of its cause. */
typedef struct {
    Verdict verdict;
    const char *detail; /* in place of the verdict's usual advice, or NULL */
    const char *file;   /* of the user's, with the line; or NULL */
    int64_t line;
    bool in_reference; /* the fault is the reference's or the exercise's, and not this code's */
    json_t *evidence;  /* further fields of its row, such as the saved input, or NULL */
} Finding;

/* "mine.c: crash at mine.c:7: signal 11 (Segmentation fault)." `name` may be NULL. */
const char *finding_sentence(const char *name, const Finding *finding);
/* Adds the verdict, the message, the line and the evidence to a row of JSON. */
void describe_finding(const Finding *finding, json_t *row);
