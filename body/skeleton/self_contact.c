#include "body/skeleton/self_contact.h"

static bool admits(const Collider *collider, int group) {
    for (int i = 0; i < collider->listed_count; i++)
        if (collider->listed[i] == group)
            return collider->meets_only_listed;
    return !collider->meets_only_listed;
}

// The bone whose joint is the nearest that moves this one, or the ground.
static int moving_bone(const Skeleton *skeleton, int bone) {
    int mobility = skeleton->links[bone].last_mobility;
    return mobility < 0 ? GROUND : skeleton->mobilities[mobility].bone;
}

static bool hangs_from(const Skeleton *skeleton, int child, int parent) {
    return child != GROUND && parent != GROUND &&
           moving_bone(skeleton, skeleton->body->bones[child].parent) == parent;
}

// Neighbours overlap at their joint, so they meet only within a group.
bool colliders_meet(const Skeleton *skeleton, const Collider *first, const Collider *second) {
    int a = moving_bone(skeleton, first->bone), b = moving_bone(skeleton, second->bone);
    bool neighbours = hangs_from(skeleton, a, b) || hangs_from(skeleton, b, a);
    return a != b && admits(first, second->group) && admits(second, first->group) &&
           (!neighbours || (first->group >= 0 && first->group == second->group));
}
