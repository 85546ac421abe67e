/* Meet in the middle: list the distinct signed sums of each half of the rows, and look for the pair
 * that cancels best. That pays where the rows resemble each other, because then the sums are few,
 * or spread in only a few directions, which a k-d tree can search. Blocks of rows that share no
 * column are solved apart.
 *
 * Invariant: a pair is passed over only if its norm is proven too large, as parts/kd_tree.h and
 * parts/pairs.h show. About 2^(N/2) * N on a grid of low rank, and O(2^N * N) on a random one. */
#include "kernels/rectangle/parts/rounds.h"

#include <math.h>

typedef struct {
    const Instance *instance;
    Dealer *dealer;
    uint64_t blocks[RECTANGLE_MAX_SIDE];
    int32_t block_count, block;
    Solution solved; /* the blocks before this one */
    Rounds rounds;
    int64_t work;
} Meet;

/* Every MPI rank solves the smaller blocks for itself, and they share the largest, which is last.
 */
static bool open_block(Meet *meet) {
    const bool is_last = meet->block == meet->block_count - 1;
    return rounds_open(&meet->rounds, meet->instance, meet->blocks[meet->block], meet->solved,
                       meet->dealer, is_last);
}

static TurnEnd take_turn(void *state, Turn *turn) {
    Meet *const meet = state;
    const int64_t allowed = turn->work_left;
    while (meet->block < meet->block_count) {
        const TurnEnd end = rounds_take_turn(&meet->rounds, turn);
        if (end != FINISHED) {
            meet->work += allowed - turn->work_left;
            turn->done =
                (double)meet->work / ((double)meet->work + rounds_work_ahead(&meet->rounds));
            return end;
        }
        meet->solved = rounds_best(&meet->rounds);
        rounds_close(&meet->rounds);
        if (++meet->block < meet->block_count && !open_block(meet)) {
            return NO_MEMORY;
        }
    }
    search_offer(meet->dealer->search, meet->solved.score, meet->solved.moves);
    return FINISHED;
}

static bool open_meet(void *state, const Grid *grid, Dealer *dealer) {
    Meet *const meet = state;
    meet->instance = grid->instance;
    meet->dealer = dealer;
    meet->block_count = find_blocks(grid->instance, meet->blocks);
    return meet->block_count == 0 || open_block(meet);
}

static void close_meet(void *state) {
    rounds_close(&((Meet *)state)->rounds);
}

const Method meet_method = {.state_bytes = sizeof(Meet),
                            .open = open_meet,
                            .take_turn = take_turn,
                            .close = close_meet,
                            .opening_work = 80,
                            .has_one_state = true};

static Outcome solve(const Instance *instance, Search *search) {
    return run_alone(&meet_method, instance, search);
}

static double operations(int64_t rows, int64_t columns) {
    return exp2((double)rows) * (double)columns;
}

const Variant VARIANT = {
    .idea = "list the distinct sums of each half of the rows, and find the pair that cancels best",
    .kind = BETTER_ALGORITHM,
    .solve = solve,
    .operations = operations,
    .threaded = true,
    .builds_on = "screen",
};
