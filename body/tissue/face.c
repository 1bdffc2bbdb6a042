// A mannequin's face, placed by the eyes. The proportions are our own.
#include "body/tissue/skin.h"

static const double EYES_APART = 0.062;

// A tapering rod on the right side, from between the eyes of a head whose eyes are EYES_APART.
typedef struct {
    Vec3 from, to;
    double from_radius, to_radius, blend;
} Feature;

static const Feature FEATURES[] = {
    {{0.018, 0.002, 0}, {0.037, -0.032, 0}, 0.005, 0.008, 0.008},      // the nose
    {{0.031, -0.034, 0}, {0.022, -0.036, 0.012}, 0.007, 0.007, 0.004}, // a nostril
    {{0.022, -0.059, 0}, {0.012, -0.063, 0.02}, 0.0065, 0.004, 0.003}, // the lips
    {{0.02, -0.071, 0}, {0.011, -0.066, 0.019}, 0.0065, 0.004, 0.003},
    {{-0.074, 0.006, 0.07}, {-0.088, 0.007, 0.078}, 0.005, 0.005, 0.004}, // an ear
    {{-0.088, 0.007, 0.078}, {-0.092, -0.01, 0.076}, 0.005, 0.005, 0.004},
    {{-0.092, -0.01, 0.076}, {-0.076, -0.037, 0.066}, 0.005, 0.005, 0.004},
    {{-0.083, 0, 0.069}, {-0.08, -0.024, 0.064}, 0.008, 0.008, 0.004},
};

static void add_feature(Field *field, Vec3 from, Vec3 to, const Feature *feature, double scale) {
    Vec3 along = vec_sub(to, from);
    Walk walk = field_walk(field, box_include(box_include(BOX_EMPTY, from, 0.03 * scale), to, 0.03 * scale));
    while (walk_next(&walk)) {
        double t = clamp(vec_dot(vec_sub(walk.at, from), along) / vec_dot(along, along), 0, 1);
        double distance = vec_distance(walk.at, vec_lerp(from, to, t)) -
                          scale * lerp(feature->from_radius, feature->to_radius, t);
        field->values[walk.index] =
            (float)smooth_union(field->values[walk.index], distance, scale * feature->blend);
    }
}

void face_add_features(Field *field, const Pose *pose) {
    const Body *body = pose->skeleton->body;
    if (body->eye_names.count != 2 || body->eyes[0].bone != body->eyes[1].bone)
        return;
    const Eye *eyes = body->eyes;
    double scale = vec_distance(eyes[0].point, eyes[1].point) / EYES_APART;
    Frame face = {pose_turn(pose, eyes[0].bone),
                  frame_apply(&pose->frames[eyes[0].bone], vec_lerp(eyes[0].point, eyes[1].point, 0.5))};
    for (int i = 0; i < COUNT(FEATURES) && scale > 0.5 && scale < 2; i++)
        for (int side = FEATURES[i].to.z > 0 ? -1 : 1; side <= 1; side += 2) {
            Vec3 size = {scale, scale, side * scale};
            add_feature(field, frame_apply(&face, vec_times(FEATURES[i].from, size)),
                        frame_apply(&face, vec_times(FEATURES[i].to, size)), &FEATURES[i], scale);
        }
}

// The hollow's floor passes through the eyeball, and rises more steeply to the brow and cheek than to the
// sides.
void face_open_eyes(Field *field, const Pose *pose) {
    const Body *body = pose->skeleton->body;
    for (const Eye *eye = body->eyes; eye < body->eyes + body->eye_names.count; eye++) {
        Frame frame = {pose_turn(pose, eye->bone), frame_apply(&pose->frames[eye->bone], eye->point)};
        Walk walk = field_walk(field, box_include(BOX_EMPTY, frame.origin, 5 * eye->radius));
        while (walk_next(&walk)) {
            Vec3 p = vec_scale(frame_unapply(&frame, walk.at), 1 / eye->radius);
            double hollow = (p.x - 0.55 - 0.75 * square(p.y) - 0.3 * square(p.z)) /
                            sqrt(1 + square(p.y) + 0.3 * square(p.z));
            field->values[walk.index] = (float)smooth_intersection(field->values[walk.index],
                                                                   hollow * eye->radius, 0.6 * eye->radius);
        }
    }
}
