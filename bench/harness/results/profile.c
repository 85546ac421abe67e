#include "bench/harness/results/profile.h"

#include "bench/harness/base/text/units.h"
#include "bench/harness/results/analysis.h"

const json_t *first_profile(const json_t *profile, const char *problem) {
    FOR_JSON(entry, profile) {
        if (same_text(text_in(entry, "problem"), problem)) {
            return entry;
        }
    }
    return NULL;
}

bool merge_profile(json_t *profile, const char *path) {
    json_t *const newer = json_load_file(path, 0, NULL);
    for (size_t index = json_array_size(profile); index-- > 0;) {
        if (first_profile(newer, text_in(json_array_get(profile, index), "problem"))) {
            (void)json_array_remove(profile, index);
        }
    }
    const bool valid = json_array_extend(profile, newer) == 0;
    if (!valid) {
        say("%s: not a whole file from 'profile'", path);
    }
    json_decref(newer);
    return valid;
}

bool same_profiled_case(const json_t *a, const json_t *b) {
    return same_text(text_in(a, "problem"), text_in(b, "problem")) &&
           same_text(text_in(a, "input"), text_in(b, "input"));
}

const json_t *profile_of(const json_t *profile, const json_t *like, const char *variant) {
    const json_t *found = NULL;
    FOR_JSON(entry, profile) {
        if (same_profiled_case(entry, like) && same_text(text_in(entry, "variant"), variant) &&
            !(found && same_text(text_in(found, "isa"), text_in(like, "isa")))) {
            found = entry;
        }
    }
    return found;
}

/* "4.20× fewer", "1.30× more", or `same` for a change within 5%. */
static char *describe_factor(double factor, const char *better, const char *worse,
                             const char *same) {
    if (fabs(log(factor)) < log(1.05)) {
        return phrase("%s", same);
    }
    return phrase("%s %s", ratio_text(fmax(factor, 1 / factor)), factor > 1 ? better : worse);
}

static char *describe_change(const json_t *entry, const json_t *base, Estimate gain) {
    const double fewer = number_in(base, "instructions") / number_in(entry, "instructions");
    char *const overall = holds_one(gain)
                              ? phrase("No measurable gain over")
                              : phrase("%s %s than", ratio_text(fmax(gain.value, 1 / gain.value)),
                                       gain.value > 1 ? "faster" : "slower");
    char *const count = describe_factor(fewer, "fewer", "more", "about as many");
    char *const pace =
        describe_factor(gain.value / fewer, "less time", "more time", "about the same time");
    char *const text = phrase(
        "%s %s%s, with %s instructions that each take %s; it", overall, text_in(base, "variant"),
        json_is_true(json_object_get(entry, "only_threads")) ? " on one thread" : "", count, pace);
    return text;
}

/* A limit is named only where a figure shows it. Cores retire four instructions a cycle or more at
 * best, and a mispredict costs about 15 cycles. */
static char *describe_limit(const json_t *entry, const Metrics *timed, double gigahertz) {
    const double instructions = number_in(entry, "instructions"),
                 mispredicts = number_in(entry, "mispredicts");
    const double cycles = isfinite(timed->cycles) ? timed->cycles : timed->real_time * gigahertz;
    const char *const pace = number_text(instructions / timed->real_time);
    if (timed->bandwidth_share >= 0.6) {
        return phrase("is bound by memory, at %s of the bandwidth",
                      percent_text(timed->bandwidth_share));
    }
    if (timed->vector_peak_share >= 0.5) {
        return phrase("is bound by the vector units, at %s of their peak",
                      percent_text(timed->vector_peak_share));
    }
    if (instructions / cycles >= 2.75) {
        return phrase(
            "keeps the core busy at %s instructions a nanosecond, so their number binds it", pace);
    }
    if (15 * mispredicts / cycles >= 0.25) {
        const bool simulated = json_is_true(json_object_get(entry, "simulated"));
        return phrase("%s bound by branches, with %s %smispredicts in 1,000 instructions",
                      simulated ? "may be" : "is", number_text(1000 * mispredicts / instructions),
                      simulated ? "simulated " : "");
    }
    return phrase(
        "runs %s instructions a nanosecond, and no one limit that is counted here explains that",
        pace);
}

char *explain_step(const json_t *entry, const json_t *base, Estimate gain, const Record *timed,
                   double gigahertz) {
    char *const change = base ? describe_change(entry, base, gain) : phrase("It");
    char *const limit = describe_limit(entry, &timed->metrics, gigahertz);
    char *const sentence = phrase("%s %s.", change, limit);
    return sentence;
}
