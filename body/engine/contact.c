#include "body/engine/contact.h"

static Contact meet(const Pose *pose, int e, const Solid *solids, int s, double depth) {
    const Effector *effector = &pose->skeleton->body->effectors[e];
    Vec3 centre = pose_effector(pose, effector), away = vec_sub(centre, solids[s].centre);
    Vec3 normal = vec_length(away) > 1e-9 ? vec_unit(away) : vec3(0, 1, 0);
    Vec3 point = vec_step(centre, normal, -effector->radius);
    Vec3 sliding = vec_sub(velocity_at(pose->velocities[effector->bone], point), solids[s].velocity);
    sliding = vec_step(sliding, normal, -vec_dot(sliding, normal));
    Vec3 along = vec_length(sliding) > 1e-9 ? vec_unit(sliding) : vec_across(normal);
    return (Contact){.effector = e,
                     .solid = s,
                     .bone = effector->bone,
                     .point = point,
                     .velocity = solids[s].velocity,
                     .axes = {normal, along, vec_cross(normal, along)},
                     .depth = depth};
}

int contacts_find(const Pose *pose, const Solid *solids, int solid_count, Contact *contacts) {
    const Body *body = pose->skeleton->body;
    int count = 0;
    for (int e = 0; e < body->effector_names.count && solid_count; e++) {
        const Effector *effector = &body->effectors[e];
        if (pose->skeleton->links[effector->bone].last_mobility < 0)
            continue;
        Vec3 centre = pose_effector(pose, effector);
        for (int s = 0; s < solid_count && count < MOST_CONTACTS; s++) {
            double depth = solids[s].radius + effector->radius - vec_distance(centre, solids[s].centre);
            if (solids[s].radius > 0 && depth > 0)
                contacts[count++] = meet(pose, e, solids, s, depth);
        }
    }
    return count;
}
