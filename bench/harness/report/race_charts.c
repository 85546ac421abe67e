/* Charts of hyperfine's JSON. `race` names each file PROBLEM-SIZE.json. */
#include "bench/harness/base/text/units.h"
#include "bench/harness/report/charts.h"
#include "bench/harness/results/hyperfine_file.h"

static bool chart_file(ChartSet *charts, const char *path, const Results *run,
                       const Names *problems) {
    char *const problem = phrase("%s", basename(path));
    char *const size = strrchr(problem, '-') + 1;
    size[-1] = size[strlen(size) - strlen(".json")] = '\0';
    Plot plot = {problem, "race", "log-time-bars", "time (log scale; shorter is faster)",
                 .y_label = ""};
    Timings timings = {0};
    const bool valid =
        (problems->count && !names_contain(problems, problem)) || read_timings(path, &timings);
    for (const Timing *timing = timings.items;
         valid && timing && timing < timings.items + timings.count; timing++) {
        const Estimate seconds = median_of_rounds(timing->seconds, timing->count);
        plot_bar(&plot, timing->description ? timing->description : timing->name, seconds,
                 time_text(seconds.value * 1e9),
                 colour_of(run, problem, timing->variant ? timing->variant : timing->name));
    }
    char *const subtitle = phrase("%s, with start-up and reading, by hyperfine", size);
    chart_set_add(charts, &plot, "whole processes", subtitle);
    timings_free(&timings);
    return valid;
}

bool chart_race(ChartSet *charts, const char *folder, const Results *run, const Names *problems) {
    Names files = list_folder(folder, "*-*.json");
    bool valid = true;
    for (size_t index = 0; index < files.count; index++) {
        valid &= chart_file(charts, files.items[index], run, problems);
    }
    names_free(&files);
    return valid;
}
