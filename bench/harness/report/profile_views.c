/* Tables of a profile. */
#include "bench/harness/report/views.h"
#include "bench/harness/results/profile.h"

static void add_counts(Table *table, const json_t *entry, const json_t *base) {
    static const char *const counts[] = {"instructions", "branches", "mispredicts"};
    const char *const isa = text_in(entry, "isa");
    const double gain = number_in(base, "seconds") / number_in(entry, "seconds");
    const double fewer = number_in(base, "instructions") / number_in(entry, "instructions");
    table_add(table, same_text(isa, "baseline") ? "%s" : "%s (%s)", text_in(entry, "variant"), isa);
    table_add(table, "%s%s%s", ratio_text(gain), base ? " " : "", text_in(base, "variant"));
    table_add(table, "%s", ratio_text(fewer));
    table_add(table, "%s", ratio_text(gain / fewer));
    for (size_t count = 0; count < sizeof counts / sizeof *counts; count++) {
        table_add(table, "%s", rate_text(number_in(entry, counts[count])));
        table_add(table, "%s",
                  number_text(number_in(entry, counts[count]) / number_in(entry, "work")));
    }
}

void write_counts(FILE *stream, const Style *style, const json_t *profile, const json_t *like,
                  const Names *variants) {
    const char *const unit = text_in(like, "unit");
    const int singular = (int)strlen(unit) - (*unit && unit[strlen(unit) - 1] == 's');
    write_paragraph(stream, style,
                    "%s The gain of each step is the product of the next two columns. Counts are "
                    "for one call on %s, on one thread.",
                    json_is_true(json_object_get(like, "simulated"))
                        ? "Simulated by Valgrind, which runs no AVX-512 and has a simple branch "
                          "predictor; times are the real CPU's, for the same builds."
                        : "From the CPU's counters.",
                    text_in(like, "input"));
    Table table = table_start("variant,gain,>fewer instructions,>less time each,>instructions");
    table_add_column(&table, ">a %.*s", singular, unit);
    table_add_column(&table, ">branches");
    table_add_column(&table, ">a %.*s", singular, unit);
    table_add_column(&table, ">mispredicts");
    table_add_column(&table, ">a %.*s", singular, unit);
    FOR_JSON(entry, profile) {
        if (same_profiled_case(entry, like) &&
            (!variants || names_contain(variants, text_in(entry, "variant")))) {
            add_counts(&table, entry, profile_of(profile, entry, text_in(entry, "builds_on")));
        }
    }
    table_finish(&table, stream, style);
}

void write_profile(FILE *stream, const Style *style, const json_t *profile, bool with_assembly) {
    const json_t *previous = NULL;
    FOR_JSON(entry, profile) {
        if (!previous || !same_profiled_case(entry, previous)) {
            write_heading(stream, style, 2, "%s %s", text_in(entry, "problem"),
                          text_in(entry, "input"));
            write_counts(stream, style, profile, entry, NULL);
        }
        write_paragraph(stream, style, "%s: %s", text_in(entry, "variant"),
                        text_in(entry, "explanation"));
        if (with_assembly && *text_in(entry, "assembly")) {
            fprintf(stream, "%s\n\n", text_in(entry, "assembly"));
        }
        previous = entry;
    }
}
