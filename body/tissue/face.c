// A mannequin's face, placed by the eyes. The proportions are our own.
#include "body/tissue/skin.h"

static const double EYES_APART = 0.062;

// A tapering rod on the right side, from between the eyes of a head whose eyes are EYES_APART.
typedef struct {
    Vec3 from, to;
    double from_radius, to_radius, blend;
    bool carves;
} Feature;

static const Feature FEATURES[] = {
    // The cheeks and the chin.
    {{0.001, -0.063, 0.005}, {-0.022, -0.055, 0.026}, 0.025, 0.025, 0.008, false},
    {{0.004, -0.09, 0}, {-0.002, -0.088, 0.012}, 0.015, 0.015, 0.008, false},
    // The nose and a nostril.
    {{0.018, 0.002, 0}, {0.036, -0.031, 0}, 0.005, 0.0085, 0.008, false},
    {{0.03, -0.034, 0}, {0.022, -0.036, 0.012}, 0.007, 0.007, 0.004, false},
    // The line between the lips.
    {{0.028, -0.063, 0}, {0.019, -0.063, 0.024}, 0.0045, 0.003, 0.002, true},
    // An ear.
    {{-0.076, 0.005, 0.07}, {-0.089, 0.006, 0.077}, 0.006, 0.006, 0.002, false},
    {{-0.089, 0.006, 0.077}, {-0.092, -0.012, 0.076}, 0.006, 0.006, 0.002, false},
    {{-0.092, -0.012, 0.076}, {-0.078, -0.036, 0.069}, 0.006, 0.006, 0.002, false},
    {{-0.084, -0.002, 0.067}, {-0.08, -0.024, 0.063}, 0.009, 0.009, 0.004, false},
};

static void add_feature(Field *field, Vec3 from, Vec3 to, const Feature *feature, double scale) {
    Vec3 along = vec_sub(to, from);
    Walk walk = field_walk(field, box_include(box_include(BOX_EMPTY, from, 0.04 * scale), to, 0.04 * scale));
    while (walk_next(&walk)) {
        double t = clamp(vec_dot(vec_sub(walk.at, from), along) / vec_dot(along, along), 0, 1);
        double distance = vec_distance(walk.at, vec_lerp(from, to, t)) -
                          scale * lerp(feature->from_radius, feature->to_radius, t);
        double sign = feature->carves ? -1 : 1;
        field->values[walk.index] =
            (float)(sign * smooth_union(sign * field->values[walk.index], distance, scale * feature->blend));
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

            double hollow = (p.x - 0.55 - 1.1 * square(p.y) - 0.27 * square(p.z)) /
                            sqrt(1 + square(p.y) + 0.3 * square(p.z));
            field->values[walk.index] = (float)smooth_intersection(field->values[walk.index],
                                                                   hollow * eye->radius, 0.6 * eye->radius);
        }
    }
}
