/* Choosing from stored runs, and naming them. */
#include "bench/harness/results/analysis.h"

void select_records(Results *results, const Names *problems, const Names *variants) {
    Record *const kept = zeroed(results->count, sizeof *kept);
    size_t count = 0;
    FOR_SPANS(in_case, first_case, all_records(results)) {
        const size_t start = count;
        const bool is_wanted = !problems->count || names_contain(problems, in_case.begin->problem);
        for (size_t place = 0; is_wanted && (place == 0 || place < variants->count); place++) {
            const char *const name = variants->count ? variants->items[place] : NULL;
            FOR_RECORDS(record, in_case) {
                if (!name || (same_text(record->variant, name) &&
                              !names_contain(&(Names){variants->items, place}, name))) {
                    kept[count++] = *record;
                    results->records[record - results->records].real_times = NULL; /* moved */
                    results->records[record - results->records].cpu_times = NULL;
                }
            }
        }
        if (variants->count) {
            compare_within_case(kept + start, count - start);
        }
    }
    FOR_RECORDS(record, all_records(results)) {
        free(record->real_times);
        free(record->cpu_times);
    }
    free(results->records);
    results->records = kept;
    results->count = count;
}

/* "clang 14.0.6" for "Debian Clang 14.0.6". */
static char *short_text(const Results *run, const char *key) {
    const char *const text = context_text(run, key), *const clang = strstr(text, "Clang ");
    return clang && same_text(key, "compiler")
               ? phrase("clang %.*s", (int)strcspn(clang + 6, " "), clang + 6)
               : phrase("%s", text);
}

static Names words_of(const char *text) {
    Names words = {0};
    for (size_t length; (length = strcspn(text += strspn(text, " "), " ")); text += length) {
        names_add(&words, phrase("%.*s", (int)(length), text));
    }
    return words;
}

/* The run's flags that some other run lacks. Those that gridbench itself adds say nothing new. */
static void add_telling_flags(const Results *runs, size_t count, const Results *run,
                              bool with_level, Names *parts) {
    Names own = words_of(context_text(run, "flags"));
    for (size_t index = 0; index < own.count; index++) {
        bool is_shared = true;
        for (const Results *other = runs; other < runs + count; other++) {
            Names theirs = words_of(context_text(other, "flags"));
            is_shared &= names_contain(&theirs, own.items[index]);
            names_free(&theirs);
        }
        static const char *const own_flags[] = {"-fPIC", "-fopenmp", "-falign-functions=64",
                                                "-fno-tree-pre"};
        const bool tells =
            !is_shared &&
            !names_contain(&(Names){(const char **)own_flags, sizeof own_flags / sizeof *own_flags},
                           own.items[index]);
        if (tells || (with_level && starts_with(own.items[index], "-O"))) {
            names_add_once(parts, own.items[index]);
        }
    }
    names_free(&own);
}

static void add_if_telling(const Results *runs, size_t count, const Results *run, const char *key,
                           Names *parts) {
    for (const Results *other = runs; other < runs + count; other++) {
        if (*context_text(run, key) &&
            !same_text(context_text(other, key), context_text(run, key))) {
            names_add(parts, short_text(run, key));
            return;
        }
    }
}

static char *label_of(const Results *runs, size_t count, const Results *run) {
    if (*context_text(run, "label")) {
        return short_text(run, "label");
    }
    Names parts = {0};
    add_if_telling(runs, count, run, "cpu_model", &parts);
    add_if_telling(runs, count, run, "compiler", &parts);
    Names differences = {0};
    for (size_t other = 0; other < count; other++) {
        add_telling_flags(runs, count, &runs[other], false, &differences);
    }
    add_telling_flags(runs, count, run, differences.count > 0, &parts);
    names_free(&differences);
    char *const label =
        parts.count ? names_join(&parts, " ") : phrase("%s", count > 1 ? run->source : "this run");
    names_free(&parts);
    return label;
}

/* Runs that still share a name are told apart by their files, and then by number. */
void label_runs(Results *runs, size_t count) {
    Names labels = {0};
    for (size_t run = 0; run < count; run++) {
        names_add(&labels, label_of(runs, count, &runs[run]));
    }
    for (size_t run = 0; run < count; run++) {
        bool is_shared = false, shares_source = false;
        for (size_t other = 0; other < count; other++) {
            is_shared |= other != run && same_text(labels.items[other], labels.items[run]);
            shares_source |= other != run && same_text(runs[other].source, runs[run].source);
        }
        char *const label = shares_source ? phrase("%s #%zu", labels.items[run], run + 1)
                                          : phrase(is_shared ? "%s (%s)" : "%s", labels.items[run],
                                                   runs[run].source);
        runs[run].label = valid_text(label);
    }
    names_free(&labels);
}
