/* Functions or whole processes, ranked. */
#include "bench/harness/report/views.h"

static int by_time(const void *a, const void *b) {
    const Record *const first = *(const Record *const *)a;
    const Record *const second = *(const Record *const *)b;
    if (first->status == TIMED && second->status == TIMED &&
        is_faster(first, second) != is_faster(second, first)) {
        return is_faster(first, second) ? -1 : 1;
    }
    if ((first->status == TIMED) != (second->status == TIMED)) {
        return first->status == TIMED ? -1 : 1;
    }
    return (first > second) - (first < second);
}

Group rank_records(Span records) {
    Group ranking = {.records =
                         arena_calloc((size_t)(records.end - records.begin), sizeof(Record *))};
    FOR_RECORDS(record, records) {
        ranking.records[ranking.count++] = record;
    }
    qsort(ranking.records, ranking.count, sizeof(Record *), by_time);
    return ranking;
}

/* A whole process has no baseline, so it is held against the fastest. */
static void add_ranked(Table *table, Group ranking, size_t place, bool has_teams) {
    const Record *const record = ranking.records[place];
    const Metrics *const time = &record->metrics;
    const bool is_timed = record->status == TIMED, is_process = record->threads_unknown;
    const double start_up = record->process.start_up_time / time->real_time;
    TABLE_ADD(table, is_process ? record->process.description : record->variant,
              is_process ? "" : record->isa, has_teams ? threads_text(record) : "",
              time_text(is_timed ? time->real_time : NAN),
              is_process ? "" : ratio_text(time->speedup));
    if (is_process) {
        table_add_if(table, !isnan(time->real_time_low), "%s to %s", time_text(time->real_time_low),
                     time_text(time->real_time_high));
    } else {
        TABLE_ADD(table, speedup_interval_text(record));
    }
    TABLE_ADD(
        table,
        is_process && is_timed ? ratio_text(speedup_over(record, ranking.records[0]).value) : "",
        place && is_timed ? verdict_of(speedup_over(ranking.records[place - 1], record), NARROW)
                          : "");
    table_add_if(table,
                 time->bytes_per_second > 0 && time->bytes_per_second == time->items_per_second,
                 "%sB/s", rate_text(time->bytes_per_second));
    TABLE_ADD(table, is_process ? bytes_text(time->peak_memory_bytes) : "",
              start_up > 0 ? percent_text(fmin(1, start_up)) : "",
              !is_timed             ? record->reason
              : lacked_cpus(record) ? "short of CPUs"
                                    : "");
}

void write_ranking(FILE *stream, const Style *style, Span in_case, const Names *marked) {
    const Group ranking = rank_records(in_case);
    Table table = table_start(
        "yours,name,instruction set,>threads,>time,>speed-up,>95% interval,>times the first,"
        "against the one above,>bytes a second,>peak memory,>start-up,note");
    Names mostly_start_up = {0};
    bool has_teams = false;
    FOR_RECORDS(record, in_case) {
        has_teams |= record->threads > 1;
    }
    for (size_t place = 0; place < ranking.count; place++) {
        const Record *const record = ranking.records[place];
        TABLE_ADD(&table, marked && names_contain(marked, record->variant) ? "  -->" : "");
        add_ranked(&table, ranking, place, has_teams);
        if (record->status == TIMED && !same_text(record->name, EMPTY_PROGRAM) &&
            record->process.start_up_time > 0.5 * record->metrics.real_time) {
            names_add(&mostly_start_up, record->name);
        }
    }
    table_finish(&table, stream, style);
    if (mostly_start_up.count) {
        write_paragraph(
            stream, style,
            "Start-up, which is a program's time on the smallest input, is most of the time of %s. "
            "That hides how fast the solving is. To time a function alone, give it to 'gridbench "
            "try'.",
            mostly_start_up.count > 3 ? arena_printf("%zu of these programs", mostly_start_up.count)
                                      : names_join(&mostly_start_up, ", "));
    }
}
