// How a skeleton's dofs group for control: into postural coordinates, and into limbs.
#pragma once

#include "body/skeleton/skeleton.h"

enum { MOST_LIMBS = 16 };

// A set of effectors, a bit each.
typedef uint64_t Effectors;
#define EFFECTOR(index) ((Effectors)1 << (index))

static inline bool serves_one(Effectors moves) {
    return moves && !(moves & (moves - 1));
}

// A synergy, or a dof that is in none. Its value counts from rest.
typedef struct {
    int *dofs, count;
    const double *weights;
    double neutral, below, above; // the value that postures stay near, and the room on each side of it
    double cost;
    double size; // the sum of the weights' squares
    bool synergy;
    int partner; // the next in its coupled stop, round a ring; itself if it has none
    Effectors moves;
} Postural;

// The dofs that move the same effectors: an arm, a neck, the trunk under them. Dofs that move none form a
// limb for each limb that they hang from, as ribs do, or for each joint with the ground, as legs do.
typedef struct {
    const char *name;
    Effectors moves;
    int parent;   // or -1
    bool limited; // whether any of the ranges' limits is on it
} Limb;

// Where a body's postures lie, if not throughout its joints' ranges. A limit bounds a weighted sum of one
// limb's dofs, counted from rest. What is left is convex, so the way between two postures lies within it too.
typedef struct {
    double *low, *high; // [dof_count]; NULL for the body's own
    double *preferred;  // [dof_count]: the values that postures stay near, if the ranges let them
    double *limits;     // [limit_count][dof_count + 1]: the weights, and the most that the sum may be
    int limit_count;
    bool strict; // whether the user gave some of them, so that no goal may take a posture outside
} Ranges;

typedef struct {
    Effectors heads, hands;
    Effectors spared_by_heads; // a head leaves alone the joints that carry hands too, unless it has no others
    Effectors *moves;          // [dof_count]
    Postural *posturals;
    int postural_count;
    Limb limbs[MOST_LIMBS]; // the last takes any more
    int limb_count;
    int *limb_of;     // [dof_count]
    Effectors looped; // those that a closed loop with no synergy moves
    Ranges ranges;
    int *limb_of_limit; // [ranges.limit_count]
} Limbs;

Limbs *limbs_find(Scope *scope, const Skeleton *skeleton);
// The range that postures have for a dof in no synergy, which is within half a turn of rest.
void limbs_range(const Skeleton *skeleton, int dof, double *low, double *high);
// The same limbs within other ranges, which must last.
Limbs *limbs_narrowed(Scope *scope, const Skeleton *skeleton, const Limbs *limbs, Ranges ranges);

static inline double *ranges_limit(const Ranges *ranges, int dof_count, int index) {
    return &ranges->limits[index * (dof_count + 1)];
}
// The weighted sum, at the posture `q`.
double limit_sum(const Skeleton *skeleton, const double *limit, const double *q);
// How far the posture is past the limits of the limbs that move these effectors; 0 if it is within them.
double limbs_excess(const Limbs *limbs, const Pose *pose, Effectors effectors);

static inline bool moves_heads_only(const Limbs *limbs, Effectors moves) {
    return moves && !(moves & limbs->hands);
}
// The value that comes nearest to giving `change`, which has a value a dof.
static inline double postural_value(const Postural *postural, const double *change) {
    double sum = 0;
    for (int k = 0; k < postural->count; k++)
        sum += postural->weights[k] * change[postural->dofs[k]];
    return sum / postural->size;
}
static inline void postural_add(const Postural *postural, double value, double *q) {
    for (int k = 0; k < postural->count; k++)
        q[postural->dofs[k]] += value * postural->weights[k];
}
