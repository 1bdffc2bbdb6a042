#include "tools/subject/scale.h"

#include "body/model/ellipsoid_joint.h"

static double mean_factor(Vec3 factors) {
    return (factors.x + factors.y + factors.z) / 3;
}

static Vec3 move_point(const Scaling *scaling, int bone, Vec3 point) {
    return scaling->warp ? scaling->warp->move(scaling->warp->context, bone, point)
                         : vec_times(point, scaling->factors[bone]);
}

// Moves the frame's origin, and returns how much each of its axes is stretched.
static Vec3 stretch_frame(Frame *frame, const Scaling *scaling, int bone) {
    const Mat3 *r = &frame->rotation;
    Vec3 factors = scaling->factors[bone];
    frame->origin = move_point(scaling, bone, frame->origin);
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

static void scale_shape(Shape *shape, const Scaling *scaling, int bone) {
    Frame before = shape->frame;
    shape->size = vec_times(shape->size, stretch_frame(&shape->frame, scaling, bone));
    for (int i = 0; i < shape->point_count; i++) {
        shape->points[i] =
            frame_unapply(&shape->frame, move_point(scaling, bone, frame_apply(&before, shape->points[i])));
        shape->radii[i] *= cbrt(factor_volume(scaling->factors[bone]));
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
        scale_shape(&bone->shapes[s], scaling, b);
    if (b == GROUND)
        return;
    double mass_factor = scaling->density * (scaling->even_mass ? 1 : factor_volume(factors));
    bone->mass *= mass_factor;
    bone->centre = move_point(scaling, b, bone->centre);
    bone->inertia = stretch_inertia(bone->inertia, factors, mass_factor);
    stretch_frame(&bone->in_bone, scaling, b);
    stretch_frame(&bone->in_parent, scaling, bone->parent);
    scale_slides(scope, body, bone, scaling->factors[bone->parent]);
}

// Under a warp, an object takes the stretch across its own width, so that paths keep their distance from it.
static Vec3 stretch_wrap(Wrap *wrap, const Scaling *scaling) {
    Frame before = wrap->frame;
    Vec3 along = stretch_frame(&wrap->frame, scaling, wrap->bone);
    double radius = wrap->radii.x, stretches[3];
    for (int i = 0; i < 3 && scaling->warp; i++)
        stretches[i] =
            vec_distance(
                move_point(scaling, wrap->bone, frame_apply(&before, vec_scale(vec_axis(i), radius))),
                move_point(scaling, wrap->bone, frame_apply(&before, vec_scale(vec_axis(i), -radius)))) /
            (2 * radius);
    return scaling->warp ? vec_from(stretches) : along;
}

static void scale_wrap(Wrap *wrap, const Scaling *scaling) {
    Vec3 along = stretch_wrap(wrap, scaling), factors = scaling->warp ? along : scaling->factors[wrap->bone];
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

static void scale_collider(Collider *collider, const Scaling *scaling) {
    Vec3 along = stretch_frame(&collider->frame, scaling, collider->bone),
         factors = scaling->factors[collider->bone];
    if (collider->kind != COLLIDER_BOX)
        along.x = collider->kind == COLLIDER_CAPSULE ? (along.x + along.y) / 2 : mean_factor(factors);
    collider->size = vec_times(collider->size, along);
}

// A moving point's path is stretched by the factors, and then shifted to where the warp takes it at rest.
static void scale_path(Scope *scope, Path *path, const Scaling *scaling, const Pose *rest) {
    for (PathPoint *point = path->points; point < path->points + path->point_count; point++) {
        point->at = move_point(scaling, point->bone, point->at);
        if (!point->moves)
            continue;
        Driven *moves = COPY(scope, Driven, point->moves, 3);
        Vec3 factors = scaling->factors[point->bone],
             at = {pose_driven(rest, &moves[0]).value, pose_driven(rest, &moves[1]).value,
                   pose_driven(rest, &moves[2]).value},
             shift = vec_sub(move_point(scaling, point->bone, at), vec_times(at, factors));
        for (int i = 0; i < 3; i++) {
            Function stretched = function_scaled(scope, &moves[i].function, 1, vec_at(factors, i));
            moves[i].function = function_raised(scope, &stretched, vec_at(shift, i));
        }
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

static void scale_geometry(Scope *scope, Body *body, const Scaling *scaling, const Pose *rest) {
    const Vec3 *factors = scaling->factors;
    for (int b = 0; b < body->bone_names.count; b++)
        scale_bone(scope, body, b, scaling);
    for (int w = 0; w < body->wrap_names.count; w++)
        scale_wrap(&body->wraps[w], scaling);
    for (int c = 0; c < body_cord_count(body); c++)
        scale_path(scope, &cord_of(body, c)->path, scaling, rest);
    for (int i = 0; i < 2 * body->bushing_count; i++)
        stretch_frame(&body->bushings[i / 2].frames[i % 2], scaling, body->bushings[i / 2].bones[i % 2]);
    for (int l = 0; l < body->loop_names.count; l++)
        body->loops[l].distance = body->loops[l].distance == 0 ? 0 : NAN;
    for (int i = 0; i < 2 * body->loop_names.count; i++)
        stretch_frame(&body->loops[i / 2].frames[i % 2], scaling, body->loops[i / 2].bones[i % 2]);
    for (int c = 0; c < body->collider_names.count; c++)
        scale_collider(&body->colliders[c], scaling);
    for (int e = 0; e < body->effector_names.count; e++) {
        Effector *effector = &body->effectors[e];
        effector->point = move_point(scaling, effector->bone, effector->point);
        effector->radius *= mean_factor(factors[effector->bone]);
    }
    for (int e = 0; e < body->eye_names.count; e++) {
        Eye *eye = &body->eyes[e];
        eye->point = move_point(scaling, eye->bone, eye->point);
        eye->radius *= mean_factor(factors[eye->bone]);
    }
    if (body->face)
        scale_face(body, factors);
    for (int m = 0; m < body->marker_names.count; m++)
        body->markers[m].point = move_point(scaling, body->markers[m].bone, body->markers[m].point);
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

// Sets each joint's frame in its parent so that the bones lie where the warp wants them. The loops are set
// aside meanwhile, for they close only once every bone is in its place.
static void place_joints(Scope *scope, Body *body, const BodyWarp *warp, const double *rest) {
    Body open = *body;
    open.loop_names = (Names){0};
    Pose *pose = pose_create(scope, skeleton_compile(scope, &open));
    pose_set(pose, warp->q ? warp->q : rest, NULL);
    for (int b = 1; b < body->bone_names.count; b++) {
        Bone *bone = &body->bones[b];
        Frame joint =
            frame_mul(frame_inverse(frame_mul(pose->frames[bone->parent], bone->in_parent)), pose->frames[b]);
        bone->in_parent = frame_mul(frame_mul(frame_inverse(warp->frames[bone->parent]), warp->frames[b]),
                                    frame_inverse(joint));
    }
}

Model *scale_body(Scope *scope, Body *body, const Build *build, const Scaling *scaling) {
    const double *before = rest_lengths(scope, build->skeleton);
    scale_geometry(scope, body, scaling, pose_create(scope, build->skeleton));
    if (scaling->warp)
        place_joints(scope, body, scaling->warp, build->skeleton->rest);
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
    if (!scaling->warp || scaling->warp->q)
        stand(body, build, skeleton, scaling->factors);
    return model_compile(scope, body);
}
