#include "bench/harness/commands/destination.h"

#include "bench/harness/base/interrupts.h"
#include "bench/harness/report/charts.h"
#include "bench/harness/report/views.h"
#include "bench/harness/results/formats.h"

#include <sys/stat.h>
#include <unistd.h>

Format choose_format(const Arguments *arguments, const char *option, Format fallback) {
    return option_text(arguments, option, NULL)
               ? (Format)option_choice(arguments, option, "console,json,csv,markdown")
               : fallback;
}

/* "keep.json" gives "keep.interrupted.json", or else a name with a number that no file has. */
static const char *name_beside(const char *file) {
    const char *const dot = strrchr(basename(file), '.');
    const int stem = (int)(dot ? (size_t)(dot - file) : strlen(file));
    const char *path = arena_printf("%.*s.interrupted%s", stem, file, file + stem);
    for (int32_t copy = 2; access(path, F_OK) == 0; copy++) {
        path = arena_printf("%.*s.interrupted-%d%s", stem, file, copy, file + stem);
    }
    return path;
}

bool can_keep_results(void) {
    return access(is_folder(RESULTS_FOLDER) ? RESULTS_FOLDER : ".", W_OK) == 0;
}

Destination choose_destination(const Arguments *arguments) {
    const char *const file = option_text(arguments, "benchmark_out", NULL);
    Destination to = {.format = choose_format(arguments, "benchmark_out_format", JSON),
                      .aggregates_only =
                          option_switch(arguments, "benchmark_report_aggregates_only")};

    if (!file && to.format != JSON) {
        die(STATUS_BAD_USAGE, "--benchmark_out_format needs --benchmark_out");
    }
    to.folder = file ? NULL : make_unique_folder(RESULTS_FOLDER, "");
    to.file = file ? arena_printf("%s", file) : result_file_at(to.folder);
    require_writable(to.file, RESULT_FILE);
    struct stat status;
    if (stat(to.file, &status) == 0 && S_ISREG(status.st_mode) && status.st_size > 0) {
        to.beside = name_beside(to.file);
    }
    return to;
}

void write_results(FILE *stream, Format format, const Results *results, bool aggregates_only) {
    if (format == JSON || format == CSV) {
        (format == JSON ? write_json : write_csv)(stream, results, aggregates_only);
        return;
    }
    write_tables(stream, format == CONSOLE ? &console_style : &markdown_style, results);
}

const char *save_results(const Destination *to, const Results *results) {
    const bool is_complete = json_is_true(json_object_get(results->context, "complete"));
    if (!is_complete && results->count == 0) {
        return NULL;
    }
    const char *const file = to->beside && !is_complete ? to->beside : to->file;
    Output output = output_open(file);
    write_results(output.stream, to->format, results, to->aggregates_only);
    output_commit(&output);
    if (to->beside && is_complete) {
        (void)unlink(to->beside); /* what was saved along the way */
    }
    return file;
}

void say_where_saved(const Destination *to, const char *file) {
    if (!file) {
        say("interrupted before any round was finished, so nothing was written");
    } else if (file == to->beside) {
        say("interrupted; %s is as it was, and the finished rounds are beside it, in %s", to->file,
            file);
    } else {
        say("%s in %s", interrupted() ? "interrupted; the finished rounds are" : "the results are",
            file);
    }
}

char *choose_side_folder(const char *given, const char *prefix) {
    if (!given) {
        return make_unique_folder(access(LATEST_RUN, W_OK) == 0 ? LATEST_RUN : RESULTS_FOLDER,
                                  prefix);
    }
    make_folders(given);
    char *const probe = arena_printf("%s/%sprobe", given, prefix);
    require_writable(probe, RESULT_FILE);
    return arena_printf("%s", given);
}

void publish_results(const Destination *to, const Results *results) {
    if (to->folder && !interrupted()) {
        ChartSet charts = chart_set_open(to->folder);
        chart_run(&charts, results);
        chart_set_finish(&charts, NULL);
    }
    const bool has_records = results->count + results->raced_count > 0;
    if (to->folder && (!interrupted() || (has_records && access(LATEST_RUN, F_OK) != 0))) {
        mark_latest(to->folder);
    }
}
