#include "bench/app/studies/suites.h"

#include "bench/app/studies/studies.h"
#include "bench/harness/base/embedded.h"
#include "bench/harness/base/options.h"

#include <stdio.h>

extern const EmbeddedFile suite_file[];

static const char *next_line(const char *line) {
    const char *const end = strchrnul(line, '\n');
    return end + (*end != '\0');
}

/* For a problem that data/suites.txt does not name. */
static gb_case contest_case(const Problem *problem) {
    return (gb_case){problem->rows.contest.high, columns_field(problem)->contest.high,
                     .shape = problem_shapes(problem)[0]};
}

static void add_study(Suites *suites, const char *ladder) {
    gb_study study;
    if (!study_open(&study, ladder)) {
        die(STATUS_FAILED, "out of memory");
    }
    gb_case *cases = NULL;
    for (const char *line = suite_file[0].bytes; *line; line = next_line(line)) {
        char name[32], shape[32], size[32], suite[16];
        if (strncmp(line, ladder, strlen(ladder)) == 0 &&
            sscanf(line, "%31s %31s %31s %15s", name, shape, size, suite) == 4 &&
            same_text(name, ladder)) {

            gb_case of = parse_size("size", size, true);
            of.shape = phrase("%s", shape);
            of.full_only = starts_with(suite, "full");
            of.chart_only = strstr(suite, "point") != NULL;
            APPEND(cases, study.case_count, of);
        }
    }
    if (!cases) {
        APPEND(cases, study.case_count, contest_case(study.data));
    }
    study.cases = cases;
    APPEND(suites->studies, suites->count, study);
}

Suites suites_open(void) {
    Suites suites = {0};
    for (const Problem *const *problem = problems; *problem; problem++) {
        add_study(&suites, (*problem)->name);
    }
    add_study(&suites, READER_LADDER);
    return suites;
}

void suites_close(Suites *suites) {
    for (size_t index = 0; index < suites->count; index++) {
        free((void *)suites->studies[index].variants);
        free((void *)suites->studies[index].cases);
    }
    free(suites->studies);
}
