#include "control/locomotion/stand_in.h"

// The waist gives as much as a trunk that the reflexes hold: about x, y and z, it has these natural
// frequencies, in rad/s, and this damping ratio. It is this share of the way from the pelvis up to the
// trunk's centre of mass.
static const Vec3 WAIST_RATES = {8.5, 20, 7.8};
static const double WAIST_DAMPING = 0.15, WAIST_HEIGHT = 0.3;

typedef struct {
    Scope *scope;
    const Biped *biped;
    const Body *whole;
    Body *body;
    int *bone_of;   // [bones]: the one that stands for it
    Frame *in_bone; // [bones]: its frame in that one's
} Builder;

static bool is_upper(const Biped *biped, int bone) {
    const Link *links = biped->model->skeleton->links;
    return bone != GROUND && biped_side(biped, bone) < 0 &&
           links[bone].last_mobility != links[biped->pelvis].last_mobility;
}

static void add_waist(const Builder *b, Bone *trunk) {
    for (int a = 0; a < 3; a++) {
        double inertia = vec_at(mat_column(&trunk->inertia, a), a) +
                         trunk->mass * (a == 1 ? 0 : square(trunk->centre.y)),
               rate = vec_at(WAIST_RATES, a);
        *APPEND(b->scope, trunk->axes, trunk->axis_count) =
            (Axis){false, vec_axis(a), driven_by(b->body->coordinate_names.count)};
        Coordinate *c = body_add_coordinate(b->scope, b->body,
                                            scope_format(b->scope, "stand-in waist %c", "xyz"[a]), NOWHERE);
        c->stiffness = inertia * rate * rate;
        c->damping = 2 * WAIST_DAMPING * inertia * rate;
    }
}

static void add_trunk(const Builder *b) {
    const Frame *frames = b->biped->upright->frames;
    Inertia sum = {0};
    for (int i = 1; i < b->whole->bone_names.count; i++) {
        const Bone *bone = &b->whole->bones[i];
        Inertia own = inertia_in_world(&frames[i], bone->mass, bone->centre, bone->inertia);
        sum = is_upper(b->biped, i) ? inertia_add(&sum, &own) : sum;
    }
    Vec3 centre = vec_scale(sum.moment, 1 / sum.mass);
    Frame waist = {MAT3_IDENTITY,
                   {centre.x, lerp(frames[b->biped->pelvis].origin.y, centre.y, WAIST_HEIGHT), centre.z}};
    for (int i = 1; i < b->whole->bone_names.count; i++)
        if (is_upper(b->biped, i)) {
            b->bone_of[i] = b->body->bone_names.count;
            b->in_bone[i] = frame_mul(frame_inverse(waist), frames[i]);
        }
    Bone *trunk = body_add_bone(b->scope, b->body, "stand-in trunk", NOWHERE);
    trunk->parent = b->bone_of[b->biped->pelvis];
    trunk->in_parent = frame_mul(frame_inverse(frames[b->biped->pelvis]), waist);
    trunk->mass = sum.mass;
    trunk->centre = vec_sub(centre, waist.origin);
    trunk->inertia = mat_add(sum.tensor, parallel_axis(-sum.mass, centre));
    add_waist(b, trunk);
}

// The coordinates keep their numbers, and those of the bones that go are locked.
static void add_skeleton(const Builder *b) {
    const Skeleton *skeleton = b->biped->model->skeleton;
    for (const Coordinate *c = b->whole->coordinates;
         c < b->whole->coordinates + b->whole->coordinate_names.count; c++)
        *body_add_coordinate(b->scope, b->body, c->name, c->place) = *c;
    for (const Mobility *m = skeleton->mobilities; m < skeleton->mobilities + skeleton->mobility_count; m++)
        b->body->coordinates[skeleton->coordinate_of[m->dof]].locked |= is_upper(b->biped, m->bone);
    b->in_bone[GROUND] = FRAME_IDENTITY;
    for (int i = 1; i < skeleton->bone_count; i++) {
        if (is_upper(b->biped, i))
            continue;
        b->bone_of[i] = b->body->bone_names.count;
        b->in_bone[i] = FRAME_IDENTITY;
        Bone *bone = body_add_bone(b->scope, b->body, b->whole->bones[i].name, NOWHERE);
        *bone = b->whole->bones[i];
        bone->parent = b->bone_of[bone->parent];
    }
    add_trunk(b);
    for (const Stop *stop = b->whole->stops; stop < b->whole->stops + b->whole->stop_count; stop++)
        if (!b->body->coordinates[stop->coordinate].locked)
            *APPEND(b->scope, b->body->stops, b->body->stop_count) = *stop;
    for (const CoupledStop *stop = b->whole->coupled_stops;
         stop < b->whole->coupled_stops + b->whole->coupled_stop_count; stop++)
        if (!b->body->coordinates[stop->coordinates[0]].locked)
            *APPEND(b->scope, b->body->coupled_stops, b->body->coupled_stop_count) = *stop;
}

static void add_cord(const Builder *b, const Muscle *cord) {
    Muscle *copy = body_add_muscle(b->scope, b->body, cord->name, cord->kind, cord->place);
    *copy = *cord;
    copy->fibre_share = 0; // its lengths are fitted already
    copy->path.points = COPY(b->scope, PathPoint, cord->path.points, cord->path.point_count);
    for (PathPoint *point = copy->path.points; point < copy->path.points + copy->path.point_count; point++) {
        point->at = frame_apply(&b->in_bone[point->bone], point->at);
        point->bone = b->bone_of[point->bone];
    }
}

static bool is_on_leg(const Builder *b, const Path *path) {
    for (int p = 0; p < path->point_count; p++)
        if (biped_side(b->biped, path->points[p].bone) >= 0)
            return true;
    return false;
}

static void add_soft_parts(const Builder *b) {
    const Body *whole = b->whole;
    for (const Wrap *wrap = whole->wraps; wrap < whole->wraps + whole->wrap_names.count; wrap++) {
        Wrap *copy = body_add_wrap(b->scope, b->body, wrap->name, wrap->place);
        *copy = *wrap;
        copy->bone = b->bone_of[wrap->bone];
        copy->frame = frame_mul(b->in_bone[wrap->bone], wrap->frame);
    }
    for (int side = 0; side < 2; side++)
        for (int j = 0; j < b->biped->groups[side].muscle_count; j++)
            add_cord(b, &whole->muscles[b->biped->groups[side].muscles[j]]);
    for (int l = 0; l < whole->ligament_names.count; l++)
        if (is_on_leg(b, &whole->ligaments[l].path))
            add_cord(b, &whole->ligaments[l]);
    for (const Collider *c = whole->colliders; c < whole->colliders + whole->collider_names.count; c++) {
        Collider *copy = body_add_collider(b->scope, b->body, c->name, c->place);
        *copy = *c;
        copy->bone = b->bone_of[c->bone];
        if (biped_side(b->biped, c->bone) >= 0)
            continue;
        // These are only to lie on, after a fall.
        copy->frame = frame_mul(b->in_bone[c->bone], c->frame);
        copy->meets_only_listed = true;
        copy->listed_count = 0;
    }
    b->body->collider_groups = whole->collider_groups;
}

// They only carry what is held, each where the upright body has it.
static void add_effectors(const Builder *b) {
    const Body *whole = b->whole;
    for (const Effector *e = whole->effectors; e < whole->effectors + whole->effector_names.count; e++) {
        Effector *copy = body_add_effector(b->scope, b->body, e->name, e->place);
        copy->bone = b->bone_of[e->bone];
        copy->point = frame_apply(&b->in_bone[e->bone], e->point);
    }
}

StandIn stand_in_for(Scope *scope, const Biped *biped) {
    const Body *whole = biped->model->body;
    if (!is_upper(biped, biped->head))
        return (StandIn){.biped = biped};
    Builder builder = {scope,
                       biped,
                       whole,
                       body_create(scope, whole->path),
                       NEW(scope, int, whole->bone_names.count),
                       NEW(scope, Frame, whole->bone_names.count)};
    builder.body->gravity = whole->gravity;
    builder.body->contact = whole->contact;
    add_skeleton(&builder);
    add_soft_parts(&builder);
    add_effectors(&builder);
    for (int side = 0; side < 2; side++)
        builder.body->feet[side] = builder.bone_of[whole->feet[side]];
    return (StandIn){biped_create(scope, model_compile(scope, builder.body), false), builder.bone_of,
                     builder.in_bone};
}
