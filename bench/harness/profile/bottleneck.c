#include "bench/harness/profile/bottleneck.h"

#include "bench/harness/base/text/units.h"
#include "bench/harness/profile/core_limits.h"

#define BRANCH_ADVICE "Try arithmetic or a table in place of a branch that depends on the data."

/* The simulated misses tell the kinds apart. */
static const char *memory_advice(const Evidence *call) {
    const bool misses_l2 = call->l2_misses >= 0.25 * call->l1_misses;
    const double cycles_a_miss = call->cycles / (misses_l2 ? call->l2_misses : call->l1_misses);
    if (isnan(call->bytes_per_miss)) {
        return "Try keeping less data, and using it in the order in which it lies.";
    }
    if (call->bytes_per_miss >= 48) {
        return "It reads or writes a stream of whole cache lines, so try keeping fewer bytes.";
    }
    if (call->predicted >= 2 * call->throughput_limit && cycles_a_miss >= (misses_l2 ? 35 : 10)) {
        return "It is a pointer chase, in which each load needs the result of the one before, so "
               "try following several at once.";
    }
    return "Its accesses are scattered, and use little of each cache line, so try another order.";
}

static Bottleneck core_bound(const Evidence *call) {
    const Bottleneck limit = find_core_limit(call);
    if (limit.name) {
        return limit;
    }
    return (Bottleneck){
        "core", arena_printf("It is core-bound%s. Try doing less work first, and then independent "
                             "work side by side.",
                             isfinite(call->instructions / call->cycles)
                                 ? ", but the model cannot tell whether by latency or by throughput"
                                 : "")};
}

/* By experiment */

static const char *tried_at(gb_case of) {
    return of.rows ? arena_printf(" (tried at %s)", size_text(of.rows, of.columns)) : "";
}

static const char *memory_sentence(const Evidence *call, const Shares *shares) {
    return arena_printf("Waiting for memory takes %s%s of its time, which it saves with its data "
                        "in the cache%s. %s",
                        shares->leaves_l1 ? "at least " : "", percent_text(shares->memory),
                        tried_at(shares->cached), memory_advice(call));
}

static const char *branch_sentence(const Shares *shares) {
    return arena_printf("Mispredicted branches take at least %s of its time, which it saves once "
                        "the CPU has learnt the input%s. " BRANCH_ADVICE,
                        percent_text(shares->branches), tried_at(shares->learnt));
}

/* The largest share leads. Any other that is worth a change follows. */
static Bottleneck bound_by_shares(const Evidence *call, const Shares *shares) {
    const double notable = 0.15, core = 1 - shares->memory - shares->branches;
    const char *const memory =
        shares->memory >= notable ? arena_printf(" %s", memory_sentence(call, shares)) : "";
    const char *const branches =
        shares->branches >= notable ? arena_printf(" %s", branch_sentence(shares)) : "";
    if (shares->memory > fmax(core, shares->branches)) {
        return (Bottleneck){"memory", arena_printf("It is memory-bound.%s%s", memory, branches)};
    }
    if (shares->branches > core) {
        return (Bottleneck){"branches",
                            arena_printf("It is bound by branches.%s%s", branches, memory)};
    }
    Evidence rest = *call;
    rest.cycles *= core;
    rest.l1_misses = rest.l2_misses = rest.l3_misses = 0;
    /* A simulated predictor misses far more than a real one. */
    rest.mispredicts = call->counted ? call->mispredicts : shares->branches * call->cycles / 20;
    const Bottleneck limit = core_bound(&rest);
    return (Bottleneck){
        limit.name,
        arena_printf(
            "%s With its data in the cache and its branches learnt, %s of its time remains.%s%s",
            limit.sentence, percent_text(core), branches, memory)};
}

/* By rules */

/* Cycles that one miss can plausibly cost. */
static const double most_line_from_l3 = 24, most_line_from_memory = 72, most_l2_hit = 25,
                    most_memory_access = 700;

/* Whether the cache misses can account for the cycles that the pipeline's model does not. */
static bool misses_explain(const Evidence *call, double excess) {
    if (call->bytes_per_miss < 48) {
        return excess <= most_l2_hit * call->l1_misses + most_memory_access * call->l2_misses &&
               (isfinite(call->predicted) || call->instructions < call->cycles);
    }
    const double from_memory = fmax(0, call->l3_misses);
    return call->cycles <= most_line_from_l3 * (call->l2_misses - from_memory) +
                               most_line_from_memory * from_memory &&
           call->instructions < 2 * call->cycles;
}

/* A simulated mispredict counts only if there is a model to show that time was really lost. The
 * busier the core, the more it must have lost, since a neighbour on that core slows it too. */
static bool mispredicts_explain(const Evidence *call, double excess) {
    if (call->counted) {
        return 15 * call->mispredicts >= 0.3 * call->cycles;
    }
    return isfinite(call->predicted) && excess >= 0.45 * call->cycles &&
           call->instructions < 2 * call->cycles &&
           excess >= LEAST_MISPREDICT * (call->instructions < 1.5 * call->cycles ? 1 : 2) *
                         call->mispredicts &&
           excess <= MOST_MISPREDICT * call->mispredicts;
}

static Bottleneck bound_by_mispredicts(const Evidence *call) {
    return (Bottleneck){
        "branches",
        arena_printf(
            "It is bound by branches, with one %smispredict every %s cycles. " BRANCH_ADVICE,
            call->counted ? "" : "simulated ", number_text(call->cycles / call->mispredicts))};
}

static Bottleneck bound_by_rules(const Evidence *call) {
    const double excess = excess_of(call);
    const bool fills_bandwidth = call->bandwidth_share >= 0.7 && call->l2_misses > 0 &&
                                 !(call->cycles < 1.2 * call->predicted);
    const bool by_memory = excess >= 0.3 * call->cycles && misses_explain(call, excess),
               by_branches = mispredicts_explain(call, excess);
    if (!fills_bandwidth && (find_core_limit(call).name || (is_core_bound(call) && !by_memory))) {
        return core_bound(call);
    }
    if (fills_bandwidth || (by_memory && !by_branches)) {
        return (Bottleneck){
            "memory",
            arena_printf("It is memory-bound, with one miss of the L1 cache every %s cycles. %s",
                         number_text(call->cycles / call->l1_misses), memory_advice(call))};
    }
    if (by_branches && !by_memory) {
        return bound_by_mispredicts(call);
    }
    return (Bottleneck){
        "unknown", "Its bottleneck is unknown, since no single limit accounts for its counts."};
}

Shares capped_by_counts(Shares shares, const Evidence *call) {
    const double most = 30 * call->mispredicts / call->cycles;
    if (shares.branches > most) {
        shares.branches = most;
    }
    /* A call that is too long to learn has no experiment on branches, but may need none. */
    if (isnan(shares.branches) && !isnan(shares.memory)) {
        shares.branches = most < 0.1 || shares.memory > 0.5 ? 0 : NAN;
        shares.memory = isnan(shares.branches) ? NAN : shares.memory;
    }
    /* An experiment cannot take every cause away. Objects that prepare() built stay out of the
     * cache, a stride keeps its conflicts at a smaller size, and few targets of indirect calls are
     * learnt. */
    const double core = 1 - shares.memory - shares.branches;
    if (!(core > fmax(shares.memory, shares.branches) && call->instructions < 1.2 * call->cycles)) {
        return shares;
    }
    const bool mispredicts =
        shares.branches >= fmax(0.1, 0.5 * shares.memory); /* and not just in the simulation */
    const bool can_lose_it_all = MOST_MISPREDICT * call->mispredicts >= 0.5 * call->cycles;
    const Bottleneck ruled =
        mispredicts && can_lose_it_all ? bound_by_mispredicts(call) : bound_by_rules(call);
    const bool is_clear =
        same_text(ruled.name, "branches") || (same_text(ruled.name, "memory") && !can_lose_it_all);
    return is_clear ? (Shares){.memory = NAN, .branches = NAN, .overruled_by = ruled} : shares;
}

Bottleneck find_bottleneck(const Evidence *call, const Shares *shares) {
    if (shares->is_too_noisy) {
        return (Bottleneck){"unknown",
                            "Its bottleneck is unknown, since the machine was too busy: the rounds "
                            "of the experiments disagree. Try again when it is idle."};
    }
    if (!isnan(shares->branches)) {
        return bound_by_shares(call, shares);
    }
    const Bottleneck ruled =
        shares->overruled_by.name ? shares->overruled_by : bound_by_rules(call);
    return (Bottleneck){
        ruled.name,
        arena_printf("%s That is judged from the counts alone, since %s.", ruled.sentence,
                     shares->overruled_by.name ? "no experiment could take that cause away"
                                               : "no smaller input was at hand for an experiment")};
}
