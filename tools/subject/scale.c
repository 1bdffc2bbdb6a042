#include "tools/subject/scale.h"

#include "body/model/ellipsoid_joint.h"

static double mean_factor(Vec3 factors) {
    return (factors.x + factors.y + factors.z) / 3;
}

// Moves the frame's origin, and returns how much each of its axes is stretched.
static Vec3 stretch_frame(Frame *frame, Vec3 factors) {
    const Mat3 *r = &frame->rotation;
    frame->origin = vec_times(frame->origin, factors);
    return vec3(vec_length(vec_times(r->x, factors)), vec_length(vec_times(r->y, factors)),
                vec_length(vec_times(r->z, factors)));
}

// The second moments of the mass stretch with it. A placeholder that no solid could have is scaled evenly.
static Mat3 stretch_inertia(Mat3 inertia, Vec3 factors, double mass_factor) {
    double half = (inertia.x.x + inertia.y.y + inertia.z.z) / 2;
    if (fmax(inertia.x.x, fmax(inertia.y.y, inertia.z.z)) > half * (1 + 1e-9))
        factors = vec_scale(vec3(1, 1, 1), mean_factor(factors));
    Mat3 stretch = mat_diagonal(factors),
         negative = mat_add(inertia, mat_diagonal(vec3(-half, -half, -half)));
    negative = mat_mul(mat_diagonal(vec_scale(factors, mass_factor)), mat_mul(negative, stretch));
    double trace = -(negative.x.x + negative.y.y + negative.z.z);
    Mat3 scaled = mat_add(negative, mat_diagonal(vec3(trace, trace, trace)));
    scaled.x.x = fmax(scaled.x.x, 0);
    scaled.y.y = fmax(scaled.y.y, 0);
    scaled.z.z = fmax(scaled.z.z, 0);
    return scaled;
}

static void scale_shape(Shape *shape, Vec3 factors) {
    const Mat3 *rotation = &shape->frame.rotation;
    shape->size = vec_times(shape->size, stretch_frame(&shape->frame, factors));
    for (int i = 0; i < shape->point_count; i++) {
        shape->points[i] = mat_unapply(rotation, vec_times(mat_apply(rotation, shape->points[i]), factors));
        shape->radii[i] *= cbrt(factor_volume(factors));
    }
}

// Whether the axis moves by just its coordinate's value, which keeps its meaning in metres.
static bool is_plain_slide(const Axis *axis) {
    const Function *f = &axis->amount.function;
    return axis->slides && axis->amount.coordinate >= 0 && f->kind == FUNCTION_LINEAR && f->slope == 1 &&
           f->intercept == 0;
}

// A joint's translations stretch with the parent.
static void scale_slides(Scope *scope, Body *body, Bone *bone, Vec3 factors) {
    EllipsoidJoint ellipsoid;
    if (ellipsoid_joint_find(scope, bone, &ellipsoid)) {
        Vec3 along = mat_unapply(&ellipsoid.axes, factors);
        ellipsoid.radii = vec_times(ellipsoid.radii, vec3(fabs(along.x), fabs(along.y), fabs(along.z)));
        ellipsoid_joint_axes(scope, &ellipsoid, bone->axes);
        return;
    }
    for (Axis *axis = bone->axes; axis < bone->axes + bone->axis_count; axis++) {
        double factor = vec_dot(axis->direction, vec_times(axis->direction, factors));
        if (!is_plain_slide(axis)) {
            if (axis->slides)
                axis->amount.function = function_scaled(scope, &axis->amount.function, 1, factor);
            continue;
        }
        Coordinate *c = &body->coordinates[axis->amount.coordinate];
        if (c->leader >= 0)
            c->coupling = function_scaled(scope, &c->coupling, 1, factor);
    }
}

static void scale_bone(Scope *scope, Body *body, int b, const Scaling *scaling) {
    Bone *bone = &body->bones[b];
    Vec3 factors = scaling->factors[b];
    for (int s = 0; s < bone->shape_count; s++)
        scale_shape(&bone->shapes[s], factors);
    if (b == GROUND)
        return;
    double mass_factor = scaling->density * (scaling->even_mass ? 1 : factor_volume(factors));
    bone->mass *= mass_factor;
    bone->centre = vec_times(bone->centre, factors);
    bone->inertia = stretch_inertia(bone->inertia, factors, mass_factor);
    stretch_frame(&bone->in_bone, factors);
    stretch_frame(&bone->in_parent, scaling->factors[bone->parent]);
    scale_slides(scope, body, bone, scaling->factors[bone->parent]);
}

static void scale_wrap(Wrap *wrap, Vec3 factors) {
    Vec3 along = stretch_frame(&wrap->frame, factors);
    if (wrap->kind == WRAP_SPHERE)
        along = vec_scale(vec3(1, 1, 1), mean_factor(factors));
    if (wrap->kind == WRAP_CYLINDER || wrap->kind == WRAP_TORUS)
        along.x = along.y = (along.x + along.y) / 2;
    if (wrap->kind == WRAP_TORUS)
        along.z = along.x;
    if (wrap->radii.z >= LONGEST / 2) // endless
        along.z = 1;
    wrap->radii = vec_times(wrap->radii, along);
}

static void scale_collider(Collider *collider, Vec3 factors) {
    Vec3 along = stretch_frame(&collider->frame, factors);
    if (collider->kind != COLLIDER_BOX)
        along.x = collider->kind == COLLIDER_CAPSULE ? (along.x + along.y) / 2 : mean_factor(factors);
    collider->size = vec_times(collider->size, along);
}

static void scale_path(Scope *scope, Path *path, const Vec3 *factors) {
    for (PathPoint *point = path->points; point < path->points + path->point_count; point++) {
        point->at = vec_times(point->at, factors[point->bone]);
        if (!point->moves)
            continue;
        Driven *moves = COPY(scope, Driven, point->moves, 3);
        for (int i = 0; i < 3; i++)
            moves[i].function =
                function_scaled(scope, &moves[i].function, 1, vec_at(factors[point->bone], i));
        point->moves = moves;
    }
}

static Muscle *cord_of(Body *body, int index) {
    int muscles = body->muscle_names.count;
    return index < muscles ? &body->muscles[index] : &body->ligaments[index - muscles];
}

// The eyes' spacing gives the face its size along z, and its stretch takes the rest, which its muscles' paths
// must therefore lose. A mesh's landmarks are in the mesh's own coordinates.
static void scale_face(Body *body, const Vec3 *by_bone) {
    const Vec3 factors = by_bone[body->eyes->bone];
    FaceSettings *face = body->face;
    Vec3 stretch = vec_scale(factors, 1 / factors.z),
         centre = vec_lerp(body->eyes[0].point, body->eyes[1].point, 0.5);
    face->stretch = vec_times(face->stretch, stretch);
    for (Muscle *muscle = body->muscles; muscle < body->muscles + body->muscle_names.count; muscle++)
        for (PathPoint *p = muscle->path.points;
             muscle->facial && p < muscle->path.points + muscle->path.point_count; p++)
            p->at = vec_step(centre, vec_sub(vec_over(p->at, by_bone[p->bone]), vec_over(centre, factors)),
                             factors.z);
    for (int l = 0; l < FACE_LANDMARKS && !face->mesh; l++)
        face->landmarks[l] = vec_times(face->landmarks[l], factors);
}

static void scale_geometry(Scope *scope, Body *body, const Scaling *scaling) {
    const Vec3 *factors = scaling->factors;
    for (int b = 0; b < body->bone_names.count; b++)
        scale_bone(scope, body, b, scaling);
    for (int w = 0; w < body->wrap_names.count; w++)
        scale_wrap(&body->wraps[w], factors[body->wraps[w].bone]);
    for (int c = 0; c < body_cord_count(body); c++)
        scale_path(scope, &cord_of(body, c)->path, factors);
    for (int i = 0; i < 2 * body->bushing_count; i++)
        stretch_frame(&body->bushings[i / 2].frames[i % 2], factors[body->bushings[i / 2].bones[i % 2]]);
    for (int l = 0; l < body->loop_names.count; l++)
        body->loops[l].distance = body->loops[l].distance == 0 ? 0 : NAN;
    for (int i = 0; i < 2 * body->loop_names.count; i++)
        stretch_frame(&body->loops[i / 2].frames[i % 2], factors[body->loops[i / 2].bones[i % 2]]);
    for (int c = 0; c < body->collider_names.count; c++)
        scale_collider(&body->colliders[c], factors[body->colliders[c].bone]);
    for (int e = 0; e < body->effector_names.count; e++) {
        Effector *effector = &body->effectors[e];
        effector->point = vec_times(effector->point, factors[effector->bone]);
        effector->radius *= mean_factor(factors[effector->bone]);
    }
    for (int e = 0; e < body->eye_names.count; e++) {
        Eye *eye = &body->eyes[e];
        eye->point = vec_times(eye->point, factors[eye->bone]);
        eye->radius *= mean_factor(factors[eye->bone]);
    }
    if (body->face)
        scale_face(body, factors);
    for (int m = 0; m < body->marker_names.count; m++)
        body->markers[m].point = vec_times(body->markers[m].point, factors[body->markers[m].bone]);
}

// A muscle's moments go with its volume, and the joints' own moments keep in step with them.
static void scale_passive_parts(Body *body, const Scaling *scaling) {
    double size = 0;
    for (int b = 1; b < body->bone_names.count; b++)
        size += mean_factor(scaling->factors[b]) / (body->bone_names.count - 1);
    double turn = scaling->muscle, slide = turn / square(size);
    for (int i = 0; i < body->coordinate_names.count; i++) {
        Coordinate *c = &body->coordinates[i];
        c->stiffness *= c->slides ? slide : turn;
        c->damping *= c->slides ? slide : turn;
    }
    for (int i = 0; i < body->stop_count; i++) {
        Stop *stop = &body->stops[i];
        double factor = body->coordinates[stop->coordinate].slides ? slide : turn;
        stop->low_stiffness *= factor;
        stop->high_stiffness *= factor;
        stop->damping *= factor;
    }
    for (int i = 0; i < body->bushing_count; i++) {
        Bushing *bushing = &body->bushings[i];
        bushing->turn_stiffness = vec_scale(bushing->turn_stiffness, turn);
        bushing->turn_damping = vec_scale(bushing->turn_damping, turn);
        bushing->slide_stiffness = vec_scale(bushing->slide_stiffness, slide);
        bushing->slide_damping = vec_scale(bushing->slide_damping, slide);
    }
}

static double *rest_lengths(Scope *scope, const Skeleton *skeleton) {
    const Pose *rest = pose_create(scope, skeleton);
    double *lengths = NEW(scope, double, body_cord_count(skeleton->body));
    Trace *trace = NEW(scope, Trace, 1);
    for (int c = 0; c < body_cord_count(skeleton->body); c++) {
        path_trace(&body_cord(skeleton->body, c)->path, rest, trace, NULL);
        lengths[c] = trace->length;
    }
    return lengths;
}

// Whether muscles, bushings or loops tie the body to the ground, so that it cannot be lifted.
static bool is_tethered(const Body *body) {
    bool tethered = false;
    for (int c = 0; c < body_cord_count(body); c++)
        for (int p = 0; p < body_cord(body, c)->path.point_count; p++)
            tethered |= body_cord(body, c)->path.points[p].bone == GROUND;
    for (int i = 0; i < body->bushing_count; i++)
        tethered |= body->bushings[i].bones[0] == GROUND || body->bushings[i].bones[1] == GROUND;
    for (int i = 0; i < body->loop_names.count; i++)
        tethered |= body->loops[i].bones[0] == GROUND || body->loops[i].bones[1] == GROUND;
    return tethered;
}

// A root that slides up and down rests higher, so that recorded heights keep their meaning.
static void lift_root(Body *body, Bone *root, double rise) {
    for (const Axis *axis = root->axes; axis < root->axes + root->axis_count && axis->slides; axis++) {
        if (!is_plain_slide(axis) || mat_apply(&root->in_parent.rotation, axis->direction).y < 1 - 1e-9)
            continue;
        Coordinate *c = &body->coordinates[axis->amount.coordinate];
        if (c->leader < 0 && c->rest + rise >= c->low && c->rest + rise <= c->high) {
            c->rest += rise;
            return;
        }
    }
    root->in_parent.origin.y += rise;
}

// The lower ankle stands as far above the ground as its foot is now thick.
static void stand(Body *body, const Build *before, const Skeleton *after, const Vec3 *factors) {
    double rise = -INFINITY;
    for (int side = -1; side <= 1; side++) {
        int foot = build_bone(before, SEGMENT_FOOT, side);
        if (foot > 0)
            rise = fmax(rise, before->skeleton->rest_frames[foot].origin.y * factors[foot].y -
                                  after->rest_frames[foot].origin.y);
    }
    if (!isfinite(rise) || fabs(rise) < 1e-9 || is_tethered(body))
        return;
    for (int b = 1; b < body->bone_names.count; b++)
        if (body->bones[b].parent == GROUND)
            lift_root(body, &body->bones[b], rise);
}

Model *scale_body(Scope *scope, Body *body, const Build *build, const Scaling *scaling) {
    const double *before = rest_lengths(scope, build->skeleton);
    scale_geometry(scope, body, scaling);
    const Skeleton *skeleton = skeleton_compile(scope, body);
    const double *after = rest_lengths(scope, skeleton);
    for (int c = 0; c < body_cord_count(body); c++) {
        Muscle *muscle = cord_of(body, c);
        double factor = before[c] > 0 && after[c] > 0 ? after[c] / before[c] : 1;
        muscle->fibre_share = 0;
        muscle->fibre_length *= factor;
        muscle->tendon_length *= factor;
        muscle->force *= scaling->muscle > 0 ? scaling->muscle / factor : 1;
    }
    if (scaling->muscle > 0)
        scale_passive_parts(body, scaling);
    stand(body, build, skeleton, scaling->factors);
    return model_compile(scope, body);
}
