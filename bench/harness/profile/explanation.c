/* A profile's figures as sentences. */
#include "bench/harness/base/text/units.h"
#include "bench/harness/results/profile.h"
#include "bench/harness/results/ratio.h"

/* "4.20× fewer", "1.30× more", or `same` for a change within 5%. */
static const char *describe_factor(double factor, const char *better, const char *worse,
                                   const char *same) {
    return fabs(log(factor)) < log(1.05)
               ? same
               : phrase("%s %s", ratio_text(fmax(factor, 1 / factor)), factor > 1 ? better : worse);
}

const char *explain_step(const ProfileEntry *entry, const ProfileEntry *base) {
    if (!base) {
        return "";
    }
    const Estimate gain = speedup_over(&base->timing, &entry->timing);
    const double fewer = base->timing.metrics.instructions / entry->timing.metrics.instructions;
    const char *const overall =
        holds_one(gain) ? "No measurable gain over"
                        : phrase("%s %s than", ratio_text(fmax(gain.value, 1 / gain.value)),
                                 gain.value > 1 ? "faster" : "slower");
    return phrase(
        "%s %s%s, with %s instructions that each take %s. ", overall, base->timing.variant,
        entry->timing.only_threads ? " on one thread" : "",
        describe_factor(fewer, "fewer", "more", "about as many"),
        describe_factor(gain.value / fewer, "less time", "more time", "about the same time"));
}
