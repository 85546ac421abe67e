/* Any bytes as a result file: it is refused, or it can be shown and written out again. */
#include "bench/harness/report/document.h"
#include "bench/harness/results/formats.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length) {
    Results results;
    if (!parse_results((const char *)bytes, length, &results)) {
        FILE *const sink = checked(fopen("/dev/null", "w"));
        results.label = "a run";
        write_document(sink, &html_style, WHOLE_REPORT, (Results[]){results, results}, 2,
                       &(ChartSet){0});
        write_csv(sink, &results, false);
        fclose(sink);
    }
    arena_rewind(0);
    return 0;
}
