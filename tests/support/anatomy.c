#include "tests/support/anatomy.h"

#include "base/text.h"
#include "body/import/sculpt.h"

// A path is sampled this finely, and not this near its ends.
static const double SAMPLE_SPACING = 0.003, ATTACHMENT = 0.012;

static bool is_among(const char *name, const char *const *parts) {
    for (const char *const *part = parts; part && *part; part++)
        if (strstr(name, *part))
            return true;
    return !parts;
}

int dof_named(const Model *model, const char *name) {
    int dof = model->skeleton
                  ->dof_of[names_require(scope, &model->body->coordinate_names, name, "coordinate", NOWHERE)];
    assert_true(dof >= 0);
    return dof;
}

static void add_synergy(const Model *model, const Synergy *synergy, double value, double *q) {
    for (int i = 0; i < synergy->count; i++)
        q[model->skeleton->dof_of[synergy->coordinates[i]]] += value * synergy->weights[i];
}

double *pose_from(const Model *model, const char *text) {
    double *q = COPY(scope, double, model->skeleton->rest, model->skeleton->dof_count), degrees = 0;
    char *rest = scope_format(scope, "%s", text);
    for (const char *name; (name = strtok_r(rest, " ", &rest));) {
        assert_true(text_number(strtok_r(rest, " ", &rest), &degrees));
        int synergy = names_exact(&model->body->synergy_names, name);
        if (synergy >= 0)
            add_synergy(model, &model->body->synergies[synergy], degrees * DEGREE, q);
        else
            q[dof_named(model, name)] = degrees * DEGREE;
    }
    return q;
}

static bool within_coupled_stops(const Model *model, const double *q, double share) {
    const Body *body = model->body;
    for (int s = 0; s < body->coupled_stop_count; s++) {
        double values[MOST_COUPLED], slopes[MOST_COUPLED];
        for (int i = 0; i < body->coupled_stops[s].count; i++) {
            int c = body->coupled_stops[s].coordinates[i], dof = model->skeleton->dof_of[c];
            values[i] = dof < 0 ? body->coordinates[c].rest : q[dof];
        }
        if (coupled_stop_level(body, &body->coupled_stops[s], values, slopes) > share)
            return false;
    }
    return true;
}

double *natural_pose(const Model *model, Random *random, double share, const char *const *parts) {
    const Body *body = model->body;
    const Skeleton *skeleton = model->skeleton;
    double *q = NEW(scope, double, skeleton->dof_count);
    do {
        for (int d = 0; d < skeleton->dof_count; d++) {
            const Coordinate *c = skeleton_coordinate(skeleton, d);
            q[d] = is_among(c->name, parts) ? lerp(c->rest, random_between(random, c->low, c->high), share)
                                            : c->rest;
        }
        for (const Synergy *s = body->synergies; s && s < body->synergies + body->synergy_names.count; s++)
            for (int i = 0; i < s->count; i++)
                q[skeleton->dof_of[s->coordinates[i]]] = body->coordinates[s->coordinates[i]].rest;
        for (const Synergy *s = body->synergies; s && s < body->synergies + body->synergy_names.count; s++)
            if (is_among(s->name, parts))
                add_synergy(model, s, share * random_between(random, s->low, s->high), q);
    } while (!within_coupled_stops(model, q, share));
    return q;
}

// With every muscle fully active.
static Statics *tensed(Scope *scratch, const Model *model, const double *q) {
    Statics *statics = statics_create(scratch, model->musculature, 0);
    statics_pose(statics, q, NULL, NULL);
    for (int m = 0; m < model->musculature->muscle_count; m++)
        statics->activations[m] = 1;
    statics_evaluate(statics);
    return statics;
}

double moment_arm(const Model *model, const double *q, const char *muscle, const char *coordinate) {
    Scope *scratch = scope_child(scope);
    double arm = statics_arm(tensed(scratch, model, q),
                             names_require(scope, &model->body->muscle_names, muscle, "muscle", NOWHERE),
                             dof_named(model, coordinate));
    scope_destroy(scratch);
    return arm;
}

static double one_way(const Statics *statics, int dof, double sign) {
    double moment = 0;
    for (int m = 0; m < statics->musculature->muscle_count; m++)
        moment += fmax(0, sign * statics_arm(statics, m, dof) * statics->states[m].force);
    return moment;
}

double greatest_moment(const Model *model, const double *q, const char *coordinate, double sign) {
    Scope *scratch = scope_child(scope);
    double moment = one_way(tensed(scratch, model, q), dof_named(model, coordinate), sign);
    scope_destroy(scratch);
    return moment;
}

Worst weakest_side(const Model *model, const double *q, const char *const *parts) {
    Scope *scratch = scope_child(scope);
    const Statics *statics = tensed(scratch, model, q);
    Worst worst = {.value = INFINITY};
    for (int d = 0; d < model->skeleton->dof_count; d++) {
        const char *name = skeleton_coordinate(model->skeleton, d)->name;
        for (int sign = -1; sign <= 1 && is_among(name, parts); sign += 2) {
            double moment = one_way(statics, d, sign);
            if (moment < worst.value)
                worst = (Worst){moment, name, sign > 0 ? "up" : "down"};
        }
    }
    scope_destroy(scratch);
    return worst;
}

static Worst extreme_fibre(const Model *model, const double *q, const char *const *parts, double sign) {
    Scope *scratch = scope_child(scope);
    const Statics *statics = tensed(scratch, model, q);
    Worst worst = {.value = -sign * INFINITY};
    for (int m = 0; m < model->musculature->muscle_count; m++) {
        const Muscle *muscle = &model->body->muscles[m];
        double stretch = statics->states[m].fibre_length / muscle->fibre_length;
        if (is_among(muscle->name, parts) && sign * stretch > sign * worst.value)
            worst = (Worst){stretch, muscle->name, ""};
    }
    scope_destroy(scratch);
    return worst;
}

Worst shortest_fibre(const Model *model, const double *q, const char *const *parts) {
    return extreme_fibre(model, q, parts, -1);
}

Worst longest_fibre(const Model *model, const double *q, const char *const *parts) {
    return extreme_fibre(model, q, parts, 1);
}

// How far each bone's shapes reach from its origin.
static double *bone_extents(Scope *scratch, const Body *body) {
    double *extents = NEW(scratch, double, body->bone_names.count);
    for (int b = 1; b < body->bone_names.count; b++)
        for (int s = 0; s < body->bones[b].shape_count; s++) {
            const Shape *shape = &body->bones[b].shapes[s];
            double extent = shape->kind == SHAPE_ELLIPSOID ? vec_length(shape->size) : 0;
            for (int i = 0; i < shape->point_count; i++)
                extent = fmax(extent, vec_length(shape->points[i]) + shape->radii[i]);
            extents[b] = fmax(extents[b], vec_length(shape->frame.origin) + extent);
        }
    return extents;
}

static void sound_bones(const Pose *pose, const double *extents, Vec3 point, const char *muscle,
                        Worst *worst) {
    const Body *body = pose->skeleton->body;
    for (int b = 1; b < body->bone_names.count; b++) {
        if (vec_distance(point, pose->frames[b].origin) > extents[b])
            continue;
        const Bone *bone = &body->bones[b];
        double depth =
            -shapes_distance(bone->shapes, bone->shape_count, frame_unapply(&pose->frames[b], point));
        if (depth > worst->value)
            *worst = (Worst){depth, muscle, bone->name};
    }
}

Worst deepest_in_bone(const Model *model, const double *q, const char *const *parts) {
    Scope *scratch = scope_child(scope);
    Pose *pose = pose_create(scratch, model->skeleton);
    Trace *trace = NEW(scratch, Trace, 1);
    const double *extents = bone_extents(scratch, model->body);
    Worst worst = {0, "none", "none"};
    pose_set(pose, q, NULL);
    for (int m = 0; m < model->musculature->muscle_count; m++) {
        const Muscle *muscle = &model->body->muscles[m];
        if (!is_among(muscle->name, parts))
            continue;
        Drawing drawing;
        path_trace(&muscle->path, pose, trace, &drawing);
        for (const Vec3 *p = drawing.points, *end = p + drawing.count - 1; p < end; p++)
            for (int i = 0, count = 1 + (int)(vec_distance(p[0], p[1]) / SAMPLE_SPACING); i < count; i++) {
                Vec3 point = vec_lerp(p[0], p[1], (double)i / count);
                if (fmin(vec_distance(point, drawing.points[0]), vec_distance(point, *end)) > ATTACHMENT)
                    sound_bones(pose, extents, point, muscle->name, &worst);
            }
    }
    scope_destroy(scratch);
    return worst;
}

Worst lack_to_hold(const Model *model, const double *q, double kilograms) {
    Scope *scratch = scope_child(scope);
    Statics *statics = statics_create(scratch, model->musculature, 0);
    for (int e = 0; e < model->body->effector_names.count; e++)
        statics->external->held[e] = model->body->effectors[e].gazes ? 0 : kilograms;
    for (int d = 0; d < model->skeleton->dof_count; d++)
        statics->weights[d] = 10 / (0.02 * statics->strengths[d] +
                                    0.01 * skeleton_coordinate(model->skeleton, d)->stiffness + 1e-3);
    statics_pose(statics, q, NULL, NULL);
    statics_solve(statics, NULL, 0);
    Worst worst = {0, "none", ""};
    for (int d = 0; d < model->skeleton->dof_count; d++) {
        double lack = fabs(statics->reserves[d]) * statics->weights[d] / 10;
        if (lack > worst.value)
            worst = (Worst){lack, skeleton_coordinate(model->skeleton, d)->name,
                            statics->reserves[d] > 0 ? "up" : "down"};
    }
    scope_destroy(scratch);
    return worst;
}
