#include "tools/registration/reshape.h"

// A joint is broken past so many of the deviations that are expected of it, and this share of its bones'
// radius.
static const double WORST_JOINT = 12, WORST_GAP = 0.4;
static const double SLOPE_STEP = 0.01; // m

typedef struct {
    const BodyDeformation *d;
    const Frame *frames; // the reference pose's
    Vec3 *origins;       // [bone_count]: the shape that each frame's origin takes
} Carrier;

// A bone's new frame has the old one's axes, at the place that its origin has gone to.
static Vec3 carry(const void *context, int bone, Vec3 point) {
    const Carrier *c = context;
    const Frame *frame = &c->frames[bone];
    return mat_unapply(&frame->rotation,
                       vec_sub(deformed_shape(c->d, bone, frame_apply(frame, point)), c->origins[bone]));
}

static Frame shaped_frame(const Carrier *c, int bone) {
    return (Frame){c->frames[bone].rotation, c->origins[bone]};
}

// The mean stretch along each of the bone's axes.
static Vec3 find_factors(const Carrier *c, const Scans *scans, int bone) {
    enum { SAMPLES = 60 };
    const Cloud *surface = &scans->surfaces[bone == GROUND ? 1 : bone];
    const Mat3 *axes = &c->frames[bone].rotation;
    Vec3 sum = {0};
    for (int n = 0; n < SAMPLES; n++) {
        Mat3 slopes = mat_mul(
            deformed_slopes(c->d, bone, surface->points[n * surface->count / SAMPLES], SLOPE_STEP), *axes);
        sum = vec_add(
            sum, vec3(vec_dot(slopes.x, axes->x), vec_dot(slopes.y, axes->y), vec_dot(slopes.z, axes->z)));
    }
    return vec_scale(sum, 1.0 / SAMPLES);
}

// What is left of a turn or a shift once the joint's own coordinates have explained what they can.
static Vec3 unexplained(Vec3 vector, Mat3 freedom, Mat3 slack) {
    Mat3 inverse = mat_dual(mat_add(freedom, slack));
    return mat_apply(&slack, mat_apply(&inverse, vector));
}

// How a joint differs in the scan from the body's own, in its parent's shape.
typedef struct {
    Mat3 turn;
    Vec3 centre, own_centre, gap; // the first is in the parent's shape, and the second in the bone's
} JointChange;

static JointChange find_change(const BodyDeformation *d, int bone, bool under_skin) {
    JointFreedom joint = joint_freedom(d->reference, bone, under_skin);
    int parent = d->reference->skeleton->body->bones[bone].parent;
    JointChange change = {MAT3_IDENTITY,
                          deformed_shape(d, parent, joint.centre),
                          deformed_shape(d, bone, joint.centre),
                          {0, 0, 0}};
    if (d->separate)
        return change;
    Frame relative = frame_mul(frame_inverse(d->moves[parent]), d->moves[bone]);
    Vec3 turn = rotation_to_vector(relative.rotation),
         posture = vec_sub(turn, unexplained(turn, joint.turn, joint.turn_slack));
    change.turn = mat_mul(relative.rotation, mat_transpose(rotation_from_vector(posture)));
    // Between two scanned bones the gap is a fact. Any other bone follows its neighbour's detail.
    bool measured = d->details[bone].count && d->details[parent].count;
    Vec3 own = vec_step(change.own_centre, radial_field_at(&d->details[bone], joint.centre), -!measured),
         above = vec_step(change.centre, radial_field_at(&d->details[parent], joint.centre), -!measured);
    change.gap = unexplained(vec_sub(frame_apply(&relative, own), above), joint.shift, joint.shift_slack);
    return change;
}

// The rigid moves that assemble the bones' shapes in the reference pose.
static Frame *assemble(Scope *scope, const BodyDeformation *d, bool under_skin) {
    const Skeleton *skeleton = d->reference->skeleton;
    Frame *moves = NEW(scope, Frame, skeleton->bone_count);
    Vec3 root = joint_freedom(d->reference, 1, under_skin).centre;
    moves[GROUND] = (Frame){MAT3_IDENTITY, vec_sub(root, deformed_shape(d, GROUND, root))};
    for (int b = 1; b < skeleton->bone_count; b++) {
        JointChange change = find_change(d, b, under_skin);
        Frame relative = {change.turn, vec_sub(vec_add(change.centre, change.gap),
                                               mat_apply(&change.turn, change.own_centre))};
        moves[b] = frame_mul(moves[skeleton->body->bones[b].parent], relative);
    }
    return moves;
}

static Mesh warp_mesh(Scope *scope, const Carrier *c, int bone, const Mesh *mesh) {
    Mesh warped = *mesh;
    warped.vertices = NEW(scope, Vec3, mesh->vertex_count);
    for (int v = 0; v < mesh->vertex_count; v++)
        warped.vertices[v] = carry(c, bone, mesh->vertices[v]);
    return warped;
}

// The ground's frame stays the world's, so its points take its move too.
typedef struct {
    Carrier carrier;
    Frame ground;
} Mover;

static Vec3 move_point(const void *context, int bone, Vec3 point) {
    const Mover *mover = context;
    Vec3 carried = carry(&mover->carrier, bone, point);
    return bone == GROUND ? frame_apply(&mover->ground, carried) : carried;
}

Reshaped reshape_body(Scope *scope, Body *body, const Scans *scans, const BodyDeformation *d, Subject subject,
                      bool keep_pose) {
    const Skeleton *skeleton = d->reference->skeleton;
    int bones = skeleton->bone_count;
    Carrier carrier = {d, d->reference->frames, NEW(scope, Vec3, bones)};
    Reshaped result = {.in_scan = NEW(scope, Frame, bones), .meshes = NEW(scope, Mesh, bones)};
    const Frame *moves = keep_pose ? d->moves : assemble(scope, d, scans->targets->bone < 0);
    Frame *frames = NEW(scope, Frame, bones);
    Vec3 *factors = NEW(scope, Vec3, bones);
    for (int b = 0; b < bones; b++) {
        carrier.origins[b] = deformed_shape(d, b, carrier.frames[b].origin);
        factors[b] = find_factors(&carrier, scans, b);
        frames[b] = frame_mul(moves[b], shaped_frame(&carrier, b));
        result.in_scan[b] = frame_mul(d->moves[b], shaped_frame(&carrier, b));
    }
    for (const Target *t = scans->targets; t < scans->targets + scans->count && t->bone > 0; t++)
        result.meshes[t->bone] = warp_mesh(scope, &carrier, t->bone, &scans->meshes[t->bone]);
    Mover mover = {carrier, frames[GROUND]};
    frames[GROUND] = FRAME_IDENTITY;
    Build build = build_find(scope, skeleton);
    subject.registered = factors;
    result.fit = subject_fit(scope, &build, &subject);
    body->person = result.fit.to;
    Scaling scaling = result.fit.scaling;
    scaling.warp = &(BodyWarp){move_point, &mover, frames, keep_pose ? NULL : d->reference->q};
    result.model = scale_body(scope, body, &build, &scaling);
    return result;
}

#define BONES_MEND "check which mesh is which bone, or add --separate if each lies in a frame of its own"

static void check_joints(Scope *scope, const Scans *scans, const BodyDeformation *d) {
    const Body *body = d->reference->skeleton->body;
    bool skin = scans->targets->bone < 0;
    for (int b = 1; b < body->bone_names.count; b++) {
        JointFreedom joint = joint_freedom(d->reference, b, skin);
        JointChange change = find_change(d, b, skin);
        double gap = vec_length(change.gap), turn = vec_length(rotation_to_vector(change.turn));
        double radius = fmax(scans->surfaces[b].radius, scans->surfaces[body->bones[b].parent].radius);
        if (gap > fmax(WORST_JOINT * sqrt(joint.shift_slack.x.x), WORST_GAP * radius) ||
            turn > WORST_JOINT * sqrt(joint.turn_slack.x.x))
            fail(scope, NOWHERE,
                 "to meet the scans, '%s' would part from '%s' by %.0f mm and %.0f° more than its joint "
                 "allows; %s",
                 body->bones[b].name, body->bones[body->bones[b].parent].name, 1000 * gap, turn / DEGREE,
                 skin ? "check that the skin covers the same parts as the body" : BONES_MEND);
    }
}

// The size of a bone's new shape, over that which its scan would give it alone.
static double find_strain(const BodyDeformation *d, const Target *target) {
    Vec3 centre = deformed_shape(d, target->bone, target->own.centre);
    double squares = 0;
    for (const Vec3 *p = target->own.points; p < target->own.points + target->own.count; p++)
        squares += square(vec_distance(deformed_shape(d, target->bone, *p), centre));
    return sqrt(squares / target->own.count) / (target->own.radius * target->alone.scale);
}

// Among the others, a bone should fit its scan about as it does alone, and at about that size.
static void check_distances(Scope *scope, const Scans *scans, const Registration *registration) {
    for (int t = 0; t < scans->count && scans->targets->bone > 0; t++)
        if (registration->distances[t][STAGE_WARP] > 1.5 * scans->targets[t].alone.misfit + 0.001 ||
            fabs(log(find_strain(&registration->deformation, &scans->targets[t]))) > 0.35)
            fail(scope, IN_FILE(scans->targets[t].file),
                 "'%s' cannot reach its mesh while it stays joined to the others; " BONES_MEND,
                 scans->reference->skeleton->body->bones[scans->targets[t].bone].name);
}

void check_registration(Scope *scope, const Scans *scans, const Registration *registration) {
    const BodyDeformation *d = &registration->deformation;
    check_distances(scope, scans, registration);
    check_joints(scope, scans, d);
    const Body *body = d->reference->skeleton->body;
    const char **folded = NEW(scope, const char *, body->bone_names.count);
    int count = 0;
    for (int b = 1; b < body->bone_names.count; b++) {
        const Cloud *surface = &scans->surfaces[b];
        int i = 0;
        while (i < surface->count && mat_determinant(deformed_slopes(d, b, surface->points[i], 1e-4)) > 0)
            i += 10;
        if (i < surface->count)
            folded[count++] = body->bones[b].name;
    }
    if (count)
        note(scope, NOWHERE, "warning: the warp folds over on these bones, so check their attachments: %s",
             list_names(scope, folded, count));
}
