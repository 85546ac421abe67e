/* Charts of hyperfine's JSON. `race` names each file PROBLEM-SIZE.json. */
#include "bench/harness/base/text/units.h"
#include "bench/harness/report/charts.h"
#include "bench/harness/results/hyperfine_file.h"

static bool chart_file(ChartSet *charts, const char *path) {
    char *const problem = format_text("%s", basename(path));
    char *const size = strrchr(problem, '-') + 1;
    size[-1] = size[strlen(size) - strlen(".json")] = '\0';
    Plot plot = {problem, "race", "log-time-bars",
                 "time of the whole process (log scale; shorter is faster)", .y_label = ""};
    Timings timings = {0};
    const bool valid = read_timings(path, &timings);
    for (size_t index = 0; valid && index < timings.count; index++) {
        plot_bar(&plot, timings.names.items[index], timings.seconds[index],
                 time_text(timings.seconds[index].value * 1e9).text, 2);
    }
    chart_set_add(charts, &plot,
                  format_text("%s, %s: whole processes, by hyperfine", problem, size));
    timings_free(&timings);
    free(problem);
    return valid;
}

bool chart_race(ChartSet *charts, const char *folder) {
    Names files = list_folder(folder, "*-*.json");
    bool valid = true;
    for (size_t index = 0; index < files.count; index++) {
        valid &= chart_file(charts, files.items[index]);
    }
    names_free(&files);
    return valid;
}
