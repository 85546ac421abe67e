/* Charts of hyperfine's JSON. `race` names each file PROBLEM-SIZE.json. */
#include "bench/harness/report/charts.h"
#include "bench/harness/results/hyperfine_file.h"
#include "bench/harness/results/units.h"

static bool chart_file(Gallery *gallery, const char *path) {
    char *const problem = format_text("%s", base_name(path));
    char *const size = strrchr(problem, '-') + 1;
    size[-1] = size[strlen(size) - strlen(".json")] = '\0';
    Sketch sketch = {problem, "race", "log-time-bars",
                     "time of the whole process (log scale; shorter is faster)", .y_label = ""};
    Laps laps = {0};
    const bool valid = read_laps(path, &laps);
    for (size_t index = 0; valid && index < laps.count; index++) {
        sketch_bar(&sketch, laps.names.items[index], laps.seconds[index],
                   time_text(laps.seconds[index].value * 1e9).text, 2);
    }
    gallery_add(gallery, &sketch,
                format_text("%s, %s: whole processes, by hyperfine", problem, size));
    laps_free(&laps);
    free(problem);
    return valid;
}

bool chart_race(Gallery *gallery, const char *folder) {
    Names files = list_folder(folder, "*-*.json");
    bool valid = true;
    for (size_t index = 0; index < files.count; index++) {
        valid &= chart_file(gallery, files.items[index]);
    }
    names_free(&files);
    return valid;
}
