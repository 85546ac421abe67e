#include "bench/harness/report/findings.h"

#include "bench/harness/base/program.h"
#include "bench/harness/report/views.h"

static bool is_tie(Estimate ratio) {
    return same_text(verdict_of(ratio, NARROW), "no difference");
}

const char *pace_text(const char *subject, Estimate speedup, const char *object) {
    if (is_tie(speedup)) {
        return arena_printf("%s is as fast as %s", subject, object);
    }
    if (holds_one(speedup)) {
        return arena_printf(
            "%s runs at %s times the speed of %s, so the timing could not tell which is faster; "
            "more --benchmark_repetitions or a quieter machine would help",
            subject, interval_text(speedup), object);
    }
    return arena_printf("%s %s %s %s", subject, isnan(speedup.low) ? "seems" : "is",
                        factor_text(speedup.value, "faster than", "slower than"), object);
}

/* The winner, and those that it was not shown to beat. One that builds on it, and adds nothing
 * here, is no rival. */
typedef struct {
    Names names;
    bool is_close; /* they were all shown to be as fast */
} Tie;

static Tie tied_with(Span in_case, const Record *winner) {
    Tie tie = {.is_close = true};
    names_add(&tie.names, winner->variant);
    FOR_RECORDS(record, in_case) {
        if (record != winner && is_serial(record) && is_rung(in_case, record) &&
            !same_text(record->builds_on, winner->variant) &&
            holds_one(speedup_over(record, winner))) {
            names_add_once(&tie.names, record->variant);
            tie.is_close &= is_tie(speedup_over(record, winner));
        }
    }
    return tie;
}

const char *finding_text(Span in_case) {
    const Record *const best = winner_of(in_case) ? winner_of(in_case) : fastest_record(in_case);
    const Record *const baseline = best ? find_timed(in_case, best->baseline) : NULL;
    bool has_rival = false;
    FOR_RECORDS(record, in_case) {
        has_rival |=
            baseline && record->status == TIMED && !same_text(record->variant, baseline->variant);
    }
    if (!has_rival) {
        return NULL;
    }
    const char *const thread = best->threads_unknown || best->threads > 1 ? "" : " on one thread";
    const Tie tie = tied_with(in_case, best);
    const Names tied = tie.names;
    if (tied.count > 1) {
        const char *const others =
            tied.count == 2 ? tied.items[1] : arena_printf("%zu others", tied.count - 1);
        return arena_printf(
            "%s and %s %s%s%s", best->variant, others,
            tie.is_close ? "tie for first place" : "lead, and could not be told apart", thread,
            best == baseline ? ""
                             : arena_printf(", at %s the speed of %s",
                                            ratio_text(best->metrics.speedup), baseline->variant));
    }
    if (best == baseline) {
        return arena_printf("nothing beats %s%s", best->variant, thread);
    }
    return arena_printf("%s is %s as fast as %s%s", best->variant,
                        ratio_text(best->metrics.speedup), baseline->variant, thread);
}

/* Only differences that are beyond doubt. Either may be NULL. */
typedef struct {
    const Record *gain, *loss, *any;
} Extremes;

/* With a NULL variant, of them all. */
static Extremes extremes_of(Span problem, const char *variant) {
    Extremes found = {0};
    FOR_SPANS(in_case, first_case, problem) {
        FOR_RECORDS(record, in_case) {
            if (!is_rung(in_case, record) || is_baseline(record) || record->chart_only ||
                record->only_threads || (variant && !same_text(record->variant, variant))) {
                continue;
            }
            const Estimate speedup = speedup_of(record);
            const bool is_clear =
                isnan(speedup.low) ? fabs(log(speedup.value)) > log(1.5) : !holds_one(speedup);
            found.any = found.any ? found.any : record;
            if (is_clear && speedup.value > (found.gain ? found.gain->metrics.speedup : 1)) {
                found.gain = record;
            }
            if (is_clear && speedup.value < (found.loss ? found.loss->metrics.speedup : 1)) {
                found.loss = record;
            }
        }
    }
    return found;
}

static const char *against_baseline(Span problem, const Record *record) {
    const Record *const baseline = find_named(problem, record->baseline);
    return pace_text(
        record->variant, speedup_of(record),
        arena_printf("%s on %s", baseline ? baseline->variant : "the baseline", case_text(record)));
}

const char *gain_and_loss_text(Span problem, const char *variant) {
    const Extremes found = extremes_of(problem, variant);
    const Record *const first = found.gain ? found.gain : found.loss ? found.loss : found.any;
    if (!first) {
        return NULL;
    }
    const char *const text = against_baseline(problem, first);
    return found.gain && found.loss
               ? arena_printf("%s, but %s on %s", text,
                              factor_text(found.loss->metrics.speedup, "faster", "slower"),
                              case_text(found.loss))
               : text;
}

const char *exception_text(Span problem) {
    const Record *const best = winner_of(first_case(problem));
    if (!best) {
        return "";
    }
    const Span others = {first_case(problem).end, problem.end};
    const Record *const exception = is_baseline(best) ? extremes_of(others, NULL).gain
                                                      : extremes_of(others, best->variant).loss;
    return exception ? against_baseline(problem, exception) : "";
}

const char *steps_text(Span in_case, const Record *record) {
    const char *steps = "";
    size_t count = 0;
    for (const Record *base; count < (size_t)(in_case.end - in_case.begin) &&
                             (base = find_rung(in_case, record->builds_on));
         record = base) {
        steps =
            arena_printf("%s %s%s%s", record->variant, ratio_text(speedup_over(base, record).value),
                         count++ ? ", " : "", steps);
    }
    return count > 1 ? arena_printf("From %s on, its speed is the product of these steps: %s.",
                                    record->variant, steps)
                     : "";
}

const char *working_set_text(const Results *run, const Record *record) {
    const double inputs = record->metrics.pool_size, bytes = working_set_of(record);
    const char *place = NULL;
    FOR_JSON(cache, json_object_get(run->context, "caches")) {
        if (!place && !same_text(text_in(cache, "type"), "Instruction") &&
            bytes <= 0.75 * number_in(cache, "size")) {
            place = arena_printf(number_in(cache, "level") > 1
                                     ? "stay in the L%.0f cache, but not in a faster one"
                                     : "stay in the L%.0f cache",
                                 number_in(cache, "level"));
        }
    }
    if (!(bytes > 0) || !json_array_size(json_object_get(run->context, "caches"))) {
        return "";
    }
    return arena_printf("The calls %s %s of data, which %s. %s",
                        inputs > 1 ? arena_printf("rotate through %.0f inputs, with", inputs)
                                   : "repeat one input, with",
                        bytes_text(bytes),
                        place
                            ? arena_printf("can %s", place)
                            : "is too much for the caches, so some or all of it comes from memory",
                        inputs > 1 ? "With --pool 1 they repeat one input."
                                   : "The CPU may also learn its branches.");
}

static double fastest_first(const void *rung) {
    return -((const Rung *)rung)->record->metrics.speedup;
}

Ladder ranked_ladder(const Results *run, Span in_case) {
    const Ladder ladder = ladder_of(in_case);
    size_t first = ladder.count;
    while (first > 0 && is_users_kind(study_text(run, in_case.begin->problem, "kinds",
                                                 ladder.rungs[first - 1].record->variant))) {
        first--;
    }
    if (first < ladder.count) {
        sort_by(ladder.rungs + first, ladder.count - first, sizeof(Rung), fastest_first);
    }
    return ladder;
}
