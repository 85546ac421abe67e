/* Candidates for bash's completion, one a line. None means that file names fit. */
#include "bench/app/catalogue.h"
#include "bench/app/commands/commands.h"

#include <instruction_sets.h>

static Names values_of(const char *option, const Problem *problem) {
    static const char *const choices[][2] = {
        {"--isa", INSTRUCTION_SET_NAMES},
        {"--suite", "quick,full"},
        {"--color", "auto,always,never"},
        {"--format", "console,markdown,json,csv,svg,png,pdf"},
        {"--benchmark_format", "console,json,csv,markdown"},
        {"--benchmark_out_format", "console,json,csv,markdown"}};
    Names names = {0};
    if (same_text(option, "--problem")) {
        names = problem_names();
    } else if (same_text(option, "--variant")) {
        names = build_names(problem ? problem->name : NULL);
    } else if (same_text(option, "--reader")) {
        names = build_names(READER_LADDER);
    } else if (same_text(option, "--shape") && problem) {
        names = shape_names(problem);
    }

    for (size_t index = 0; index < COUNT_OF(choices); index++) {
        if (same_text(option, choices[index][0])) {
            names = names_split(choices[index][1]);
        }
    }
    return names;
}

/* The operands are the words typed after "gridbench"; the last is unfinished. */
static Status complete(const Arguments *arguments) {
    char *const *const words = arguments->operands;
    const size_t last = arguments->operand_count - 1;
    const Problem *problem = NULL;
    for (size_t index = 0; index < last && !problem; index++) {
        problem = find_problem(words[index]);
    }
    Names names = last ? values_of(words[last - 1], problem) : (Names){0};
    for (const Command *const *command = all_commands; *command; command++) {
        if (last == 0 && (*command)->summary) {
            names_add(&names, (*command)->name);
        } else if (same_text(words[0], (*command)->name) && words[last][0] == '-') {
            FOR_OPTIONS(option, *command) {
                NAMES_ADD(&names, option->help ? option_flag(option) : NULL);
            }
        } else if (same_text(words[0], (*command)->name) && last == 1 &&
                   strstr((*command)->operands, "PROBLEM")) {
            names = problem_names();
        }
    }
    FOR_NAMES(name, names) {
        puts(name);
    }
    return STATUS_OK;
}

const Command complete_command = {.name = "complete",
                                  .operands = "-- WORD...",
                                  .least_operands = 1,
                                  .most_operands = ANY_NUMBER,
                                  .main = complete};
