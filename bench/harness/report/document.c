#include "bench/harness/report/document.h"

#include "bench/harness/report/views.h"

static const char page_start[] =
    "<!doctype html>\n<html lang=en>\n<meta charset=utf-8>\n"
    "<meta name=viewport content=\"width=device-width, initial-scale=1\">\n"
    "<title>gridbench report</title>\n<style>\n"
    "body{font:16px/1.5 system-ui,sans-serif;color:#1b1f24;background:#fff;max-width:64rem;"
    "margin:0 auto;padding:1rem;overflow-wrap:break-word}\n"
    "h2{margin-top:2.5rem;border-bottom:2px solid #0072b2}\n"
    ".scroll{overflow-x:auto;margin-bottom:1rem}\n"
    "table{border-collapse:collapse;font-size:.875rem;font-variant-numeric:tabular-nums}\n"
    "th,td{padding:.25rem .6rem;text-align:left;border-bottom:1px solid #dde;white-space:nowrap}\n"
    "td:last-child:not(.n){white-space:normal;min-width:12rem}\n"
    "th{background:#f2f5f8}.n{text-align:right}\n"
    "img{display:block;max-width:100%;height:auto;margin:1rem 0}\n"
    "summary{cursor:pointer;font-weight:600;padding:.5rem 0}\n</style>\n";

typedef struct {
    FILE *stream;
    const Style *style;
    const ChartSet *charts;
} Writer;

static void write_charts(const Writer *writer, size_t run, const char *problem) {
    const ChartSet *const charts = writer->charts;
    for (size_t index = 0; charts->drawn && index < charts->count; index++) {
        const Chart *const chart = &charts->charts[index];
        if (chart->run != run || !same_text(chart->problem, problem)) {
            continue;
        }
        char *const file = format_text("%s.svg", chart->file);
        writer->style->image(writer->stream, chart->title, charts->folder, file);
        free(file);
    }
}

static bool has_growth(Span problem) {
    FOR_RECORDS(record, problem) {
        if (isfinite(record->metrics.size_exponent)) {
            return true;
        }
    }
    return false;
}

static void write_problem(const Writer *writer, const Results *run, size_t number, Span problem) {
    FILE *const stream = writer->stream;
    const Style *style = writer->style;
    const char *const name = problem.begin->problem;
    write_paragraph(stream, style, "%s", study_text(run, name, "summary", NULL));
    write_heading(stream, style, 3, "The ladder at %s", case_text(problem.begin).text);
    write_ladder(stream, style, run, first_case(problem));
    write_charts(writer, number, name);
    write_heading(stream, style, 3, "The winner at each size");
    write_winners(stream, style, problem);
    if (has_growth(problem)) {
        write_heading(stream, style, 3, "Growth");
        write_growth(stream, style, problem);
    }
    fputs("<details><summary>Every entry</summary>\n\n", stream);
    FOR_SPANS(in_case, first_case, problem) {
        write_case(stream, style, run, in_case);
    }
    fputs("</details>\n\n", stream);
}

void write_document(FILE *stream, const Style *style, const Results *runs, size_t run_count,
                    const ChartSet *charts) {
    const Writer writer = {stream, style, charts};
    fputs(style == &html_style ? page_start : "", stream);
    write_heading(stream, style, 1, "gridbench report");
    write_paragraph(
        stream, style,
        "Times are medians of interleaved rounds, with every answer checked. A speed-up is "
        "the median of the rounds' ratios. Where its 95%% interval holds 1, there is no "
        "difference.");
    for (size_t run = 0; run < run_count; run++) {
        write_heading(stream, style, 2, run_count > 1 ? "Headline of run %zu" : "Headline",
                      run + 1);
        if (!json_is_true(json_object_get(runs[run].context, "complete"))) {
            write_paragraph(stream, style, "This run is incomplete: it was interrupted.");
        }
        if (json_array_size(json_object_get(runs[run].context, "failed"))) {
            write_paragraph(stream, style,
                            "Some variants FAILED and are not ranked. See every entry below.");
        }
        write_headline(stream, style, &runs[run]);
    }
    write_heading(stream, style, 2, "Machine");
    write_machines(stream, style, runs, run_count);
    const Span shared = run_count > 1 ? all_records(&runs[0]) : (Span){0};
    FOR_SPANS(problem, first_problem, shared) {
        write_heading(stream, style, 2, "%s side by side", problem.begin->problem);
        write_charts(&writer, 0, problem.begin->problem);
        write_side_by_side(stream, style, runs, run_count, problem.begin->problem);
    }
    for (size_t run = 0; run < run_count; run++) {
        FOR_SPANS(problem, first_problem, all_records(&runs[run])) {
            write_heading(stream, style, 2, run_count > 1 ? "%s in run %zu" : "%s",
                          problem.begin->problem, run + 1);
            write_problem(&writer, &runs[run], run + 1, problem);
        }
    }
}
