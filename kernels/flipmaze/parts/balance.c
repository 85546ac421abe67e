#include "kernels/flipmaze/parts/balance.h"

#include "kernels/flipmaze/parts/estimate.h"
#include "kernels/flipmaze/parts/order.h"

#include <math.h>

enum { FEWEST_ROWS = 32, MOST_ROUNDS = 400, ROUNDS_BEFORE_DROPPING = 12 };

/* The planning may cost this share of the search. On the families of scripts/corpus, the nodes in
 * all changed by under 10% between 0.04 and 0.1. */
static const double planning_share = 0.06;

/* One order of the rows. */
typedef struct {
    SignMatrix matrix;
    int32_t labels[MAX_SIGN_ROWS];
    Tree tree;
    Sampling sampling;
    int64_t needed;
    double steps[MAX_SIGN_ROWS]; /* each shift's latest move */
    Balance best;                /* its cost is in nodes */
} Candidate;

/* Fills `nodes` for each rotation, and returns their sum. */
static double estimate_all(Candidate *candidate, double *nodes) {
    Tree *const tree = &candidate->tree;
    double total = 0;
    for (tree->rotation = 0; tree->rotation < tree->quotas.blocks; tree->rotation++) {
        const bool has_tree =
            prefix_quotas(&tree->quotas, tree->rotation, candidate->needed, tree->least);
        nodes[tree->rotation] = has_tree ? estimate_nodes(tree, &candidate->sampling) : 1;
        total += nodes[tree->rotation];
    }
    return total;
}

/* Makes each rotation stricter if its tree is larger than most, and otherwise looser. The scale of
 * a useful move is unknown, so a move grows while its direction holds, and shrinks when it turns.
 */
static void adjust(Candidate *candidate) {
    Quotas *const quotas = &candidate->tree.quotas;
    double nodes[MAX_SIGN_ROWS] = {0}, total = estimate_all(candidate, nodes), mean_size = 0;
    if (total < candidate->best.cost && isfinite(candidate->best.cost)) {
        total = fmax(total, estimate_all(candidate, nodes)); /* the first may have been luck */
    }
    if (total < candidate->best.cost) {
        candidate->best = (Balance){quotas->shifts, total};
    }
    const double negligible = total / quotas->blocks / 10;
    for (int32_t block = 0; block < quotas->blocks; block++) {
        mean_size += log(nodes[block] + negligible) / quotas->blocks;
    }
    const double slack = (double)max64(quotas->total_best - candidate->needed, 1);
    for (int32_t block = 0; block < quotas->blocks; block++) {
        const double excess = log(nodes[block] + negligible) - mean_size;
        double *const step = &candidate->steps[block];
        const double length = *step == 0 ? slack / quotas->blocks / 8
                                         : fabs(*step) * (*step * excess < 0 ? 1.25 : 0.6);
        *step = copysign(fmin(fmax(length, 1), slack / 4), -excess);
        quotas->shifts.before_block[block] += (int64_t)(*step * fmin(2, fabs(excess)));
    }
}

/* The first wins a close contest, as it is the better one on most matrices. */
static const Candidate *compete(Candidate candidates[2]) {
    const Candidate *leader = candidates;
    for (int32_t round = 0;
         round < MOST_ROUNDS && candidates[0].sampling.spent + candidates[1].sampling.spent <
                                    planning_share * leader->best.cost;
         round++) {
        for (Candidate *candidate = candidates; candidate < candidates + 2; candidate++) {
            if (round < ROUNDS_BEFORE_DROPPING || candidate->best.cost < 3 * leader->best.cost) {
                adjust(candidate);
            }
        }
        leader = &candidates[1.2 * candidates[1].best.cost < candidates[0].best.cost];
    }
    return leader;
}

/* False when memory runs out. */
static bool open_candidate(Candidate *candidate, const Reduced *reduced, const int32_t *order,
                           Solution good) {
    const SignMatrix *const given = &reduced->matrix;
    *candidate = (Candidate){.needed = good.score + 1, .best.cost = INFINITY};
    if (!sign_matrix_allocate(&candidate->matrix, given->rows, given->columns)) {
        return false;
    }
    for (int32_t place = 0; place < given->rows; place++) {
        const int32_t row = order ? order[place] : place;
        memcpy(sign_row(&candidate->matrix, place), sign_row(given, row),
               (size_t)given->columns * sizeof(int64_t));
        candidate->labels[place] = reduced->source_row[row];
        candidate->sampling.guide |= (uint64_t)has_bit(good.moves, reduced->source_row[row])
                                     << place;
    }
    return tree_open(&candidate->tree, &candidate->matrix);
}

bool balance_search(Reduced *reduced, Solution good, Balance *balance) {
    SignMatrix *const matrix = &reduced->matrix;
    *balance = (Balance){0};
    if (matrix->rows < FEWEST_ROWS) {
        return true; /* the search is over sooner than this would be */
    }
    int32_t order[MAX_SIGN_ROWS];
    order_rows(matrix, order);
    Candidate candidates[2] = {0};
    const bool opened = open_candidate(&candidates[0], reduced, order, good) &&
                        open_candidate(&candidates[1], reduced, NULL, good);
    if (opened) {
        const Candidate *const winner = compete(candidates);
        *balance = (Balance){winner->best.shifts, winner->best.cost * node_cost(&winner->tree)};
        memcpy(matrix->entries, winner->matrix.entries,
               (size_t)(matrix->rows * matrix->columns) * sizeof(int64_t));
        memcpy(reduced->source_row, winner->labels, sizeof winner->labels);
    }
    for (Candidate *candidate = candidates; candidate < candidates + 2; candidate++) {
        tree_close(&candidate->tree);
        free(candidate->matrix.entries);
    }
    return opened;
}
