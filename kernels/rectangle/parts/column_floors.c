#include "kernels/rectangle/parts/column_floors.h"

#include "kernels/core/random.h"
#include "kernels/rectangle/parts/parity.h"

typedef struct {
    int64_t step, blur;
    bool is_odd; /* the sum of the m_i */
} Lattice;

static Lattice fit_lattice(const Column *residue, int32_t rows, int64_t step) {
    Lattice lattice = {.step = step};
    const double scale = 1 / (double)step;
    for (int32_t row = 0; row < rows; row++) {
        const int64_t size = abs64(residue->at[row]), steps = (int64_t)((double)size * scale + 0.5);
        lattice.blur += abs64(size - steps * step);
        lattice.is_odd ^= steps & 1;
    }
    return lattice;
}

/* The step is the residues' common divisor, or else the largest of them. */
static Lattice choose_lattice(const Column *residue, int32_t rows) {
    int64_t divisor = 0, largest = 1;
    for (int32_t row = 0; row < rows; row++) {
        const int64_t size = abs64(residue->at[row]);
        largest = max64(largest, size);
        if (divisor != 1 && size != divisor) {
            divisor = greatest_common_divisor(divisor, size);
        }
    }
    const Lattice coarse = fit_lattice(residue, rows, largest);
    return coarse.step - coarse.blur >= divisor ? coarse
                                                : fit_lattice(residue, rows, max64(divisor, 1));
}

static FloorTerms *terms_at(Floors *floors, int32_t free_rows, int32_t vector) {
    return &floors->terms[free_rows * floors->vectors + vector];
}

/* Fills one lane, for every number of free rows. A closed column stays so, with the same ratios. */
static void add_lane(Floors *floors, int32_t vector, int32_t lane, const Column *column,
                     const Column *multiples, double weight) {
    PerPart ratios = {0};
    Lattice lattice = {0};
    int64_t reach = 1;
    for (int32_t free_rows = floors->shared->side; free_rows >= 0; free_rows--) {
        if (reach > 0) {
            Column residue;
            ratios = split_column(column, multiples, free_rows, &residue);
            lattice = choose_lattice(&residue, free_rows);
            reach = norm_of(residue.at, free_rows);
        }
        FloorTerms *const terms = terms_at(floors, free_rows, vector);
        for (int32_t part = 0; part < PARTS; part++) {
            terms->ratios[part][lane] = (double)ratios.at[part];
        }
        terms->entries[lane] = free_rows > 0 ? (double)column->at[free_rows - 1] : 0;
        terms->reach[lane] = (double)reach;
        terms->phase[lane] = lattice.is_odd ? (double)lattice.step : 0;
        terms->period[lane] = 2 * (double)lattice.step;
        terms->inverse_period[lane] = 1 / terms->period[lane];
        terms->blur[lane] = (double)lattice.blur;
        terms->weight[lane] = reach > 0 ? weight : 0;
        if (weight > 0 && (reach > 0 || free_rows == floors->shared->side)) {
            floors->open_groups[free_rows] |= bit(vector / 3);
        }
    }
}

static double draw_weight(uint64_t *random) {
    return 1 + (double)(random_word(random) >> 12) * 0x1p-52;
}

Floors *floors_open(const SharedPart *shared) {
    const int32_t side = shared->side, pairs = (side + 1) / 2;
    const int32_t vectors = 3 * ((pairs + LANES_64 - 1) / LANES_64) + 2;
    const size_t bytes = sizeof(Floors) + (size_t)((side + 1) * vectors) * sizeof(FloorTerms);
    Floors *const floors = allocate(1, bytes);
    if (!floors) {
        return NULL;
    }
    memset(floors, 0, bytes);
    floors->vectors = vectors;
    floors->shared = shared;
    uint64_t random = 0;
    for (int32_t pair = 0; pair < pairs; pair++) {
        const int32_t vector = pair / LANES_64 * 3, lane = pair % LANES_64;
        const Column *const columns = &shared->columns[2 * pair];
        Column difference = {0};
        for (int32_t row = 0; row < side; row++) {
            difference.at[row] = columns[0].at[row] - columns[1].at[row];
        }
        add_lane(floors, vector, lane, &columns[0], shared->multiples, draw_weight(&random));
        add_lane(floors, vector + 1, lane, &columns[1], shared->multiples, draw_weight(&random));
        add_lane(floors, vector + 2, lane, &difference, shared->multiples, 0);
    }
    add_lane(floors, vectors - 2, 0, &shared->sum, shared->multiples, 0);
    for (int32_t part = 0; part < PARTS; part++) {
        add_lane(floors, vectors - 1, part, &shared->multiples[part], (Column[PARTS]){0}, 0);
    }
    return floors;
}

ALWAYS_INLINE VecF64 size_of(VecF64 lanes) {
    return (VecF64)((VecI64)lanes & INT64_MAX);
}

/* Adding and taking away 1.5 * 2^52 rounds to a whole number. If the product's error makes that the
 * second nearest point, the way back to the nearest is the smaller of the two distances. */
ALWAYS_INLINE VecF64 floor_of(const FloorTerms *terms, VecF64 centre) {
    const VecF64 shifted = centre + terms->phase;
    const VecF64 periods =
        (VecF64)vec_in_register((Vec)(shifted * terms->inverse_period + 0x1.8p52)) - 0x1.8p52;
    const VecF64 away = size_of(shifted - periods * terms->period);
    const VecF64 nearest = vec_min_double(away, size_of(terms->period - away));
    return vec_max_double(vec_max_double(nearest - terms->blur, size_of(centre) - terms->reach),
                          (VecF64){0});
}

ALWAYS_INLINE double total_of_lanes(VecF64 lanes) {
    double total = 0;
    for (int32_t lane = 0; lane < LANES_64; lane++) {
        total += lanes[lane];
    }
    return total;
}

ALWAYS_INLINE VecF64 centre_of(const FloorTerms *terms, VecF64 sums, const double wanted[PARTS]) {
    return sums + terms->ratios[0] * wanted[0] + terms->ratios[1] * wanted[1];
}

void floors_descend(const Floors *floors, const FloorNode *node, int32_t free_rows, double sign,
                    FloorNode *child) {
    const int32_t last = floors->vectors - 1;
    const FloorTerms *const above = floors->terms + free_rows * floors->vectors;
    const FloorTerms *const terms = above - floors->vectors;
    for (int32_t vector = last - 1; vector <= last; vector++) {
        child->sums[vector] = node->sums[vector] + above[vector].entries * sign;
    }
    const double wanted[PARTS] = {-child->sums[last][0], -child->sums[last][1]};
    VecF64 pairs = node->settled, closed = node->settled, fingerprint = {0};
    child->settled = node->settled;
    for (uint64_t groups = floors->open_groups[free_rows]; groups; groups &= groups - 1) {
        const int32_t first = 3 * lowest_bit(groups);
        VecF64 floor[3];
        for (int32_t index = 0; index < 3; index++) {
            const FloorTerms *const own = &terms[first + index];
            const VecF64 sums = node->sums[first + index] + above[first + index].entries * sign;
            const VecF64 centre = centre_of(own, sums, wanted);
            child->sums[first + index] = sums;
            floor[index] = floor_of(own, centre);
            if (index < 2) {
                closed += (VecF64)((VecI64)floor[index] & (own->reach == 0));
                fingerprint += centre * own->weight;
            }
        }
        pairs += vec_max_double(floor[0] + floor[1], floor[2]);
        if (!has_bit(floors->open_groups[free_rows - 1], lowest_bit(groups))) {
            child->settled += floor[0] + floor[1];
        }
    }
    const double of_pairs = total_of_lanes(pairs);
    const double of_sum =
        floor_of(&terms[last - 1], centre_of(&terms[last - 1], child->sums[last - 1], wanted))[0];
    const VecF64 missed = floor_of(&terms[last], child->sums[last]);
    child->floor = missed[0] + missed[1] >= 1 ? IMPOSSIBLE : of_sum > of_pairs ? of_sum : of_pairs;
    child->closed_norm = total_of_lanes(closed);
    child->fingerprint =
        total_of_lanes(fingerprint) + wanted[0] * 0.7548776662 + wanted[1] * 0.5698402909;
}

/* One vector's signed sums under the first mask, less those under the second, and halved. */
ALWAYS_INLINE VecF64 half_difference(const Floors *floors, int32_t vector, uint64_t first,
                                     uint64_t second) {
    VecF64 difference = {0};
    for (uint64_t rows = first ^ second; rows; rows &= rows - 1) {
        const int32_t row = lowest_bit(rows);
        const VecF64 entries = floors->terms[(row + 1) * floors->vectors + vector].entries;
        difference += (VecF64)((VecU64)entries ^ first >> row << 63);
    }
    return difference;
}

bool floors_have_same_future(const Floors *floors, int32_t free_rows, uint64_t first,
                             uint64_t second, PerPart totals_apart) {
    const VecF64 multiples = half_difference(floors, floors->vectors - 1, first, second);
    VecI64 differs = {0};
    for (uint64_t groups = floors->open_groups[free_rows]; groups; groups &= groups - 1) {
        for (int32_t index = 0; index < 2; index++) {
            const int32_t vector = 3 * lowest_bit(groups) + index;
            differs |= (half_difference(floors, vector, first, second) != 0) &
                       (floors->terms[free_rows * floors->vectors + vector].reach != 0);
        }
    }
    return !vec_any(differs) && 2 * multiples[0] == (double)totals_apart.at[0] &&
           2 * multiples[1] == (double)totals_apart.at[1];
}
