#include "bench/app/hyperfine.h"

#include "bench/harness/base/files.h"
#include "bench/harness/base/process.h"
#include "bench/harness/base/text/style.h"
#include "bench/harness/base/text/units.h"
#include "bench/harness/results/hyperfine_file.h"

#include <errno.h>
#include <limits.h>
#include <math.h>
#include <unistd.h>

void command_extend(TimedCommand *command, const char *const *words) {
    for (; *words; words++) {
        names_add(&command->words, *words);
    }
}

TimedCommand make_command(const char *name, const char *const *words) {
    TimedCommand command = {.name = format_text("%s", name)};
    command_extend(&command, words);
    return command;
}

void command_free(TimedCommand *command) {
    free(command->name);
    names_free(&command->words);
}

/* hyperfine splits a command by a shell's rules of quoting, and expands nothing. */
static char *quoted_command(const TimedCommand *command) {
    char *text = NULL;
    size_t length = 0;
    FILE *const stream = checked(open_memstream(&text, &length));
    for (size_t word = 0; word < command->words.count; word++) {
        fputs(word ? " '" : "'", stream);
        for (const char *at = command->words.items[word]; *at; at++) {
            fprintf(stream, *at == '\'' ? "'\\%c'" : "%c", *at);
        }
        fputc('\'', stream);
    }
    return checked(fclose(stream) == 0 ? text : NULL);
}

static void print_timings(const Timings *timings, const double *peak_memory) {
    Table table = table_start("command,>median time,>95% interval,>speed-up,>peak memory");
    for (size_t index = 0; index < timings->count; index++) {
        const Estimate time = median_of(timings->items[index].seconds, timings->items[index].count);
        table_add(&table, "%s", timings->items[index].name);
        table_add(&table, "%s", time_text(time.value * 1e9).text);
        table_add(&table, "%s%s%s", time_text(time.low * 1e9).text, isnan(time.low) ? "" : " to ",
                  time_text(time.high * 1e9).text);
        table_add(&table, "%s",
                  ratio_text(median_of(timings->items[0].seconds, timings->items[0].count).value /
                             time.value)
                      .text);
        table_add(&table, "%s", bytes_text(peak_memory ? peak_memory[index] : NAN).text);
    }
    table_finish(&table, stdout, &console_style);
    fflush(stdout);
}

bool run_hyperfine(const TimedCommand *commands, size_t count, int64_t runs, const char *json_path,
                   const double *peak_memory) {
    /* hyperfine rewrites its file as it goes, so only a finished one is kept. */
    char *const draft = scratch_path("hyperfine.json");
    Names words = {0};
    names_split(&words, "hyperfine,--shell=none,--style=none,--warmup=1");
    names_take(&words, format_text("--runs=%lld", (long long)runs));
    names_take(&words, format_text("--export-json=%s", draft));
    for (size_t index = 0; index < count; index++) {
        names_take(&words, format_text("--command-name=%s", commands[index].name));
        names_take(&words, quoted_command(&commands[index]));
    }
    Timings timings = {0};
    const bool succeeded = run_tool((const char *const *)words.items, (Launch){0}, "hyperfine") &&
                           read_timings(draft, &timings) && timings.count == count;
    if (succeeded) {
        print_timings(&timings, peak_memory);
    }
    if (succeeded && json_path) {
        char *const text = checked(read_text(draft));
        Output output = output_open(json_path);
        fputs(text, output.stream);
        output_commit(&output);
        free(text);
    }
    timings_free(&timings);
    names_free(&words);
    free(draft);
    return succeeded;
}
