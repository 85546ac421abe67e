/* Printing an answer: alone, or with its moves as data or as a picture. */
#pragma once

#include "bench/harness/base/command.h"
#include "kernels/core/problem.h"

typedef enum { ANSWER_ALONE, ANSWER_JSON, ANSWER_PICTURE, ANSWER_COLOUR_PICTURE } AnswerForm;

/* From --json, --explain and --color. */
AnswerForm choose_answer_form(const Arguments *arguments);

/* The picture that --color asks for. By default it has colour only on a terminal, without NO_COLOR.
 */
AnswerForm choose_picture(const Arguments *arguments);

void print_answer(const Instance *instance, Solution solution, AnswerForm form);
