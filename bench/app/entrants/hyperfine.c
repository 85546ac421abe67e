#include "bench/app/entrants/hyperfine.h"

#include "bench/harness/base/files.h"
#include "bench/harness/base/process.h"
#include "bench/harness/base/system.h"
#include "bench/harness/base/text/style.h"
#include "bench/harness/base/text/units.h"
#include "bench/harness/results/analysis.h"

#include <fcntl.h>
#include <gridbench.h>
#include <unistd.h>

void command_extend(TimedCommand *command, const char *const *words) {
    for (; *words; words++) {
        names_add(&command->words, *words);
    }
}

TimedCommand make_command(const char *name, const char *const *words) {
    TimedCommand command = {.timing = {.name = phrase("%s", name)}};
    command_extend(&command, words);
    return command;
}

TimedCommand make_fed_command(const char *name, const char *input_path, double limit,
                              bool for_peak_memory) {
    char *const option = phrase("--limit=%g", limit);
    const TimedCommand command =
        make_command(name, (const char *[]){own_program(), "feed", option,
                                            for_peak_memory ? "--weigh=true" : "--weigh=false",
                                            "--", input_path, NULL});
    return command;
}

void command_free(TimedCommand *command) {
    timing_free(&command->timing);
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
    return as_phrase(checked(fclose(stream) == 0 ? text : NULL));
}

/* hyperfine's warnings advise flags that our user cannot pass, so they show only if it fails. */
static bool run_hyperfine(TimedCommand *const *order, size_t count, bool warms_up,
                          Timings *timings) {
    char *const json = scratch_path("hyperfine.json");
    Names words = {0};
    names_split(&words, "hyperfine,--shell=none,--style=none,--ignore-failure,--runs=1");
    names_add(&words, phrase("--warmup=%d", warms_up));
    names_add(&words, phrase("--export-json=%s", json));
    for (size_t index = 0; index < count; index++) {
        names_add(&words, phrase("--command-name=%s", order[index]->timing.name));
        names_add(&words, quoted_command(order[index]));
    }
    return run_tool(&(Process){.words = words}, "hyperfine") && read_timings(json, timings) &&
           timings->count == count;
}

static void add_round(TimedCommand *command, const Timing *round, double limit) {
    const double seconds = median_of(round->seconds, round->count).value;
    if (round->failed) {
        command->verdict = seconds >= limit ? TIMED_OUT : CRASHED;
    }
    APPEND(command->timing.seconds, command->timing.count, seconds);
    command->timing.user_seconds += round->user_seconds / (double)round->count;
    command->timing.system_seconds += round->system_seconds / (double)round->count;
}

bool time_commands(TimedCommand *commands, size_t count, int64_t rounds, double limit) {
    const double short_run = 0.02; /* seconds; a run this short gets one before it, to warm up */
    TimedCommand **const order = zeroed(count, sizeof(TimedCommand *));
    bool succeeded = true, warms_up = false;
    uint64_t random = 0;
    for (int64_t round = 0; succeeded && round < rounds; round++) {
        size_t left = 0;
        for (TimedCommand *command = commands; command < commands + count; command++) {
            if (command->verdict == ACCEPTED) { /* Fisher and Yates's shuffle, inside out */
                const size_t place = gb_random(&random) % (left + 1);
                order[left++] = order[place];
                order[place] = command;
            }
        }
        show_progress("timing %zu commands, round %lld of %lld", left, (long long)round + 1,
                      (long long)rounds);
        Timings timings = {0};
        succeeded = left == 0 || run_hyperfine(order, left, warms_up, &timings);
        double total = 0;
        for (size_t index = 0; succeeded && index < left; index++) {
            add_round(order[index], &timings.items[index], limit);
            total += timings.items[index].seconds[0];
        }
        warms_up = round == 0 ? total < short_run * (double)left : warms_up;
        timings_free(&timings);
    }
    clear_progress();
    free((void *)order);
    return succeeded;
}

Estimate seconds_of(const TimedCommand *command) {
    const Timing *const timing = &command->timing;
    return command->verdict == ACCEPTED && timing->count
               ? median_of_rounds(timing->seconds, timing->count)
               : (Estimate){NAN, NAN, NAN};
}

static int by_time(const void *a, const void *b) {
    const TimedCommand *const first = *(const TimedCommand *const *)a,
                              *const second = *(const TimedCommand *const *)b;
    const double left = fmin(seconds_of(first).value, INFINITY),
                 right = fmin(seconds_of(second).value, INFINITY);
    return left != right ? (left > right) - (left < right) : (first > second) - (first < second);
}

const TimedCommand **rank_commands(const TimedCommand *commands, size_t count) {
    const TimedCommand **const ranking = zeroed(count, sizeof(TimedCommand *));
    for (size_t index = 0; index < count; index++) {
        ranking[index] = &commands[index];
    }
    qsort((void *)ranking, count, sizeof(TimedCommand *), by_time);
    return ranking;
}

void print_ranking(const TimedCommand *commands, size_t count, const double *peak_memory) {
    const TimedCommand **const ranking = rank_commands(commands, count);
    Table table = table_start(">rank,command,>median time,>95% interval,>times the first,against "
                              "the one above,>peak memory");
    for (size_t place = 0; place < count; place++) {
        const TimedCommand *const command = ranking[place];
        const Timing *const timing = &command->timing;
        const Estimate time = seconds_of(command);
        const bool is_ranked = !isnan(time.value);
        table_add_if(&table, is_ranked, "%zu", place + 1);
        table_add(&table, "%s", timing->description ? timing->description : timing->name);
        table_add(&table, "%s",
                  is_ranked ? time_text(time.value * 1e9) : verdict_name(command->verdict));
        table_add_if(&table, !isnan(time.low), "%s to %s", time_text(time.low * 1e9),
                     time_text(time.high * 1e9));
        table_add(&table, "%s", ratio_text(time.value / seconds_of(ranking[0]).value));
        table_add(&table, "%s",
                  is_ranked && place ? verdict_of(paired_ratio(ranking[place - 1]->timing.seconds,
                                                               timing->seconds, timing->count),
                                                  NARROW)
                                     : "");
        table_add(&table, "%s", bytes_text(peak_memory ? peak_memory[command - commands] : NAN));
    }
    table_finish(&table, stdout, &console_style);
    fflush(stdout);
    free((void *)ranking);
}

json_t *describe_command(const TimedCommand *command) {
    const Estimate time = seconds_of(command);
    json_t *const described =
        checked(json_pack("{so ss sn}", "name", json_text(command->timing.name), "verdict",
                          verdict_name(command->verdict), "seconds"));
    json_put_number(described, "seconds", time.value);
    json_put_number(described, "seconds_low", time.low);
    json_put_number(described, "seconds_high", time.high);
    return described;
}
