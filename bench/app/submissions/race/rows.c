#include "bench/app/submissions/race/rows.h"

#include "bench/app/submissions/sandbox/verdict.h"
#include "bench/harness/results/formats.h"

json_t *describe_timing(const Record *record) {
    const bool is_timed = record->status == TIMED;
    json_t *const described = checked(
        json_pack("{ss so sn}", "name", record->variant, "verdict",
                  json_text(is_timed ? verdict_name(ACCEPTED) : record->reason), "seconds"));
    if (is_timed) {
        json_put(described, "quiet", json_boolean(record->quiet));
        json_put_number(described, "seconds", record->metrics.real_time / 1e9);
        json_put_number(described, "seconds_low", record->metrics.real_time_low / 1e9);
        json_put_number(described, "seconds_high", record->metrics.real_time_high / 1e9);
        json_put_number(described, "peak_memory_bytes", record->metrics.peak_memory_bytes);
        json_put_number(described, "start_up_seconds",
                        record->process.start_up_time > 0 ? record->process.start_up_time / 1e9
                                                          : NAN);
    }
    return described;
}

RowFormat row_format(const Arguments *arguments) {
    return (RowFormat)option_choice(arguments, "format", "console,json,csv");
}

void print_rows(RowFormat format, json_t *rows, const char *more_keys) {
    if (format == AS_JSON) {
        write_json_value(stdout, json_incref(rows), 1);
    } else if (format == AS_CSV) {
        write_csv_rows(stdout,
                       arena_printf("name,verdict,seconds,seconds_low,seconds_high,%s", more_keys),
                       rows);
    }
    json_decref(rows);
}
