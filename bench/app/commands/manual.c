/* The man page, from the same tables as --help. */
#include "bench/app/commands/commands.h"

#include <stdio.h>

static void write_line(const char *prefix, const char *text) {
    printf("%s\\&", prefix);
    for (; *text; text++) {
        printf(*text == '-' ? "\\%c" : *text == '\n' ? "%c\\&" : "%c", *text);
    }
    putchar('\n');
}

static void write_command(const Command *command) {
    char *text = phrase("gridbench %s [OPTION...] %s", command->name, command->operands);
    write_line(".SS ", text);
    write_line("", command->summary);
    const Option *option = NULL;
    for (size_t index = 0; (option = command_option(command, index)); index++) {
        if (option->help) {
            text = phrase("%s %s", option_flag(option), option->argument ? option->argument : "");
            write_line(".TP\n.B ", text);
            write_line("", option->help);
        }
    }
    text = phrase("gridbench %s %s", command->name, command->example);
    write_line(".PP\nExample:\n.B ", text);
}

static Status manual(const Arguments *arguments) {
    puts(".TH GRIDBENCH 1 \"\" \"gridbench " GRIDBENCH_VERSION "\"\n.nh\n.ad l\n"
         ".SH NAME\ngridbench \\- solve, check and benchmark four grid problems\n"
         ".SH SYNOPSIS\n.B gridbench\n.I COMMAND\n[OPTION...]\n"
         ".SH DESCRIPTION\nEach problem has a ladder of exact variants, from the naive one to the "
         "fastest.\n"
         "Results go to standard output; progress and warnings go to standard error.");
    for (size_t index = 0; index < arguments->program->study_count; index++) {
        write_line(".TP\n.B ", arguments->program->studies[index].name);
        write_line("", arguments->program->studies[index].summary);
    }
    puts(".SH COMMANDS");
    for (const Command *const *command = all_commands; *command; command++) {
        if ((*command)->summary) {
            write_command(*command);
        }
    }
    puts(".SH EXIT STATUS\n.TP\n0\nSuccess.\n.TP\n1\nA wrong answer, a regression or a failed "
         "operation.\n"
         ".TP\n2\nBad usage or bad input.\n.TP\n3\nThe named variant cannot take this input or "
         "this CPU.\n"
         ".TP\n130\nInterrupted.\n"
         ".SH SEE ALSO\n.BR hyperfine (1),\n.BR gnuplot (1),\nand the manual in "
         "share/doc/gridbench.");
    return STATUS_OK;
}

const Command manual_command = {.name = "manual", .operands = "", .main = manual};
