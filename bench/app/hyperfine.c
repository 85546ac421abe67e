#include "bench/app/hyperfine.h"

#include "bench/harness/base/files.h"
#include "bench/harness/base/process.h"
#include "bench/harness/results/hyperfine_file.h"
#include "bench/harness/results/table.h"
#include "bench/harness/results/units.h"

#include <errno.h>
#include <limits.h>
#include <math.h>
#include <unistd.h>

const char *own_program(void) {
    static char path[PATH_MAX];
    if (!*path && readlink("/proc/self/exe", path, sizeof path - 1) < 0) {
        die(STATUS_FAILED, "cannot find this program's own file: %s", strerror(errno));
    }
    return path;
}

void racer_extend(Racer *racer, const char *const *words) {
    for (; *words; words++) {
        names_add(&racer->words, *words);
    }
    APPEND(racer->words.items, racer->words.count, NULL);
    racer->words.count--;
}

Racer make_racer(const char *name, const char *const *words) {
    Racer racer = {.name = format_text("%s", name)};
    racer_extend(&racer, words);
    return racer;
}

void racer_free(Racer *racer) {
    free(racer->name);
    names_free(&racer->words);
}

/* hyperfine splits a command by a shell's rules of quoting, and expands nothing. */
static char *quoted_command(const Racer *racer) {
    char *text = NULL;
    size_t length = 0;
    FILE *const stream = checked(open_memstream(&text, &length));
    for (size_t word = 0; word < racer->words.count; word++) {
        fputs(word ? " '" : "'", stream);
        for (const char *at = racer->words.items[word]; *at; at++) {
            fprintf(stream, *at == '\'' ? "'\\%c'" : "%c", *at);
        }
        fputc('\'', stream);
    }
    return checked(fclose(stream) == 0 ? text : NULL);
}

static void print_laps(const Laps *laps, const double *peak_memory) {
    Table table = table_start("command,>median time,>95% interval,>speed-up,>peak memory");
    for (size_t index = 0; index < laps->count; index++) {
        const Estimate time = laps->seconds[index];
        table_add(&table, "%s", laps->names.items[index]);
        table_add(&table, "%s", time_text(time.value * 1e9).text);
        table_add(&table, "%s%s%s", time_text(time.low * 1e9).text, isnan(time.low) ? "" : " to ",
                  time_text(time.high * 1e9).text);
        table_add(&table, "%s", ratio_text(laps->seconds[0].value / time.value).text);
        table_add(&table, "%s", bytes_text(peak_memory ? peak_memory[index] : NAN).text);
    }
    table_finish(&table, stdout, STYLE_CONSOLE);
    fflush(stdout);
}

bool run_hyperfine(const Racer *racers, size_t count, int64_t runs, const char *json_path,
                   const double *peak_memory) {
    /* hyperfine rewrites its file as it goes, so only a finished one is kept. */
    char *const draft = scratch_path("hyperfine.json");
    Names words = {0};
    names_split(&words, "hyperfine,--shell=none,--style=none,--warmup=1");
    APPEND(words.items, words.count, format_text("--runs=%lld", (long long)runs));
    APPEND(words.items, words.count, format_text("--export-json=%s", draft));
    for (size_t index = 0; index < count; index++) {
        APPEND(words.items, words.count, format_text("--command-name=%s", racers[index].name));
        APPEND(words.items, words.count, quoted_command(&racers[index]));
    }
    APPEND(words.items, words.count, NULL);
    Laps laps = {0};
    const bool succeeded = run_tool((const char *const *)words.items, (Launch){0}, "hyperfine") &&
                           read_laps(draft, &laps) && laps.count == count;
    if (succeeded) {
        print_laps(&laps, peak_memory);
    }
    if (succeeded && json_path) {
        char *const text = checked(read_file(draft, NULL));
        Output output = output_open(json_path);
        fputs(text, output.stream);
        output_commit(&output);
        free(text);
    }
    laps_free(&laps);
    names_free(&words);
    free(draft);
    return succeeded;
}
