#include "kernels/rectangle/parts/rounds.h"

#include "kernels/rectangle/parts/parity.h"

#include <math.h>

/* Two halves of 2^21 sums take about 650 MB. Any further rows are tried in every setting. */
enum { MOST_HALF_BITS = 21, ROUND_BITS = 4 };

/* For each sum of a half. */
enum { LISTING_WORK = 30, TREE_WORK = 200 };

static int32_t last_half_bits(const Rounds *rounds) {
    return min32(rounds->pairing.block.matrix.rows / 2, MOST_HALF_BITS);
}

bool rounds_open(Rounds *rounds, const Instance *instance, uint64_t rows, Solution others,
                 Dealer *dealer, bool is_last_block) {
    Pairing *const pairing = &rounds->pairing;
    const SignMatrix *const matrix = &pairing->block.matrix;
    if (!block_open(&pairing->block, instance, rows) || !steps_open(&pairing->steps, matrix)) {
        return false;
    }
    pairing->floor = parity_floor(matrix);
    pairing->total = sum_of(pairing->steps.plain_sums, matrix->columns);
    rounds->others = others;
    rounds->whole_game = is_last_block ? dealer : NULL;
    rounds->threads = dealer->search->threads;
    rounds->round = (Round){.half_bits = last_half_bits(rounds) % ROUND_BITS,
                            .spare_rows = matrix->rows,
                            .tree_work = TREE_WORK};

    const uint64_t alternating = STRIPES % bit(matrix->rows - 1);
    int64_t sums[RECTANGLE_MAX_SIDE] = {0};
    signed_sums(matrix, 0, matrix->rows, alternating, sums);
    /* Early rounds have one thread, so that all MPI ranks find one mask, and build the same trees.
     */
    search_init(&rounds->search, 1);
    search_offer(&rounds->search, (pairing->total - norm_of(sums, matrix->columns)) / 2,
                 alternating);
    return true;
}

/* The trees are paid for here, so that a race can leave them unbuilt until it can afford them. */
static bool list_halves(Rounds *rounds, Turn *turn) {
    const int32_t bits = min32(rounds->round.half_bits + ROUND_BITS, last_half_bits(rounds));
    Halves *const halves = &rounds->halves;
    if (!halves_open(halves, &rounds->pairing.steps, (int64_t)bit(bits))) {
        return false;
    }
    const int64_t sums = halves->left.count + halves->right.count;
    rounds->previous = rounds->round;
    rounds->round = (Round){.half_bits = bits,
                            .spare_rows = halves->spare_rows,
                            .is_last = halves->spare_rows == 0 || bits == last_half_bits(rounds),
                            .tree_work = (double)(sums * TREE_WORK)};
    turn->work_left -= sums * LISTING_WORK;
    rounds->stage = BUILDING;
    return true;
}

static bool build_trees(Rounds *rounds) {
    Pairing *const pairing = &rounds->pairing;
    const Halves *const halves = &rounds->halves;
    const Solution known = rounds->search.solution;
    pairing->base_mask = known.moves & (bit(halves->spare_rows) - 1) << halves->first_spare_row;
    pairing->first_spare_row = halves->first_spare_row;
    pairing->projection = choose_projection(&pairing->block.matrix, known.moves);
    rounds->dealer = (Dealer){.search = &rounds->search};
    pairing->dealer = &rounds->dealer;
    if (rounds->round.is_last) {
        pairing->spare_rows = halves->spare_rows;
        rounds->search.threads = rounds->threads;
    }
    if (rounds->round.is_last && rounds->whole_game) {
        pairing->dealer = rounds->whole_game;
        pairing->total += 2 * rounds->others.score;
        pairing->painted = rounds->others.moves;
        pairing->offers_source_rows = true;
    }
    rounds->stage = PAIRING;
    return kd_tree_open(&pairing->left, &halves->left, &pairing->steps, &pairing->projection) &&
           kd_tree_open(&pairing->right, &halves->right, &pairing->steps, &pairing->projection);
}

static void end_round(Rounds *rounds) {
    halves_close(&rounds->halves);
    kd_tree_close(&rounds->pairing.left);
    kd_tree_close(&rounds->pairing.right);
    rounds->halves = (Halves){0};
    rounds->pairing.left = rounds->pairing.right = (KdTree){0};
    rounds->stage = LISTING;
}

/* True once the round is over. */
static bool search_round(Rounds *rounds, Turn *turn) {
    const int64_t allowed = turn->work_left;
    const bool is_over = search_pairs(&rounds->pairing, turn);
    rounds->round.pair_work += (double)(allowed - turn->work_left);
    rounds->round.done = turn->done;
    return is_over;
}

TurnEnd rounds_take_turn(Rounds *rounds, Turn *turn) {
    const Pairing *const pairing = &rounds->pairing;
    while (turn->work_left > 0) {
        if (rounds->whole_game) {
            const Solution best = rounds_best(rounds);
            search_offer(rounds->whole_game->search, best.score, best.moves);
        }
        if (rounds->stage == LISTING) {
            if (pairing->total - 2 * rounds->search.solution.score <= pairing->floor) {
                return FINISHED;
            }
            if (!list_halves(rounds, turn)) {
                return NO_MEMORY;
            }
        } else if (rounds->stage == BUILDING) {
            turn->next_step = (int64_t)rounds->round.tree_work;
            if (turn->work_left < turn->next_step) {
                return PAUSED;
            }
            turn->work_left -= turn->next_step;
            turn->next_step = 0;
            if (!build_trees(rounds)) {
                return NO_MEMORY;
            }
        } else if (search_round(rounds, turn)) {
            if (rounds->round.is_last) {
                return FINISHED;
            }
            end_round(rounds);
        }
    }
    return PAUSED;
}

double rounds_work_ahead(const Rounds *rounds) {
    const Round *const round = &rounds->round, *const previous = &rounds->previous;
    const double pair_work = round->done > 0
                                 ? round->pair_work / round->done
                                 : previous->pair_work * round->tree_work / previous->tree_work;
    const double this_round =
        pair_work * (1 - round->done) + (rounds->stage == BUILDING ? round->tree_work : 0);
    if (round->is_last) {
        return this_round;
    }
    const double work = round->tree_work + pair_work;
    const double growth = work / (previous->tree_work + previous->pair_work);
    const int32_t added_rows = max32(previous->spare_rows - round->spare_rows, 1);
    return this_round + work * pow(growth, (double)round->spare_rows / added_rows);
}

void rounds_close(Rounds *rounds) {
    end_round(rounds);
    free(rounds->pairing.steps.table);
    free(rounds->pairing.block.matrix.entries);
    memset(rounds, 0, sizeof *rounds);
}
