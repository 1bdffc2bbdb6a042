// Iterated closest points with Gaussian priors. Each bone moves freely, and joints hold them together as
// stiff springs do. A stage adds its unknowns to those before it, so a later one can still explain better
// what an earlier one took up.
#include "tools/registration/fit.h"

#include <stdlib.h>

enum {
    TWIST = 6,
    MOST_PAIRS = 8000,
    LEAST_PAIRS = 120,
    MOST_BONE_PAIRS = 700,
    WARP_TERMS = 450,
    DETAIL_TERMS = 220,
    DETAIL_PAIRS = 1200,
    DETAIL_ROUNDS = 8
};
static const int ROUNDS[STAGES] = {20, 12, 8};
static const char *const STAGE_NAMES[STAGES] = {"fitting the joints", "fitting the sizes",
                                                "fitting the warp"};

// How much people differ, as standard deviations: our own estimates.
static const double WHOLE_STRAINS[] = {0.2, 0.03, 0.01},
                    BONE_STRAINS[] = {0.03, 0.03, 0.01}; // even, along an axis, shear
static const double WARP_STRAIN = 0.025, FAT = 0.01;
static const double LEAST_DETAIL_STRAIN = 0.04, MOST_DETAIL_STRAIN = 0.2,
                    DETAIL_LENGTH = 0.018;                                               // the last in m
static const double FINEST_WARP = 0.02, FINEST_UNDER_SKIN = 0.07, FINEST_DETAIL = 0.005; // m
// Neighbouring pairs err alike, so each counts as if its noise were this many times the usual gap.
static const double CORRELATION = 3, LEAST_NOISE = 2e-4;

typedef struct {
    Scope *scope;
    const Scans *scans;
    BodyDeformation *d;
    bool skin;
    int bones, pairs_each;
    int fat, whole, strains, warp, size; // where each kind of unknown starts; the bones' twists come first
    NormalEquations equations;
    JointFreedom *joints; // [bone_count]
    Pair *pairs;
} Fitter;

// The target's own surface where the deformation puts it.
static Cloud place_cloud(Scope *scope, const BodyDeformation *d, const Target *target) {
    const Cloud *own = &target->own;
    MeshSamples moved = {NEW(scope, Vec3, own->count), NEW(scope, Vec3, own->count), own->count};
    for (int i = 0; i < own->count; i++) {
        const Frame *move = &d->moves[target->bones[i]];
        moved.points[i] = frame_apply(
            move, vec_step(deformed_shape(d, target->bones[i], own->points[i]), own->normals[i], d->fat));
        moved.normals[i] = mat_apply(&move->rotation, own->normals[i]);
    }
    return cloud_of_samples(scope, moved, square(own->spacing * (1 + d->whole.values[0])) * own->count);
}

static Vec3 pivot_of(const BodyDeformation *d, int bone) {
    return frame_apply(&d->moves[bone], d->strains[bone].centre);
}

// Adds to the row in hand how a bone's point, which is now at `place`, moves along a direction in the scan.
static void add_point(Fitter *f, int bone, Vec3 point, Vec3 place, Vec3 direction) {
    NormalEquations *e = &f->equations;
    Vec3 own = mat_unapply(&f->d->moves[bone].rotation, direction);
    equations_terms(e, TWIST * bone, vec_cross(vec_sub(place, pivot_of(f->d, bone)), direction));
    equations_terms(e, TWIST * bone + 3, direction);
    for (int mode = 0; mode < STRAINS; mode++) {
        equations_term(e, f->whole + mode, vec_dot(own, strain_mode(&f->d->whole, mode, point)));
        equations_term(e, f->strains + STRAINS * bone + mode,
                       vec_dot(own, strain_mode(&f->d->strains[bone], mode, point)));
    }
    radial_field_terms(&f->d->warp, point, own, e, f->warp);
}

static int by_gap(const void *first, const void *second) {
    double a = fabs(((const Pair *)first)->gap), b = fabs(((const Pair *)second)->gap);
    return (a > b) - (a < b);
}

// The usual gap, from their median. It sorts them.
static double find_noise(Pair *pairs, int count) {
    qsort(pairs, (size_t)count, sizeof *pairs, by_gap);
    return count ? fmax(1.48 * fabs(pairs[count / 2].gap), LEAST_NOISE) : 1;
}

// Cauchy's weights let go of pairs that lie much further apart than `tolerance`.
static double pair_deviation(const Pair *pair, double noise, double tolerance) {
    return CORRELATION * noise * sqrt(1 + square(pair->gap / fmax(3 * noise, tolerance)));
}

static void add_target(Fitter *f, const Target *target, double tolerance) {
    Scope *scratch = scope_child(f->scope);
    Cloud placed = place_cloud(scratch, f->d, target);
    tolerance *= target->own.radius;
    int count = clouds_pair(&placed, &target->scan, f->pairs_each, 2 * tolerance, f->pairs);
    double noise = find_noise(f->pairs, count);
    for (const Pair *pair = f->pairs; pair < f->pairs + count; pair++) {
        add_point(f, target->bones[pair->own], target->own.points[pair->own], placed.points[pair->own],
                  pair->direction);
        equations_term(&f->equations, f->fat, f->skin * vec_dot(pair->direction, placed.normals[pair->own]));
        equations_row(&f->equations, pair->gap, pair_deviation(pair, noise, tolerance));
    }
    scope_destroy(scratch);
}

// Three directions, along which a vector of this covariance has independent parts of unit deviation.
static Mat3 whiten(Mat3 covariance) {
    Vec3 basis[3];
    for (int i = 0; i < 3; i++) {
        basis[i] = vec_axis(i);
        for (int k = 0; k < i; k++)
            basis[i] = vec_step(basis[i], basis[k], -vec_dot(mat_apply(&covariance, basis[k]), basis[i]));
        basis[i] = vec_scale(basis[i], 1 / sqrt(vec_dot(basis[i], mat_apply(&covariance, basis[i]))));
    }
    return (Mat3){basis[0], basis[1], basis[2]};
}

// The slope of w·r by a small turn after the rotation whose vector is r: the inverse left Jacobian's
// transpose on w.
static Vec3 turn_slope(Vec3 r, Vec3 w) {
    double angle = vec_length(r),
           c = angle > 1e-3 ? 1 / square(angle) - 0.5 / (angle * tan(angle / 2)) : 1.0 / 12;
    return vec_step(vec_step(w, vec_cross(r, w), 0.5), vec_cross(r, vec_cross(r, w)), c);
}

static void add_joint(Fitter *f, int bone) {
    const JointFreedom *joint = &f->joints[bone];
    int parent = f->d->reference->skeleton->body->bones[bone].parent;
    const Frame *own = &f->d->moves[bone], *above = &f->d->moves[parent];
    Vec3 ends[] = {frame_apply(own, deformed_shape(f->d, bone, joint->centre)),
                   frame_apply(above, deformed_shape(f->d, parent, joint->centre))},
         turn = rotation_to_vector(mat_mul(mat_transpose(above->rotation), own->rotation));
    Mat3 shifts = mat_mul(above->rotation, whiten(mat_add(joint->shift, joint->shift_slack))),
         turns = whiten(mat_add(joint->turn, joint->turn_slack));
    for (int i = 0; i < 3; i++) {
        Vec3 direction = mat_column(&shifts, i),
             slope = mat_apply(&above->rotation, turn_slope(turn, mat_column(&turns, i)));
        add_point(f, bone, joint->centre, ends[0], direction);
        add_point(f, parent, joint->centre, ends[1], vec_scale(direction, -1));
        equations_row(&f->equations, vec_dot(direction, vec_sub(ends[1], ends[0])), 1);
        equations_terms(&f->equations, TWIST * bone, slope);
        equations_terms(&f->equations, TWIST * parent, vec_scale(slope, -1));
        equations_row(&f->equations, -vec_dot(mat_column(&turns, i), turn), 1);
    }
}

static void restrain(NormalEquations *e, int column, double value, double deviation) {
    equations_term(e, column, 1);
    equations_row(e, -value, deviation);
}

static void restrain_strain(NormalEquations *e, int first, const Strain *strain, const double deviations[3],
                            double share) {
    for (int mode = 0; mode < STRAINS; mode++)
        restrain(e, first + mode, strain->values[mode], share * deviations[(mode + 2) / 3]);
}

static void add_priors(Fitter *f) {
    NormalEquations *e = &f->equations;
    for (int i = 0; i < TWIST * f->bones; i++)
        restrain(e, i, 0, i % TWIST < 3 ? 0.3 : 1); // rad or m; it only damps the step
    restrain(e, f->fat, f->d->fat, FAT);
    restrain_strain(e, f->whole, &f->d->whole, WHOLE_STRAINS, 1);
    for (int b = 0; b < f->bones; b++)
        restrain_strain(e, f->strains + STRAINS * b, &f->d->strains[b], BONE_STRAINS,
                        b == GROUND ? 1e-3
                        : f->skin   ? 0.5
                                    : 1);
    radial_field_restrain(&f->d->warp, e, f->warp);
}

static void take_step(Fitter *f) {
    const NormalEquations *e = &f->equations;
    BodyDeformation *d = f->d;
    for (int b = 0; b < f->bones; b++) {
        Vec3 pivot = pivot_of(d, b);
        Mat3 turn = rotation_from_vector(vec_limit(vec_from(&e->vector[TWIST * b]), 0.6));
        Vec3 origin = vec_add(vec_sub(pivot, mat_apply(&turn, pivot)), vec_from(&e->vector[TWIST * b + 3]));
        d->moves[b] = frame_mul((Frame){turn, origin}, d->moves[b]);
    }
    for (int i = f->fat; i < min_int(e->size, f->warp); i++) {
        int mode = (i - f->whole) % STRAINS;
        *(i == f->fat      ? &d->fat
          : i < f->strains ? &d->whole.values[mode]
                           : &d->strains[(i - f->strains) / STRAINS].values[mode]) += e->vector[i];
    }
    radial_field_step(&d->warp, e, f->warp);
}

// Pairs count up to a distance that shrinks through the stage, as a share of each target's radius.
static void run_stage(Fitter *f, FitStage stage, const Progress *progress) {
    static const double TOLERANCES[STAGES][2] = {{0.6, 0.1}, {0.2, 0.04}, {0.08, 0.02}};
    for (int round = 0; round < ROUNDS[stage]; round++) {
        equations_start(&f->equations, stage == STAGE_JOINTS  ? f->whole + 1
                                       : stage == STAGE_SIZES ? f->warp
                                                              : f->size);
        double share = round / (ROUNDS[stage] - 1.0),
               tolerance = pow(TOLERANCES[stage][0], 1 - share) * pow(TOLERANCES[stage][1], share);
        for (int t = 0; t < f->scans->count; t++)
            add_target(f, &f->scans->targets[t], f->skin ? tolerance / 2 : tolerance);
        for (int b = 1; b < f->bones && !f->d->separate; b++)
            add_joint(f, b);
        add_priors(f);
        equations_solve(&f->equations);
        take_step(f);
        progress->report(progress->context, STAGE_NAMES[stage], (round + 1.0) / ROUNDS[stage]);
    }
}

// What the shared warp is too coarse for, and where neighbouring bones differ in opposite ways.
// The further the bone is from its scan after the sizes, the more detail it is allowed.
static void fit_detail(Fitter *f, const Target *target, double distance) {
    RadialField *detail = &f->d->details[target->bone];
    const Mat3 *turn = &f->d->moves[target->bone].rotation;
    *detail = radial_field_lay(f->scope, target->own.points, target->own.count,
                               fmin(0.7 * target->own.radius, 0.04), FINEST_DETAIL, DETAIL_TERMS,
                               clamp(distance / DETAIL_LENGTH, LEAST_DETAIL_STRAIN, MOST_DETAIL_STRAIN));
    for (int round = 0; round < DETAIL_ROUNDS; round++) {
        Scope *scratch = scope_child(f->scope);
        Cloud placed = place_cloud(scratch, f->d, target);
        double tolerance = fmax(0.03 * target->own.radius, 2 * distance);
        int count = clouds_pair(&placed, &target->scan, DETAIL_PAIRS, 3 * tolerance, f->pairs);
        double noise = find_noise(f->pairs, count);
        equations_start(&f->equations, 3 * detail->count);
        for (const Pair *pair = f->pairs; pair < f->pairs + count; pair++) {
            radial_field_terms(detail, target->own.points[pair->own], mat_unapply(turn, pair->direction),
                               &f->equations, 0);
            equations_row(&f->equations, pair->gap, pair_deviation(pair, noise, tolerance));
        }
        radial_field_restrain(detail, &f->equations, 0);
        equations_solve(&f->equations);
        radial_field_step(detail, &f->equations, 0);
        scope_destroy(scratch);
    }
}

static RadialField lay_warp(Scope *scope, const Scans *scans, bool skin) {
    Vec3 *points = NULL;
    int count = 0;
    Box box = BOX_EMPTY;
    for (const Target *t = scans->targets; t < scans->targets + scans->count; t++)
        for (int i = 0; i < t->own.count; i += 5)
            box = box_include(box, *APPEND(scope, points, count) = t->own.points[i], 0);
    return radial_field_lay(scope, points, count, 0.6 * vec_length(box_size(box)),
                            skin ? FINEST_UNDER_SKIN : FINEST_WARP, WARP_TERMS, WARP_STRAIN);
}

// Every bone starts where the best rigid alignment puts it: that of all the scans, or of its own if they are
// separate.
static void start(Fitter *f) {
    const Scans *scans = f->scans;
    BodyDeformation *d = f->d;
    Match *matches = NEW(f->scope, Match, scans->count);
    double size = 0;
    for (int t = 0; t < scans->count; t++) {
        matches[t] = (Match){&scans->targets[t].own, &scans->targets[t].scan};
        d->whole.centre = vec_step(d->whole.centre, scans->targets[t].own.centre, 1.0 / scans->count);
        size += scans->targets[t].alone.scale / scans->count;
    }
    Alignment whole =
        scans->count == 1 || d->separate ? scans->targets->alone : align(f->scope, matches, scans->count);
    d->whole.values[0] = size - 1;
    for (int b = 0; b < f->bones; b++) {
        d->strains[b] = (Strain){b == GROUND ? d->whole.centre : scans->surfaces[b].centre,
                                 scans->reference->frames[b].rotation,
                                 {0}};
        Alignment own = whole;
        for (const Target *t = scans->targets; t < scans->targets + scans->count && d->separate; t++)
            own = t->bone == b ? t->alone : own;
        Vec3 anchor = d->separate ? d->strains[b].centre : d->whole.centre;
        d->moves[b] = (Frame){own.frame.rotation,
                              vec_sub(frame_apply(&own.frame, vec_scale(anchor, own.scale)),
                                      mat_apply(&own.frame.rotation, deformed_shape(d, b, anchor)))};
        if (b != GROUND)
            f->joints[b] = joint_freedom(scans->reference, b, f->skin);
    }
}

Registration register_body(Scope *scope, const Scans *scans, bool separate, const Progress *progress) {
    int bones = scans->reference->skeleton->bone_count;
    bool skin = scans->targets->bone < 0;
    Registration result = {{.reference = scans->reference,
                            .whole.axes = MAT3_IDENTITY,
                            .strains = NEW(scope, Strain, bones),
                            .warp = lay_warp(scope, scans, skin),
                            .details = NEW(scope, RadialField, bones),
                            .moves = NEW(scope, Frame, bones),
                            .separate = separate},
                           scope_alloc(scope, (size_t)scans->count, sizeof *result.distances)};
    Fitter f = {.scope = scope,
                .scans = scans,
                .d = &result.deformation,
                .skin = skin,
                .bones = bones,
                .pairs_each = skin
                                  ? MOST_PAIRS / 2
                                  : (int)clamp(MOST_PAIRS / 2.0 / scans->count, LEAST_PAIRS, MOST_BONE_PAIRS),
                .fat = TWIST * bones,
                .whole = TWIST * bones + 1,
                .joints = NEW(scope, JointFreedom, bones),
                .pairs = NEW(scope, Pair, MOST_PAIRS)};
    f.strains = f.whole + STRAINS;
    f.warp = f.strains + STRAINS * bones;
    f.size = f.warp + 3 * f.d->warp.count;
    f.equations = equations_create(scope, max_int(f.size, 3 * DETAIL_TERMS));
    start(&f);
    for (FitStage stage = 0; stage < STAGES; stage++) {
        run_stage(&f, stage, progress);
        for (int t = 0; t < scans->count; t++) {
            Scope *scratch = scope_child(scope);
            if (stage == STAGE_WARP && !skin) {
                fit_detail(&f, &scans->targets[t], result.distances[t][STAGE_SIZES]);
                progress->report(progress->context, "fitting each bone's detail", (t + 1.0) / scans->count);
            }
            Cloud placed = place_cloud(scratch, f.d, &scans->targets[t]);
            result.distances[t][stage] = cloud_distance(&placed, &scans->targets[t].scan);
            scope_destroy(scratch);
        }
    }
    return result;
}
