/* From a call's figures to what limits it, and the sentences that say so. */
#pragma once

#include "bench/harness/profile/loops.h"
#include "bench/harness/results/profile.h"

/* Counts are for one call, and NAN where they are unknown. */
typedef struct {
    double cycles; /* of the least disturbed sample */
    double instructions, mispredicts, l1_misses, l2_misses;
    double predicted,
        throughput_limit;  /* the model's cycles for the hot loops, plus a share for the rest */
    double bytes_per_miss; /* that the hottest loop uses of each line that it fetches */
    double bandwidth_share, vector_share;
    double iterations; /* of the hottest loop */
    double l3_misses;
    bool counted; /* the mispredicts are the CPU's own, not simulated */
    /* Where the hottest loop divides integers: its cycles if it multiplied in their place, and
     * whether each iteration's division needs the result of the one before. */
    double without_divider;
    bool divides_in_chain;
    double chain;   /* the cycles of the hot loops' dependency chains alone */
    bool is_spread; /* no loop holds half of the instructions */
} Evidence;

typedef struct {
    const char *name; /* throughput, latency, branches, memory or unknown */
    const char *sentence;
} Bottleneck;

Bottleneck find_bottleneck(const Evidence *call);

/* Gives a timed entry its counts, listing and bottleneck, from a trace of some calls, which may be
 * empty. `bandwidth` is the machine's, in bytes a second. */
void assess_entry(ProfileEntry *entry, Trace *trace, double calls, double l3_misses,
                  const EmbeddedFile *sources, double bandwidth);

/* What a step changed against its base, which may be NULL. */
const char *explain_step(const ProfileEntry *entry, const ProfileEntry *base);
/* Why an entry misses its caches more than it does at nearly the same size, or "". */
const char *explain_conflicts(const Profile *profile, const ProfileEntry *entry);
