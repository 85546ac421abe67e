/* A limit is named only where the figures leave no other. examples/bottlenecks holds the loops on
 * which the thresholds were set. */
#include "bench/harness/profile/core_limits.h"

#include "bench/harness/base/text/units.h"

static const double busy_pace = 2.75; /* instructions per cycle */

static const char *each_of(double cycles, const Evidence *call) {
    return number_text(cycles / call->iterations);
}

static bool has_chain(const Evidence *call) {
    return call->predicted >= 1.2 * call->throughput_limit ||
           call->chain > 1.05 * call->throughput_limit;
}

static bool has_many_mispredicts(const Evidence *call) {
    return 20 * call->mispredicts >= 0.2 * call->cycles;
}

bool is_core_bound(const Evidence *call) {
    return 6 * call->l1_misses + 20 * call->l2_misses + 20 * call->mispredicts <=
           0.25 * call->cycles;
}

/* Where nothing else can slow a long chain, the model need not have its length quite right. */
static bool chain_explains(const Evidence *call) {
    const double against_model = call->cycles / call->predicted;
    if (is_core_bound(call) && call->instructions < busy_pace * call->cycles &&
        call->predicted >= 1.5 * call->throughput_limit &&
        call->cycles >= 2 * call->throughput_limit) {
        return fabs(log2(against_model)) <= 1.4;
    }
    /* Some cores add floats in half the time that their model says. Time beyond the prediction
     * may be that of mispredicts. */
    return call->predicted >= 1.2 * call->throughput_limit && against_model >= 0.47 &&
           against_model <= (has_many_mispredicts(call) ? 1.15 : 1.3) &&
           call->cycles >= (against_model >= 0.72 ? 1.25 : 1.5) * call->throughput_limit;
}

/* Whether the chain needs nearly all the time, and the throughput limit does not clearly need more.
 * A core that beats that limit is wider than its model, so its true limit is not known. */
static bool ties_with_chain(const Evidence *call) {
    return call->chain >= 0.85 * call->cycles && call->chain <= 1.3 * call->cycles &&
           (has_chain(call) || call->cycles < 0.95 * call->throughput_limit);
}

/* A high pace alone proves nothing. Many instructions fit beside a short chain, and a wide core may
 * keep that pace and still lose a third of its time to mispredicts. */
static bool is_busy(const Evidence *call) {
    const double excess = excess_of(call);
    const double pace = call->instructions / call->cycles;
    const bool may_be_branches = excess >= 0.35 * call->cycles &&
                                 excess >= LEAST_MISPREDICT * call->mispredicts &&
                                 has_many_mispredicts(call);
    return isfinite(call->predicted) ? pace >= busy_pace && !has_chain(call) && !may_be_branches
                                     : pace >= 3.6 && call->is_spread;
}

/* A loop with a chain must match the limit closely. If it beats the limit, the model is wrong about
 * this core, and the chain may as well be the cause. */
static bool is_at_throughput_limit(const Evidence *call) {
    const double against_limit = call->cycles / call->throughput_limit;
    return has_chain(call) ? against_limit >= 0.95 && against_limit <= 1.15
                           : against_limit >= 0.7 && against_limit <= 1.4;
}

static Bottleneck divider_bound(const Evidence *call) {
    const char *const figure = arena_printf(
        "An iteration takes %s cycles, where it would take %s with a multiplication in "
        "place of the division.",
        each_of(call->cycles, call), each_of(call->without_divider, call));
    return call->divides_in_chain
               ? (Bottleneck){"latency",
                              arena_printf("It is latency-bound: each division waits for the "
                                           "result of the one before. %s",
                                           figure)}
               : (Bottleneck){
                     "throughput",
                     arena_printf("It is throughput-bound: the CPU's divider, the unit that "
                                  "does every division, can start no more of them. %s",
                                  figure)};
}

/* The loop takes far longer than the model allows if each address is new, and about as long as it
 * would if the data kept giving the same one. */
static bool memory_chain_explains(const Evidence *call) {
    return call->chain_if_repeated >= 1.5 * call->predicted &&
           call->cycles >= 1.8 * call->predicted &&
           call->cycles >= 0.55 * call->chain_if_repeated &&
           call->cycles <= 2 * call->chain_if_repeated && is_core_bound(call);
}

Bottleneck find_core_limit(const Evidence *call) {
    if (is_core_bound(call) && call->without_divider > 0 &&
        call->cycles >= 1.4 * call->without_divider) {
        return divider_bound(call);
    }
    if (memory_chain_explains(call)) {
        return (Bottleneck){
            "latency",
            arena_printf("It is latency-bound, through memory: the hot loop loads from an address "
                         "that it has just stored to, because its data repeats. "
                         "An iteration takes %s cycles, where it would take %s with different "
                         "addresses. Try spreading the updates over several tables.",
                         each_of(call->cycles, call), each_of(call->predicted, call))};
    }
    if (chain_explains(call)) {
        return (Bottleneck){
            "latency",
            arena_printf("It is latency-bound: each iteration of the hot loop waits for a result "
                         "of the one before. An iteration takes %s cycles, where the "
                         "same instructions would take %s if they were independent. Try working on "
                         "several independent values at once.",
                         each_of(call->cycles, call), each_of(call->throughput_limit, call))};
    }
    if (ties_with_chain(call)) {
        return (Bottleneck){0};
    }
    if (is_busy(call)) {
        return (Bottleneck){
            "throughput",
            "It is throughput-bound: the core already runs several instructions in each cycle. "
            "Try doing less work, or more of it in each instruction, as vectors do."};
    }
    if (is_at_throughput_limit(call)) {
        return (Bottleneck){
            "throughput",
            arena_printf("It is throughput-bound: an iteration of the hot loop takes %s cycles, "
                         "and the core's execution units need %s for its instructions. "
                         "Try fewer or cheaper instructions.",
                         each_of(call->cycles, call), each_of(call->throughput_limit, call))};
    }
    return (Bottleneck){0};
}
