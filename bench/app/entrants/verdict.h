/* What the judge tells the user at the end: as text, or in `json` where that is not NULL. */
#pragma once

#include "bench/app/answer.h"
#include "bench/app/entrants/hyperfine.h"
#include "bench/harness/base/json.h"
#include "bench/harness/base/text/units.h"

const char *stack_text(const Submission *submission);

/* Shows how the program failed on the instance, and saves that to `save_path` or a new file. */
void show_failure(const Submission *submission, const Instance *instance, const Trial *trial,
                  AnswerForm picture, const char *save_path, json_t *json);

/* Adds the first variant, reading with scanf, and the best one. */
void add_yardsticks(Racers *racers, const Instance *instance);
/* Runs each fed command once for its peak memory. Returns how many rounds fit a short wait. */
int64_t weigh_racers(Racers *racers);
/* Times the program beside the first and the best variant, on the input in its scratch file. */
void show_speed(const Submission *submission, const Instance *instance, json_t *json);
