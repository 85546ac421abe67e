/* What the judge tells the user at the end. */
#pragma once

#include "bench/app/answer.h"
#include "bench/app/trial.h"

typedef struct {
    const char *const *command;
    double timeout;
    char *input_path; /* a scratch file */
} Submission;

/* Shows how the program failed on the instance, and saves that to `save_path` or a new file. */
void show_failure(const Submission *submission, const Instance *instance, const Trial *trial,
                  AnswerForm picture, const char *save_path);

/* Times the program beside the naive and the best variant, on the input in its scratch file. */
void show_speed(const Submission *submission, const Instance *instance);
