#include "kernels/rectangle/parts/pairs.h"

enum { LEAF_VECTORS = LEAF_POINTS / LANES_64, CHUNK_LEAVES = 16 };

/* A leaf of the left tree, moved by the sums of the rows outside the halves. */
typedef struct {
    const Pairing *pairing;
    Search *search;
    uint64_t mask; /* of those rows, which have these sums, keys and bytes */
    int64_t sums[RECTANGLE_MAX_SIDE], keys[MOST_KEYS];
    uint64_t offsets[MOST_GROUPS];

    const Point *points;
    Box box;
    _Alignas(VECTOR_BYTES) uint64_t words[MOST_GROUPS][LEAF_POINTS];
    int64_t operations, work;
} Probe;

/* The largest norm that would improve the best score, or -1 if there can be none. */
static int64_t needed_norm(const Probe *probe) {
    const int64_t needed = probe->pairing->total - 2 * (search_best(probe->search) + 1);
    return needed < probe->pairing->floor ? -1 : needed;
}

static void score_pair(Probe *probe, const Point *left, const Point *right) {
    const Pairing *const pairing = probe->pairing;
    probe->work += 5;
    const int64_t needed = needed_norm(probe);
    for (int32_t key = 0; key < pairing->projection.key_count; key++) {
        if (abs64(probe->keys[key] + left->keys[key] + right->keys[key]) > needed) {
            return;
        }
    }
    probe->work += 2 * pairing->block.matrix.columns;
    int64_t sums[RECTANGLE_MAX_SIDE];
    memcpy(sums, probe->sums, sizeof sums);
    add_steps(&pairing->steps, left->mask | right->mask, sums);
    const int64_t norm = norm_of(sums, pairing->block.matrix.columns);
    if (norm <= needed) {
        const uint64_t mask = probe->mask | left->mask | right->mask;
        search_offer(probe->search, (pairing->total - norm) / 2,
                     pairing->offers_source_rows
                         ? pairing->painted | reordered(mask, pairing->block.source_row)
                         : mask);
    }
}

static void screen_leaf(Probe *probe, int64_t leaf) {
    const Pairing *const pairing = probe->pairing;
    const int32_t groups = pairing->projection.groups, shift = pairing->projection.shift;
    const VecU8 *const theirs = (const VecU8 *)pairing->right.words + leaf * groups * LEAF_VECTORS;
    const int64_t rounding = shift == 0 ? 0 : 3 * pairing->block.matrix.columns / 2 + 1;
    const int64_t limit = (needed_norm(probe) >> shift) + rounding;
    /* The probe's bytes have 128 added, so a byte's size is its distance from 128. */
    const Vec middle = (Vec)((VecU8){0} + 128);
    for (int32_t point = 0; point < LEAF_POINTS; point++) {
        VecI64 excess[LEAF_VECTORS], any = {0}; /* negative where a pair passes */
        for (int32_t vector = 0; vector < LEAF_VECTORS; vector++) {
            excess[vector] = (VecI64){0} - limit - 1;
        }
        for (int32_t group = 0; group < groups; group++) {
            const VecU8 ours = (VecU8)((VecU64){0} + probe->words[group][point]);
            for (int32_t vector = 0; vector < LEAF_VECTORS; vector++) {
                excess[vector] +=
                    vec_byte_distance((Vec)(ours + theirs[group * LEAF_VECTORS + vector]), middle);
            }
        }
        for (int32_t vector = 0; vector < LEAF_VECTORS; vector++) {
            any |= excess[vector];
        }
        if (!vec_any(any & INT64_MIN)) {
            continue;
        }
        uint64_t passed = 0;
        for (int32_t vector = 0; vector < LEAF_VECTORS; vector++) {
            passed |= lanes_not_zero((VecU64)(excess[vector] & INT64_MIN)) << vector * LANES_64;
        }
        for (; passed; passed &= passed - 1) {
            score_pair(probe, &probe->points[point],
                       &pairing->right.points[leaf * LEAF_POINTS + lowest_bit(passed)]);
        }
    }
    probe->operations += 3 * LEAF_POINTS * LEAF_VECTORS * groups;
}

/* A norm that no pair of the probe's points and the node's gets below. It may be negative. */
static int64_t gap_to(const Probe *probe, int64_t node) {
    const Box *const box = &probe->pairing->right.boxes[node];
    int64_t gap = INT64_MIN;
    for (int32_t key = 0; key < probe->pairing->projection.key_count; key++) {
        gap = max64(gap, max64(probe->box.low[key] + box->low[key],
                               -(probe->box.high[key] + box->high[key])));
    }
    return gap;
}

/* The nearer child comes first, so that good scores come early. */
static void visit(Probe *probe, int64_t node, int64_t first_leaf, int64_t leaves) {
    if (leaves == 1) {
        screen_leaf(probe, first_leaf);
        return;
    }
    probe->work += 20;
    const int64_t gaps[] = {gap_to(probe, 2 * node), gap_to(probe, 2 * node + 1)};
    for (int32_t turn = 0, child = gaps[1] < gaps[0]; turn < 2; turn++, child ^= 1) {
        if (max64(gaps[child], 0) <= needed_norm(probe)) {
            visit(probe, 2 * node + child, first_leaf + child * (leaves / 2), (leaves + child) / 2);
        }
    }
}

static void set_spare_rows(Probe *probe, uint64_t setting) {
    const Pairing *const pairing = probe->pairing;
    probe->mask = pairing->base_mask ^ setting << pairing->first_spare_row;
    memcpy(probe->sums, pairing->steps.plain_sums, sizeof probe->sums);
    add_steps(&pairing->steps, probe->mask, probe->sums);
    find_keys(&pairing->projection, probe->sums, pairing->block.matrix.columns, probe->keys);
    for (int32_t group = 0; group < pairing->projection.groups; group++) {
        probe->offsets[group] =
            group_word(&pairing->projection, probe->sums, group) ^ 0x8080808080808080;
    }
}

static void load_leaf(Probe *probe, int64_t leaf) {
    const KdTree *const left = &probe->pairing->left;
    const int32_t groups = probe->pairing->projection.groups;
    probe->points = left->points + leaf * LEAF_POINTS;
    probe->box = box_around(probe->points);
    for (int32_t key = 0; key < MOST_KEYS; key++) {
        probe->box.low[key] += probe->keys[key];
        probe->box.high[key] += probe->keys[key];
    }
    const VecU8 *const bytes = (const VecU8 *)left->words + leaf * groups * LEAF_VECTORS;
    for (int32_t index = 0; index < groups * LEAF_VECTORS; index++) {
        ((VecU8 *)probe->words)[index] =
            bytes[index] + (VecU8)((VecU64){0} + probe->offsets[index / LEAF_VECTORS]);
    }
}

static int64_t work_of(const Probe *probe) {
    return probe->work + probe->operations / 7;
}

/* A task is one leaf of the left tree, under one setting of the spare rows. Chunks of leaves come
 * in a scattered order, so that the first few show how long all will take. True once no task is
 * left. */
static bool take_tasks(Probe *probe, int64_t allowed, int64_t chunks) {
    const int64_t stride = 104729; /* a prime above any number of chunks, so each comes once */
    const Pairing *const pairing = probe->pairing;
    const int64_t tasks_a_setting = chunks * CHUNK_LEAVES;
    for (int64_t task, setting = -1; work_of(probe) < allowed;) {
        if (needed_norm(probe) < 0 ||
            !deal_task(pairing->dealer, tasks_a_setting << pairing->spare_rows, &task)) {
            return true;
        }
        if (setting != task / tasks_a_setting) {
            setting = task / tasks_a_setting;
            set_spare_rows(probe, (uint64_t)setting);
        }
        const int64_t chunk = task / CHUNK_LEAVES % chunks * stride % chunks;
        const int64_t leaf = chunk * CHUNK_LEAVES + task % CHUNK_LEAVES;
        if (leaf < pairing->left.leaf_count) {
            probe->work += 150;
            load_leaf(probe, leaf);
            visit(probe, 1, 0, pairing->right.leaf_count);
        }
    }
    return false;
}

bool search_pairs(const Pairing *pairing, Turn *turn) {
    Search *const search = pairing->dealer->search;
    const int64_t chunks = (pairing->left.leaf_count + CHUNK_LEAVES - 1) / CHUNK_LEAVES;
    int64_t work = 0;
    bool is_over = false;
#pragma omp parallel num_threads(search->threads) reduction(max : work) reduction(|| : is_over)
    {
        Probe probe = {.pairing = pairing, .search = search};
        is_over = take_tasks(&probe, turn->work_left, chunks);
        work = work_of(&probe);
        search_count_vector_operations(search, probe.operations);
    }
    turn->work_left -= work;
    turn->done = is_over ? 1
                         : (double)pairing->dealer->next_task /
                               (double)(chunks * CHUNK_LEAVES << pairing->spare_rows);
    return is_over;
}
