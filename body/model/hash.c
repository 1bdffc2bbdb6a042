// Stored nets name their body by this digest, so it must not change for a body that already loads.
// A new property may enter only where it differs from its default.
#include "base/text.h"
#include "body/model/body.h"

// Rounding hides last-bit differences between maths libraries.
static void add(uint64_t *hash, double value) {
    uint64_t rounded = (uint64_t)llround(clamp(value, -LARGEST, LARGEST) * 0x1p24);
    for (int shift = 0; shift < 64; shift += 8) {
        unsigned char byte = (unsigned char)(rounded >> shift);
        *hash = hash_bytes(*hash, &byte, 1);
    }
}

static void add_all(uint64_t *hash, const double *values, int count) {
    for (int i = 0; i < count; i++)
        add(hash, values[i]);
}

#define ADD(...) add_all(hash, (const double[]){__VA_ARGS__}, COUNT(((const double[]){__VA_ARGS__})))
#define XYZ(v) (v).x, (v).y, (v).z

static void add_frame(uint64_t *hash, Frame f) {
    ADD(XYZ(f.origin), XYZ(f.rotation.x), XYZ(f.rotation.y));
}

static void add_function(uint64_t *hash, const Function *f) {
    ADD(f->kind, f->slope, f->intercept);
    add_all(hash, f->y, f->count);
    if (f->kind != FUNCTION_POLYNOMIAL && f->kind != FUNCTION_SINE)
        add_all(hash, f->x, f->count);
}

static void add_driven(uint64_t *hash, const Driven *driven) {
    ADD(driven->coordinate);
    add_function(hash, &driven->function);
}

static void add_bone(uint64_t *hash, const Bone *bone) {
    ADD(bone->parent, bone->mass, XYZ(bone->centre), XYZ(bone->inertia.x), XYZ(bone->inertia.y),
        bone->inertia.z.z);
    add_frame(hash, bone->in_parent);
    add_frame(hash, bone->in_bone);
    for (int a = 0; a < bone->axis_count; a++) {
        ADD(bone->axes[a].slides, XYZ(bone->axes[a].direction));
        add_driven(hash, &bone->axes[a].amount);
    }
}

static void add_path(uint64_t *hash, const Body *body, const Path *path) {
    for (int p = 0; p < path->point_count; p++) {
        const PathPoint *point = &path->points[p];
        ADD(point->bone, XYZ(point->at), point->condition, point->low, point->high);
        for (int i = 0; i < 3 && point->moves; i++)
            add_driven(hash, &point->moves[i]);
    }
    for (int w = 0; w < path->wrap_count; w++) {
        const Wrap *wrap = &body->wraps[path->wraps[w].wrap];
        ADD(path->wraps[w].first, path->wraps[w].last, wrap->kind, wrap->bone, XYZ(wrap->radii),
            XYZ(wrap->side));
        add_frame(hash, wrap->frame);
        if (wrap->firm)
            ADD(wrap->firm);
        if (wrap->kind == WRAP_ELLIPSOID && path->wraps[w].method > WRAP_HYBRID) // either default
            ADD(path->wraps[w].method);
    }
}

static void add_muscle(uint64_t *hash, const Muscle *m) {
    ADD(m->kind, m->elastic_tendon, m->force, m->fibre_length, m->tendon_length, m->pennation, m->fastest,
        m->fibre_damping, m->most_pennation, m->activation_time, m->deactivation_time, m->least_activation);
    const MillardCurves *c = &m->millard;
    const ThelenCurves *t = &m->thelen;
    const DeGrooteCurves *d = &m->de_groote;
    if (m->kind == HILL_MILLARD)
        ADD(c->shortest, c->transition, c->longest, c->shallow_slope, c->least_active,
            c->concentric_slope_at_limit, c->concentric_slope, c->isometric_slope,
            c->eccentric_slope_at_limit, c->eccentric_slope, c->eccentric_force, c->concentric_curviness,
            c->eccentric_curviness, c->passive_start, c->passive_strain, c->passive_low_stiffness,
            c->passive_stiffness, c->passive_curviness, c->tendon_strain, c->tendon_stiffness, c->toe_force,
            c->tendon_curviness);
    else if (m->kind == HILL_THELEN)
        ADD(t->active_width, t->velocity_shape, t->eccentric_force, t->extrapolate_from, t->passive_strain,
            t->passive_shape, t->tendon_strain);
    else if (m->kind == HILL_DE_GROOTE)
        ADD(d->active_width, d->passive_strain, d->passive_scale, d->tendon_strain, d->activation_smoothing);
    else if (m->kind == HILL_LIGAMENT)
        add_function(hash, &m->ligament);
    for (int i = 0; i < CURVE_KINDS && m->splines; i++)
        add_function(hash, &m->splines[i]);
}

uint64_t body_hash(const Body *body) {
    uint64_t digest = HASH_START, *hash = &digest;
    ADD(XYZ(body->gravity));
    for (int b = 1; b < body->bone_names.count; b++)
        add_bone(hash, &body->bones[b]);
    for (int i = 0; i < body->coordinate_names.count; i++) {
        const Coordinate *c = &body->coordinates[i];
        ADD(c->locked, c->rest, c->low, c->high, c->stiffness, c->damping, c->posture_cost, c->leader);
        add_function(hash, &c->coupling);
    }
    for (int m = 0; m < body_cord_count(body); m++) {
        add_muscle(hash, body_cord(body, m));
        add_path(hash, body, &body_cord(body, m)->path);
    }
    for (int i = 0; i < body->stop_count; i++) {
        const Stop *s = &body->stops[i];
        ADD(s->coordinate, s->low, s->high, s->low_stiffness, s->high_stiffness, s->damping, s->transition);
    }
    for (int i = 0; i < body->bushing_count; i++) {
        const Bushing *b = &body->bushings[i];
        ADD(b->bones[0], b->bones[1], XYZ(b->turn_stiffness), XYZ(b->turn_damping), XYZ(b->slide_stiffness),
            XYZ(b->slide_damping));
        add_frame(hash, b->frames[0]);
        add_frame(hash, b->frames[1]);
    }
    for (int e = 0; e < body->effector_names.count; e++)
        ADD(body->effectors[e].bone, XYZ(body->effectors[e].point), body->effectors[e].gazes);
    for (int e = 0; e < body->effector_names.count; e++)
        if (body->effectors[e].radius > 0)
            ADD(e, body->effectors[e].radius);
    for (int s = 0; s < body->coupled_stop_count; s++)
        for (int i = 0; i < body->coupled_stops[s].count; i++)
            ADD(s, body->coupled_stops[s].coordinates[i]);
    for (int s = 0; s < body->synergy_names.count; s++) {
        const Synergy *synergy = &body->synergies[s];
        ADD(synergy->low, synergy->high, synergy->posture_cost);
        for (int i = 0; i < synergy->count; i++)
            ADD(synergy->coordinates[i], synergy->weights[i]);
    }
    for (int l = 0; l < body->loop_names.count; l++) {
        const Loop *loop = &body->loops[l];
        ADD(loop->bones[0], loop->bones[1], loop->welds);
        add_frame(hash, loop->frames[0]);
        add_frame(hash, loop->frames[1]);
        if (loop->distance != 0)
            ADD(isnan(loop->distance) ? -1 : loop->distance);
    }
    return digest;
}
