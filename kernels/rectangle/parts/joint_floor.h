/* A floor for many columns together, by the bound of sign_bound.h.
 *
 * A column's own floor lets every free row work against it. But one setting of the rows cannot work
 * against all columns at once. Give some columns the sign u of their centre, and the others 0. The
 * sizes of those columns' sums then add up to at least
 *     (the sizes of their centres) - (the sum over the free rows of |u . the row's residues|).
 * The other columns keep their own floors. That prunes where the residues are noise. A column with
 * far larger residues would drown the rest, so it joins only if those cannot change its sign.
 *
 * The products are floats. Each residue passes through fewer than 128 roundings of 2^-24 each, and
 * `error` covers them all. */
#pragma once

#include "kernels/rectangle/parts/column_floors.h"

#define joint_floor PER_ISA(rectangle_joint_floor)

enum { MOST_JOINT_ROWS = 24, JOINT_VECTORS = (MOST_JOINT_ROWS + LANES_32 - 1) / LANES_32 };

/* For one number of free rows. */
typedef struct {
    int32_t credit; /* it rises when the floor drops a node, and falls when it does not */
    double error;
    VecF64 least_centre[FLOOR_VECTORS]; /* a column joins if its centre is larger in size */
    VecF32 residues[FLOOR_VECTORS][LANES_64][JOINT_VECTORS]; /* a free row in each lane */
} JointLevel;

typedef struct {
    const Floors *floors;
    uint64_t filled_levels; /* a level is filled when it is first needed */
    JointLevel levels[MOST_JOINT_ROWS + 1];
} JointFloors;

/* NULL when memory runs out. Release with free(). */
static inline JointFloors *joint_floors_open(const Floors *floors) {
    JointFloors *const joint = allocate(1, sizeof *joint);
    if (joint) {
        joint->floors = floors;
        joint->filled_levels = 0;
    }
    return joint;
}

/* Returns 0 where the floor seems not worth working out. Takes its work off *work_left. */
double joint_floor(JointFloors *joint, const FloorNode *node, int32_t free_rows, double needed,
                   int64_t *work_left);
