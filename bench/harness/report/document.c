/* The finding comes first, then a lesson for each problem, and the machine last. */
#include "bench/harness/report/document.h"

#include "bench/harness/base/embedded.h"
#include "bench/harness/report/findings.h"
#include "bench/harness/report/views.h"

extern const EmbeddedFile page_start[];

typedef struct {
    FILE *stream;
    const Style *style;
    const ChartSet *charts;
    const Results *run;
    size_t number; /* of the run, from 1; 0 across runs */
} Writer;

/* `heading` may be NULL, and is left out where there is no such chart. */
static void write_charts(Writer writer, const char *problem, const char *topic,
                         const char *heading) {
    FOR_EACH(chart, writer.charts->charts, writer.charts->drawn ? writer.charts->count : 0) {
        if (chart->run == writer.number && (!problem || same_text(chart->problem, problem)) &&
            same_text(chart->topic, topic)) {
            if (heading) {
                write_heading(writer.stream, writer.style, 3, "%s", heading);
            }
            heading = NULL;
            char *const file = arena_printf("%s.svg", chart->file);
            writer.style->image(writer.stream, chart->title, writer.charts->folder, file);
        }
    }
}

static void write_finding(Writer writer, Span problem) {
    const Span in_case = first_case(problem);
    const Record *const best = winner_of(in_case);
    if (!best || !finding_text(in_case)) {
        return;
    }
    write_heading(writer.stream, writer.style, 2,
                  *exception_text(problem) ? "%s: %s, but %s" : "%s: %s", best->problem,
                  finding_text(in_case), exception_text(problem));
    const char *const idea = study_text(writer.run, best->problem, "ideas", best->variant);
    const char *const interval = speedup_interval_text(best);
    write_paragraph(writer.stream, writer.style, "%s%s takes %s on %s%s%s.",
                    *idea ? arena_printf("Its idea: %s. ", idea) : "", rung_text(best),
                    time_text(best->metrics.real_time),
                    *case_text(best) ? case_text(best) : "its input",
                    best->threads_unknown ? "" : ", on one thread",
                    *interval ? arena_printf(" (95%% interval of the gain: %s)", interval) : "");
    const ProfileEntry *const first =
        first_profile(&writer.run->profile, best->problem, case_text(best));
    const ProfileEntry *const entry =
        first ? profile_of(&writer.run->profile, first, best->variant) : NULL;
    const char *const limit = entry && same_text(entry->input, case_text(best)) &&
                                      !same_text(entry->bottleneck, "unknown")
                                  ? arena_printf("What limits it now: %s.", entry->bottleneck)
                                  : "";
    const char *const steps = steps_text(in_case, best);
    if (*steps || *limit) {
        write_paragraph(writer.stream, writer.style, "%s%s%s", steps, *steps && *limit ? " " : "",
                        limit);
    }
    if (*working_set_text(writer.run, best)) {
        write_paragraph(writer.stream, writer.style, "%s", working_set_text(writer.run, best));
    }
    write_charts(writer, best->problem, "ladder", NULL);
    write_charts(writer, best->problem, "map", NULL);
}

static void write_cautions(Writer writer) {
    const json_t *const context = writer.run->context;
    if (!json_is_true(json_object_get(context, "complete"))) {
        write_paragraph(writer.stream, writer.style, "%s is incomplete: it was interrupted.",
                        writer.run->label);
    }
    if (json_array_size(json_object_get(context, "failed"))) {
        write_paragraph(
            writer.stream, writer.style,
            "Some variants FAILED and are not ranked. Each problem's full tables name them.");
    }
    FOR_RECORDS(record, all_records(writer.run)) {
        if (record->status == SKIPPED && starts_with(record->reason, "optimised away")) {
            write_paragraph(writer.stream, writer.style, "Caution: %s is not ranked. It was %s.",
                            record->name, record->reason);
        }
    }
    FOR_JSON(warning, json_object_get(context, "warnings")) {
        write_paragraph(writer.stream, writer.style, "Caution: %s.",
                        json_is_string(warning) ? json_string_value(warning) : "");
    }
}

static void write_folded_code(Writer writer, const char *summary, const char *code) {
    if (*code) {
        writer.style->fold(writer.stream, summary);
        writer.style->code(writer.stream, code);
        writer.style->fold(writer.stream, NULL);
    }
}

static const char *describe_gain(Rung rung) {
    if (!rung.base) {
        return "";
    }
    const Estimate step = speedup_over(rung.base, rung.record);
    const char *const doubt =
        isnan(step.low) ? "" : arena_printf(" (95%% interval: %s)", interval_text(step));
    const char *const parts =
        !rung.narrow
            ? ""
            : arena_printf(" With the same instruction set it gains %s, and the wider vectors of "
                           "%s add a factor of %s.",
                           ratio_text(speedup_over(rung.base, rung.narrow).value), rung.record->isa,
                           ratio_text(speedup_over(rung.narrow, rung.record).value));
    return arena_printf(" That is %s the speed of %s%s.%s", ratio_text(step.value),
                        rung.base->variant, doubt, parts);
}

static void write_rung(Writer writer, Rung rung, const ProfileEntry *first) {
    const Record *const record = rung.record;
    const bool adds_threads =
        record->only_threads || (rung.base && rung.base->threads < record->threads);
    const char *const idea = study_text(writer.run, record->problem, "ideas", record->variant);
    write_heading(writer.stream, writer.style, 4, "%s", rung_text(record));
    const char *const gain = describe_gain(rung);
    const bool is_repeat = adds_threads && !record->only_threads;
    write_paragraph(writer.stream, writer.style, "%sA call takes %s.%s",
                    *idea && !is_repeat ? arena_printf("The idea: %s. ", idea) : "",
                    time_text(record->metrics.real_time), gain);
    const ProfileEntry *const entry =
        first && !is_repeat ? profile_of(&writer.run->profile, first, record->variant) : NULL;
    if (entry && !adds_threads) {
        write_paragraph(writer.stream, writer.style, "Profiled on %s, as built for %s: %s",
                        entry->input, entry->timing.isa, entry->explanation);
    }
    write_folded_code(
        writer, "Source",
        is_repeat ? "" : study_text(writer.run, record->problem, "sources", record->variant));
    if (entry) {
        write_folded_code(writer, arena_printf("Hot loop (%s)", entry->assembly_isa),
                          entry->assembly);
    }
}

static void write_problem(Writer writer, Span problem) {
    FILE *const stream = writer.stream;
    const Style *const style = writer.style;
    const char *const name = problem.begin->problem;
    write_paragraph(stream, style, "%s", study_text(writer.run, name, "summary", NULL));
    const char *const input = problem.begin->rows == NO_SIZE ? "" : case_text(problem.begin);
    write_heading(stream, style, 3, *input ? "The ladder at %s" : "The ladder%s", input);
    write_ladder(stream, style, writer.run, first_case(problem));
    write_untimed(stream, style, first_case(problem));
    write_charts(writer, name, "history", "Across the revisions");
    if (writer.number > 1) {
        write_charts(writer, name, "ladder", NULL); /* the first run's are with the findings */
        write_charts(writer, name, "map", NULL);
    }
    const Profile *const profile = &writer.run->profile;
    const ProfileEntry *const first = first_profile(profile, name, case_text(problem.begin));
    if (first) {
        write_heading(stream, style, 3, "Where the time goes");
        write_counts(stream, style, profile, first);
        write_charts(writer, name, "shares", NULL);
    }
    write_heading(stream, style, 3, "Rung by rung");
    const Ladder ladder = ranked_ladder(writer.run, first_case(problem));
    FOR_EACH(rung, ladder.rungs, ladder.count) {
        write_rung(writer, *rung, first);
    }
    write_heading(stream, style, 3, "The winner at each size");
    write_winners(stream, style, problem);
    write_charts(writer, name, "sizes", NULL);
    write_charts(writer, name, "caches", "Caches");
    write_charts(writer, name, "isa", "Instruction sets");
    write_charts(writer, name, "threads", "Threads");
    style->fold(stream, "The full tables");
    write_growth(stream, style, problem);
    FOR_SPANS(in_case, first_case, problem) {
        write_case(stream, style, writer.run, in_case);
    }
    style->fold(stream, NULL);
}

/* Whether the entry opens a profiled case that no problem's own section shows. */
static bool stands_alone(const Results *run, const ProfileEntry *entry) {
    const Span problem = problem_records(run, entry->timing.problem);
    return opens_profiled_case(&run->profile, entry) &&
           (!problem.begin ||
            entry != first_profile(&run->profile, entry->timing.problem, case_text(problem.begin)));
}

/* The sections are gone through twice: to list them, and then to write them. */
typedef struct {
    Names titles, anchors;
    bool is_listed;
    size_t next;
} Contents;

static bool start_section(Writer writer, Contents *contents, const char *title) {
    if (contents->is_listed) {
        writer.style->heading(writer.stream, 2, title, contents->anchors.items[contents->next++]);
    } else {
        names_add(&contents->titles, title);
        names_add(&contents->anchors, arena_printf("section-%zu", contents->titles.count));
    }
    return contents->is_listed;
}

static void write_run(Writer writer, Contents *contents, const char *suffix) {
    const Results *const run = writer.run;
    FOR_SPANS(problem, first_problem, all_records(run)) {
        if (start_section(writer, contents, arena_printf("%s%s", problem.begin->problem, suffix))) {
            write_problem(writer, problem);
        }
    }
    FOR_PROFILE(entry, &run->profile) {
        const char *const problem = entry->timing.problem;
        if (stands_alone(run, entry) &&
            start_section(writer, contents,
                          arena_printf("%s profiled at %s%s", problem, entry->input, suffix))) {
            write_profiled_case(writer.stream, writer.style, &run->profile, entry, true);
            write_charts(writer, problem_records(run, problem).begin ? "" : problem, "shares",
                         NULL);
        }
    }
    if (run->raced_count &&
        start_section(writer, contents, arena_printf("Whole processes%s", suffix))) {
        write_charts(writer, NULL, "race", NULL);
        FOR_SPANS(in_case, first_case, raced_records(run)) {
            write_heading(writer.stream, writer.style, 3, "%s %s", in_case.begin->problem,
                          case_text(in_case.begin));
            write_ranking(writer.stream, writer.style, in_case, NULL);
        }
    }
}

static void write_sections(Writer writer, Contents *contents, const Results *runs,
                           size_t run_count) {
    FOR_SPANS(problem, first_problem, run_count > 1 ? all_records(runs) : (Span){0}) {
        writer.number = 0;
        if (start_section(writer, contents,
                          arena_printf("%s side by side", problem.begin->problem))) {
            write_charts(writer, problem.begin->problem, "runs", NULL);
            write_side_by_side(writer.stream, writer.style, runs, run_count, problem);
        }
    }
    for (writer.number = 1; writer.number <= run_count; writer.number++) {
        writer.run = &runs[writer.number - 1];
        write_run(writer, contents, run_count > 1 ? arena_printf(": %s", writer.run->label) : "");
    }
    if (start_section(writer, contents, "Machine")) {
        write_machines(writer.stream, writer.style, runs, run_count);
    }
}

static void write_opening(Writer writer, const Results *runs, size_t run_count) {
    write_paragraph(writer.stream, writer.style,
                    "This report compares variants, which are different ways to do the same job. A "
                    "ladder lists a problem's variants in order, and each is called a rung. The "
                    "first rung is the baseline. A rung's speed-up is the baseline's time divided "
                    "by its own, so a longer bar is faster. The thin line on a bar is its 95%% "
                    "interval: the range that very likely holds the true value.");
    write_heading(writer.stream, writer.style, 2, "Headline");
    for (writer.run = runs; writer.run < runs + run_count; writer.run++) {
        if (run_count > 1) {
            write_heading(writer.stream, writer.style, 3, "%s", writer.run->label);
        }
        write_headline(writer.stream, writer.style, writer.run);
        write_core_note(writer.stream, writer.style, writer.run);
        write_cautions(writer);
    }
}

void write_document(FILE *stream, const Style *style, ReportParts parts, const Results *runs,
                    size_t run_count, const ChartSet *charts) {
    const Writer first = {stream, style, charts, runs, 1};
    const bool has_label = *context_text(runs, "label") || run_count > 1;
    if (style == &html_style) {
        fputs(page_start->bytes, stream);
    } else if (charts->title) {
        fputs("<!-- gridbench report -->\n\n", stream); /* so that a later one may replace it */
    }
    write_heading(
        stream, style, 1, "%s",
        charts->title
            ? charts->title
            : arena_printf(has_label ? "gridbench report: %s" : "gridbench report", runs->label));
    if (parts & SUMMARY && runs->count) {
        write_opening(first, runs, run_count);
    }
    FOR_SPANS(problem, first_problem, parts & SUMMARY ? all_records(runs) : (Span){0}) {
        write_finding(first, problem);
    }
    Contents contents = {0};
    write_sections(first, &contents, runs, run_count);
    write_heading(stream, style, 2,
                  parts & DETAILS ? "Contents" : "Every rung, and the full tables");
    style->contents(stream, parts & DETAILS ? "" : DETAILS_FILE, &contents.titles,
                    &contents.anchors);
    contents.is_listed = true;
    if (parts & DETAILS) {
        write_sections(first, &contents, runs, run_count);
    }
}
