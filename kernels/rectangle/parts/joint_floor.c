#include "kernels/rectangle/parts/joint_floor.h"

#include <math.h>

/* A level goes on while one try in REWARD drops a node. After that it tries once in a REST. */
enum { REWARD = 8, MOST_CREDIT = 256, REST = 64 };

/* A reach is far larger if it is this many times the typical one. From 3 to 20 did about as well.
 */
static const double far_larger = 4;

/* The harmonic mean over the open columns, which a few huge ones do not pull up. */
static double typical_reach(const Floors *floors, int32_t free_rows) {
    double open_columns = 0;
    double inverses = 0;
    for (int32_t column = 0; column < floors->shared->side; column++) {
        const double reach = terms_of(floors, free_rows)[vector_of(column)].reach[lane_of(column)];
        open_columns += reach > 0;
        inverses += reach > 0 ? 1 / reach : 0;
    }
    return open_columns > 0 ? open_columns / inverses : 0;
}

static void fill_level(JointLevel *level, const Floors *floors, int32_t free_rows) {
    const SharedPart *const shared = floors->shared;
    const double large_reach = far_larger * typical_reach(floors, free_rows);
    *level = (JointLevel){.credit = MOST_CREDIT / 4};
    for (int32_t column = 0; column < shared->side; column++) {
        const int32_t vector = vector_of(column), lane = lane_of(column);
        const FloorTerms *const terms = &terms_of(floors, free_rows)[vector];
        for (int32_t row = 0; row < free_rows; row++) {
            double residue = (double)shared->columns[column].at[row];
            for (int32_t part = 0; part < PARTS; part++) {
                residue -= terms->ratios[part][lane] * (double)shared->multiples[part].at[row];
            }
            level->residues[vector][lane][row / LANES_32][row % LANES_32] = (float)residue;
        }
        const double reach = terms->reach[lane];
        level->least_centre[vector][lane] = reach > large_reach ? reach : 0;
        level->error += reach * 0x1p-17;
    }
}

/* Adds the residues of one vector of columns to the products, each times its sign. */
ALWAYS_INLINE void add_products(const VecF32 residues[LANES_64][JOINT_VECTORS], VecF64 signs,
                                int32_t count, VecF32 products[JOINT_VECTORS]) {
    for (int32_t index = 0; index < count; index++) {
        VecF32 sum = {0};
        for (int32_t lane = 0; lane < LANES_64; lane++) {
            sum += residues[lane][index] * (float)signs[lane];
        }
        products[index] += sum;
    }
}

static double find_floor(const JointLevel *level, const Floors *floors, const FloorNode *node,
                         int32_t free_rows) {
    const VecF64 missing = node->sums[floors->vectors - 1];
    const double wanted[PARTS] = {-missing[0], -missing[1]};
    const int32_t count = (free_rows + LANES_32 - 1) / LANES_32;
    const Vec one = (Vec)((VecF64){0} + 1);
    VecF64 norm = node->settled;
    VecF32 products[JOINT_VECTORS] = {0};
    for (uint64_t groups = floors->open_groups[free_rows]; groups; groups &= groups - 1) {
        for (int32_t index = 0; index < 2; index++) {
            const int32_t vector = 3 * lowest_bit(groups) + index;
            const FloorTerms *const terms = &terms_of(floors, free_rows)[vector];
            const VecF64 centre = centre_of(terms, node->sums[vector], wanted);
            const Vec joins = size_of(centre) > level->least_centre[vector];
            norm += (VecF64)vec_select(joins, (Vec)size_of(centre), (Vec)floor_of(terms, centre));
            add_products(level->residues[vector],
                         (VecF64)(joins & (((Vec)centre & INT64_MIN) | one)), count, products);
        }
    }
    VecF32 slack = {0};
    for (int32_t index = 0; index < count; index++) {
        slack += vec_magnitude(products[index]);
    }
    return ceil(total_of_lanes(norm) - vec_total(slack) - level->error);
}

double joint_floor(JointFloors *joint, const FloorNode *node, int32_t free_rows, double needed,
                   int64_t *work_left) {
    const Floors *const floors = joint->floors;
    if (free_rows < 2 || free_rows > MOST_JOINT_ROWS) {
        return 0;
    }
    JointLevel *const level = &joint->levels[free_rows];
    if (!has_bit(joint->filled_levels, free_rows)) {
        fill_level(level, floors, free_rows);
        joint->filled_levels |= bit(free_rows);
        *work_left -= 3 * free_rows * floors->shared->side;
    }
    if (--level->credit < 0 && level->credit > -REST) {
        return 0;
    }
    const double floor = find_floor(level, floors, node, free_rows);
    *work_left -= 20 + (10 + free_rows / 2) * __builtin_popcountll(floors->open_groups[free_rows]);
    level->credit = min32(max32(level->credit, 0) + (floor > needed ? REWARD : 0), MOST_CREDIT);
    return floor;
}
