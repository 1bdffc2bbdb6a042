#include "body/skeleton/clearance.h"

#include "body/skeleton/self_contact.h"

static Effectors hand_of(const Skeleton *skeleton, const Limbs *limbs, int bone) {
    int mobility = skeleton->links[bone].last_mobility;
    Effectors moves = mobility < 0 ? 0 : limbs->moves[skeleton->mobilities[mobility].dof];
    return serves_one(moves) ? moves & limbs->hands : 0;
}

static Collider capsule_inside(Collider box) {
    Vec3 size = box.size;
    int longest = size.x > fmax(size.y, size.z) ? 0 : size.y > size.z ? 1 : 2;
    double radius = fmin(size.x, fmin(size.y, size.z));
    box.kind = COLLIDER_CAPSULE;
    box.frame.rotation = mat_mul(box.frame.rotation, rotation_between(vec_axis(2), vec_axis(longest)));
    box.size = vec3(radius, 0, vec_at(size, longest) - radius);
    return box;
}

static void add_shape(Clearance *clearance, Collider shape, Effectors hand) {
    clearance->hands[clearance->shape_count] = shape.kind == COLLIDER_PLANE ? 0 : hand;
    clearance->shapes[clearance->shape_count++] =
        hand && shape.kind == COLLIDER_BOX ? capsule_inside(shape) : shape;
}

static void place_shapes(Clearance *clearance, const Frame *frames) {
    for (int s = 0; s < clearance->shape_count; s++) {
        const Collider *shape = &clearance->shapes[s];
        clearance->placed[s] = (PlacedCollider){shape, frame_mul(frames[shape->bone], shape->frame)};
    }
}

// As in contact, the hands' spheres meet only things.
Clearance *clearance_create(Scope *scope, const Skeleton *skeleton, const Limbs *limbs) {
    const Body *body = skeleton->body;
    if (!limbs->hands)
        return NULL;
    int colliders = body->collider_names.count, most = colliders + body->effector_names.count;
    Clearance *clearance = NEW(scope, Clearance, 1);
    *clearance = (Clearance){NEW(scope, Collider, most), NEW(scope, PlacedCollider, most),
                             .hands = NEW(scope, Effectors, most)};
    for (int c = 0; c < colliders; c++)
        add_shape(clearance, body->colliders[c], hand_of(skeleton, limbs, body->colliders[c].bone));
    for (int e = 0; e < body->effector_names.count; e++) {
        const Effector *hand = &body->effectors[e];
        if (limbs->hands & EFFECTOR(e))
            add_shape(clearance, collider_sphere(hand->bone, hand->point, hand->radius), EFFECTOR(e));
    }
    place_shapes(clearance, skeleton->rest_frames);
    for (int limb = 0; limb < colliders; limb++)
        for (int other = 0; other < colliders && clearance->hands[limb]; other++)
            if ((!clearance->hands[other] || other > limb) &&
                colliders_meet(skeleton, &body->colliders[limb], &body->colliders[other]))
                *APPEND(scope, clearance->pairs, clearance->pair_count) = (ShapePair){
                    limb, other,
                    colliders_separation(&clearance->placed[limb], &clearance->placed[other]).distance};
    return clearance;
}

// Keeps the list in order, and returns its new length.
static int add_intrusion(const PlacedCollider *limb, const PlacedCollider *other, int other_bone,
                         double margin, Intrusion *found, int count) {
    Vec3 apart = vec_sub(limb->frame.origin, other->frame.origin);
    if (vec_dot(apart, apart) >
        square(collider_bound(limb->collider) + collider_bound(other->collider) + fabs(margin)))
        return count;
    Separation separation = colliders_separation(limb, other);
    double depth = margin - separation.distance;
    if (depth <= 0 || (count == MOST_INTRUSIONS && depth <= found[count - 1].depth))
        return count;
    int place = min_int(count, MOST_INTRUSIONS - 1);
    for (; place > 0 && found[place - 1].depth < depth; place--)
        found[place] = found[place - 1];
    found[place] =
        (Intrusion){{limb->collider->bone, other_bone}, separation.point, separation.normal, depth};
    return min_int(count + 1, MOST_INTRUSIONS);
}

int clearance_check(Clearance *clearance, const Pose *pose, Effectors hands, double margin,
                    Intrusion found[MOST_INTRUSIONS]) {
    const PlacedCollider *placed = clearance->placed;
    int count = 0;
    place_shapes(clearance, pose->frames);
    for (int p = 0; p < clearance->pair_count; p++) {
        const ShapePair *pair = &clearance->pairs[p];
        if ((clearance->hands[pair->limb] | clearance->hands[pair->other]) & hands)
            count =
                add_intrusion(&placed[pair->limb], &placed[pair->other], placed[pair->other].collider->bone,
                              fmin(margin, pair->rest_distance), found, count);
    }
    for (int s = 0; s < clearance->shape_count; s++)
        for (int i = 0; i < clearance->obstacles.count && clearance->hands[s] & hands; i++)
            count = add_intrusion(&placed[s], &clearance->obstacles.list[i], GROUND, margin, found, count);
    return count;
}

double clearance_overlap(Clearance *clearance, const Pose *pose, Effectors hands) {
    Intrusion found[MOST_INTRUSIONS];
    return clearance_check(clearance, pose, hands, 0, found) ? found->depth : 0;
}
