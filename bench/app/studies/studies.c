#include "bench/app/studies/studies.h"

#include "bench/harness/base/embedded.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

extern const EmbeddedFile rung_sources[];

static const char *source_of(const Build *build) {
    char path[256];
    const int folder = snprintf(path, sizeof path, "kernels/%.100s/", build->ladder);
    snprintf(path + folder, sizeof path - (size_t)folder, "%s.c", build->name);
    for (char *dash = path + folder; (dash = strchr(dash, '-'));) {
        *dash = '_';
    }
    return embedded_text(rung_sources, path);
}

bool study_open(gb_study *study, const char *ladder) {
    size_t build_count = 0;
    while (builds[build_count].ladder) {
        build_count++;
    }
    gb_variant *const variants = calloc(build_count + 1, sizeof *variants);
    const Problem *const problem = find_problem(ladder);
    *study = problem ? problem_study(problem) : reader_study();
    study->variants = variants;
    for (const Build *build = builds; variants && build->ladder; build++) {
        if (strcmp(build->ladder, ladder) == 0) {
            gb_variant variant = problem ? problem_study_variant(build->variant)
                                         : reader_study_variant(build->reader);
            variant.name = build->name;
            variant.isa = build->isa;
            variant.source = source_of(build);
            variant.unavailable = !isa_available(build->isa);
            variants[study->variant_count++] = variant;
        }
    }
    return variants != NULL;
}
