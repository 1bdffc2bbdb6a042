#include "tools/ontology/subset.h"

// Lengths that the loader worked out are rounded to this, so that the file can be read.
static const double PER_METRE = 1e7;

// Each array gives a part's index in the new body, or -1.
typedef struct {
    Scope *scope;
    const Body *from;
    Body *to;
    int *bones, *coordinates, *wraps;
} Copier;

Subset subset_create(Scope *scope, const Body *body) {
    return (Subset){NEW(scope, bool, body->bone_names.count), NEW(scope, bool, body->bone_names.count),
                    NEW(scope, bool, body->muscle_names.count), NEW(scope, bool, body->wrap_names.count)};
}

static double rounded(double length) {
    return round(length * PER_METRE) / PER_METRE;
}

static void copy_joint(const Copier *c, Bone *bone) {
    bone->axes = COPY(c->scope, Axis, bone->axes, bone->axis_count);
    for (Axis *axis = bone->axes; axis < bone->axes + bone->axis_count; axis++) {
        const Coordinate *old = &c->from->coordinates[axis->amount.coordinate];
        axis->amount.coordinate = c->coordinates[axis->amount.coordinate] = c->to->coordinate_names.count;
        *body_add_coordinate(c->scope, c->to, old->name, old->place) = *old;
    }
}

// A bone whose parent is left out hangs from the nearest that is kept, or from the ground.
static void copy_bone(const Copier *c, const Frame *rest, int b, bool free) {
    const Bone *old = &c->from->bones[b];
    int parent = old->parent;
    while (c->bones[parent] < 0)
        parent = c->from->bones[parent].parent;
    c->bones[b] = c->to->bone_names.count;
    Bone *bone = body_add_bone(c->scope, c->to, old->name, old->place);
    *bone = *old;
    bone->parent = c->bones[parent];
    Frame from_parent = frame_inverse(rest[parent]);
    if (free) {
        if (parent != old->parent)
            bone->in_parent = frame_mul(frame_mul(from_parent, rest[old->parent]), old->in_parent);
        copy_joint(c, bone);
    } else {
        bone->in_parent = frame_mul(from_parent, rest[b]);
        bone->in_bone = FRAME_IDENTITY;
        bone->axis_count = 0;
    }
    Vec3 at = bone->in_parent.origin,
         angles = vec_scale(rotation_to_xyz(bone->in_parent.rotation), 1 / DEGREE);
    angles = vec3(rounded(angles.x), rounded(angles.y), rounded(angles.z));
    bone->in_parent.origin = vec3(rounded(at.x), rounded(at.y), rounded(at.z));
    bone->in_parent.rotation = rotation_from_xyz(vec_scale(angles, DEGREE));
}

static void copy_muscle(const Copier *c, const Muscle *old) {
    Muscle *muscle = body_add_muscle(c->scope, c->to, old->name, old->kind, old->place);
    *muscle = *old;
    muscle->fibre_share = 0;
    muscle->fibre_length = rounded(old->fibre_length);
    muscle->tendon_length = rounded(old->tendon_length);
    Path *path = &muscle->path;
    path->points = COPY(c->scope, PathPoint, path->points, path->point_count);
    for (PathPoint *point = path->points; point < path->points + path->point_count; point++)
        *point = path_point(c->bones[point->bone],
                            vec3(rounded(point->at.x), rounded(point->at.y), rounded(point->at.z)));
    path->wraps = COPY(c->scope, PathWrap, path->wraps, path->wrap_count);
    for (int i = 0; i < path->wrap_count; i++)
        path->wraps[i].wrap = c->wraps[path->wraps[i].wrap];
}

// Returns whether all of them are in the new body.
static bool renumber(const Copier *c, int *coordinates, int count) {
    bool kept = true;
    for (int i = 0; i < count; i++) {
        coordinates[i] = c->coordinates[coordinates[i]];
        kept &= coordinates[i] >= 0;
    }
    return kept;
}

static void copy_limits(const Copier *c) {
    for (int i = 0; i < c->from->stop_count; i++) {
        Stop stop = c->from->stops[i];
        if (renumber(c, &stop.coordinate, 1))
            *APPEND(c->scope, c->to->stops, c->to->stop_count) = stop;
    }
    for (int i = 0; i < c->from->coupled_stop_count; i++) {
        CoupledStop stop = c->from->coupled_stops[i];
        if (renumber(c, stop.coordinates, stop.count))
            *APPEND(c->scope, c->to->coupled_stops, c->to->coupled_stop_count) = stop;
    }
    for (int i = 0; i < c->from->synergy_names.count; i++) {
        Synergy synergy = c->from->synergies[i];
        synergy.coordinates = COPY(c->scope, int, synergy.coordinates, synergy.count);
        if (renumber(c, synergy.coordinates, synergy.count))
            *body_add_synergy(c->scope, c->to, synergy.name, synergy.place) = synergy;
    }
}

// A loop is of use only while the bone at its first end moves.
static void copy_loops(const Copier *c, const Subset *subset) {
    for (int l = 0; l < c->from->loop_names.count; l++) {
        Loop loop = c->from->loops[l];
        if (!subset->joints[loop.bones[0]] || c->bones[loop.bones[1]] < 0)
            continue;
        for (int end = 0; end < 2; end++)
            loop.bones[end] = c->bones[loop.bones[end]];
        *body_add_loop(c->scope, c->to, loop.name, loop.place) = loop;
    }
}

static int *none_kept(Scope *scope, int count) {
    int *indices = NEW(scope, int, count);
    for (int i = 0; i < count; i++)
        indices[i] = -1;
    return indices;
}

Body *subset_body(Scope *scope, const Model *model, const Subset *subset, const char *path) {
    const Body *from = model->body;
    Body *to = body_create(scope, path);
    const Copier c = {scope,
                      from,
                      to,
                      none_kept(scope, from->bone_names.count),
                      none_kept(scope, from->coordinate_names.count),
                      none_kept(scope, from->wrap_names.count)};
    to->engine = from->engine;
    to->timestep = from->timestep;
    to->gravity = from->gravity;
    to->person = from->person;
    c.bones[GROUND] = GROUND;
    for (int b = 1; b < from->bone_names.count; b++)
        if (subset->bones[b])
            copy_bone(&c, model->skeleton->rest_frames, b, subset->joints[b]);
    for (int w = 0; w < from->wrap_names.count; w++)
        if (subset->wraps[w]) {
            Wrap wrap = from->wraps[w];
            wrap.bone = c.bones[wrap.bone];
            c.wraps[w] = to->wrap_names.count;
            *body_add_wrap(scope, to, wrap.name, wrap.place) = wrap;
        }
    for (int m = 0; m < from->muscle_names.count; m++)
        if (subset->muscles[m])
            copy_muscle(&c, &from->muscles[m]);
    for (const Marker *m = from->markers; m < from->markers + from->marker_names.count; m++)
        if (c.bones[m->bone] >= 0)
            body_set_marker(scope, to, (Marker){m->name, c.bones[m->bone], m->point, m->fixed}, NOWHERE);
    copy_limits(&c);
    copy_loops(&c, subset);
    return to;
}
