#include "bench/harness/results/ladder.h"

/* A variant's records run from its narrowest instruction set to its widest. */
static const Record *find_build(Span in_case, const char *variant, const char *isa) {
    const Record *found = NULL;
    FOR_RECORDS(record, in_case) {
        if (record->fate == TIMED && same_text(record->variant, variant) &&
            (!isa || same_text(record->isa, isa)) &&
            (!found || !same_text(record->isa, found->isa) || record->threads < found->threads)) {
            found = record;
        }
    }
    return found;
}

const Record *find_rung(Span in_case, const char *variant) {
    return find_build(in_case, variant, NULL);
}

bool is_rung(Span in_case, const Record *record) {
    return find_rung(in_case, record->variant) == record;
}

const Record *largest_team(Span in_case, const Record *record) {
    FOR_RECORDS(other, in_case) {
        if (other->fate == TIMED && same_build(other, record) && other->threads > record->threads) {
            record = other;
        }
    }
    return record;
}

const Record *base_of(Span in_case, const Record *record) {
    const Record *const alone = find_build(in_case, record->variant, record->isa);
    const Record *below = find_build(in_case, record->builds_on, record->isa);
    below = below ? below : find_rung(in_case, record->builds_on);
    if (below && (record->only_threads || record->threads == below->threads)) {
        return below;
    }
    return alone && alone->threads < record->threads ? alone : NULL;
}

Ladder ladder_of(Span in_case) {
    Ladder ladder = {0};
    FOR_RECORDS(record, in_case) {
        if (!is_rung(in_case, record)) {
            continue;
        }
        const Record *const team = largest_team(in_case, record);
        if (team != record && !record->only_threads) {
            APPEND(ladder.rungs, ladder.count, ((Rung){record, base_of(in_case, record)}));
        }
        APPEND(ladder.rungs, ladder.count, ((Rung){team, base_of(in_case, team)}));
    }
    return ladder;
}
