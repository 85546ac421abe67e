/* Fits the terms of column_floors.h, for every column and every number of free rows. */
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
        FloorTerms *const terms = &floors->terms[free_rows * floors->vectors + vector];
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
        const int32_t vector = vector_of(2 * pair), lane = lane_of(2 * pair);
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
