#include "kernels/rectangle/parts/shared_part.h"

#include <math.h>

/* A column's sum is known once its residue has no free row. So the row to decide next is the one
 * that holds the largest shares of what is left of the residues. */
static void order_rows(const Column *residues, int32_t side, uint8_t *order) {
    double left[RECTANGLE_MAX_SIDE];
    for (int32_t index = 0; index < side; index++) {
        order[index] = (uint8_t)index;
        left[index] = (double)norm_of(residues[index].at, side);
    }
    for (int32_t free_rows = side; free_rows > 1; free_rows--) {
        double shares[RECTANGLE_MAX_SIDE] = {0};
        for (int32_t column = 0; column < side; column++) {
            const double scale = 1 / (left[column] + 1);
            for (int32_t row = 0; row < side; row++) {
                const double share = (double)residues[column].at[row] * scale;
                shares[row] += share * share;
            }
        }
        int32_t best = 0;
        for (int32_t place = 1; place < free_rows; place++) {
            best = shares[order[place]] >= shares[order[best]] ? place : best;
        }
        const uint8_t row = order[best];
        memmove(order + best, order + best + 1, (size_t)(free_rows - 1 - best));
        order[free_rows - 1] = row;
        for (int32_t column = 0; column < side; column++) {
            left[column] -= (double)abs64(residues[column].at[row]);
        }
    }
}

/* Returns the column among `candidates` whose residue, times *sign, is nearest to this one. One
 * that is equal has nothing to add, and counts as far. */
static int32_t find_partner(const Column *residues, int32_t side, int32_t column,
                            uint64_t candidates, int64_t *sign) {
    int32_t partner = lowest_bit(candidates);
    int64_t least = INT64_MAX;
    for (; candidates; candidates &= candidates - 1) {
        const int32_t other = lowest_bit(candidates);
        for (int64_t factor = 1; factor >= -1; factor -= 2) {
            int64_t distance = 0;
            for (int32_t row = 0; row < side; row++) {
                distance += abs64(residues[column].at[row] - factor * residues[other].at[row]);
            }
            if (distance > 0 && distance < least) {
                least = distance;
                partner = other;
                *sign = factor;
            }
        }
    }
    return partner;
}

static void add_column(const Instance *instance, const SharedPart *shared, int32_t column,
                       int64_t sign, Column *sum) {
    for (int32_t row = 0; row < shared->side; row++) {
        sum->at[row] += sign * instance->values[shared->source_row[row] * shared->side + column];
    }
}

static void split_columns(SharedPart *shared) {
    for (int32_t column = 0; column < shared->side; column++) {
        Column *const residue = &shared->residues[column];
        shared->ratios[column] =
            split_column(&shared->columns[column], shared->multiples, shared->side, residue);
        shared->residue_norms[column] = norm_of(residue->at, shared->side);
    }
}

void find_shared_part(const Instance *instance, bool is_plain, SharedPart *shared) {
    const int32_t side = instance->rows;
    *shared = (SharedPart){.side = side};
    for (int32_t cell = 0; cell < side * side; cell++) {
        shared->columns[cell % side].at[cell / side] = instance->values[cell];
    }
    Column multiples[PARTS] = {0};
    for (int32_t row = 0; row < side; row++) {
        multiples[0].at[row] = 1;
    }
    if (!is_plain) {
        choose_multiples(shared->columns, side, multiples);
    }
    Column residues[RECTANGLE_MAX_SIDE];
    int64_t ratios[RECTANGLE_MAX_SIDE];
    for (int32_t column = 0; column < side; column++) {
        ratios[column] =
            split_column(&shared->columns[column], multiples, side, &residues[column]).at[0];
    }
    order_rows(residues, side, shared->source_row);
    for (int32_t part = 0; part < PARTS; part++) {
        shared->range.at[part] = norm_of(multiples[part].at, side);
        for (int32_t row = 0; row < side; row++) {
            shared->multiples[part].at[row] = multiples[part].at[shared->source_row[row]];
        }
    }
    for (int32_t column = 0; column < side; column++) {
        add_column(instance, shared, column, ratios[column] < 0 ? -1 : 1, &shared->sum);
    }

    memset(shared->columns, 0, sizeof shared->columns);
    Column *next = shared->columns;
    for (uint64_t unpaired = bit(side) - 1; unpaired;) {
        const int32_t column = lowest_bit(unpaired);
        add_column(instance, shared, column, 1, next++);
        unpaired ^= bit(column);
        if (unpaired) {
            int64_t sign = 1;
            const int32_t partner = find_partner(residues, side, column, unpaired, &sign);
            add_column(instance, shared, partner, sign, next++);
            unpaired ^= bit(partner);
        }
    }
    split_columns(shared);
}

int64_t floor_of_totals(const SharedPart *shared, PerPart totals) {
    int64_t floor = 0;
    for (int32_t column = 0; column < shared->side; column++) {
        floor += max64(abs64(offset_of(shared, column, totals)) - shared->residue_norms[column], 0);
    }
    return floor;
}

/* The two places fill ever larger squares. Once one has run out, the other goes on alone. */
static PerPart nth_places(PerPart range, int64_t index) {
    const int32_t narrow = range.at[1] < range.at[0];
    const int64_t width = range.at[narrow] + 1;
    PerPart places;
    if (index >= width * width) {
        places.at[narrow] = index % width;
        places.at[!narrow] = index / width;
        return places;
    }
    const int64_t edge = (int64_t)sqrt((double)index);
    const int64_t along = index - edge * edge;
    return along <= edge ? (PerPart){{along, edge}} : (PerPart){{edge, along - edge - 1}};
}

/* The places 0, 1, 2, 3 stand for the totals 0, 2, -2, 4, or else for 1, -1, 3, -3. */
PerPart nth_totals(const SharedPart *shared, int64_t index) {
    PerPart totals = nth_places(shared->range, index);
    for (int32_t part = 0; part < PARTS; part++) {
        const int64_t place = totals.at[part];
        totals.at[part] = (place + shared->range.at[part]) % 2 ? place + 1 : -place;
    }
    return totals;
}

int32_t count_open_totals(const SharedPart *shared, int64_t index,
                          bool (*is_open)(const void *search, PerPart totals), const void *search) {
    int32_t count = 0;
    for (int32_t ahead = 0, step = 1; index + ahead < count_totals(shared); ahead += step) {
        step = 1 + ahead / 4;
        count += is_open(search, nth_totals(shared, index + ahead)) ? step : 0;
    }
    return count;
}
