#include "body/soft/soft_body.h"

#include "base/text.h"
#include "body/model/body.h"
#include "body/soft/water.h"

static Vec3 corner_at(const SoftBody *body, const SoftFace *face, int corner) {
    return body->masses[face->corners[corner % FACE_CORNERS]].at;
}

static Vec3 soft_face_centre(const SoftBody *body, const SoftFace *face) {
    Vec3 centre = {0};
    for (int c = 0; c < FACE_CORNERS; c++)
        centre = vec_step(centre, corner_at(body, face, c), face->shares[c]);
    return centre;
}

// Its two diagonals and its unit normal.
static Mat3 face_basis(const SoftBody *body, const SoftFace *face) {
    Vec3 first = vec_sub(corner_at(body, face, 2), corner_at(body, face, 0)),
         second = vec_sub(corner_at(body, face, 3), corner_at(body, face, 1));
    return (Mat3){first, second, vec_unit(vec_cross(first, second))};
}

static void centre_on_mass(SoftBody *body) {
    Vec3 moment = {0};
    body->mass = 0;
    for (const PointMass *m = body->masses; m < body->masses + body->mass_count; m++) {
        moment = vec_step(moment, m->at, m->mass);
        body->mass += m->mass;
    }
    Vec3 centre = vec_scale(moment, 1 / body->mass);
    for (int m = 0; m < body->mass_count; m++)
        body->masses[m].at = vec_sub(body->masses[m].at, centre);
    for (int e = 0; e < body->eye_count; e++)
        body->eyes[e] = vec_sub(body->eyes[e], centre);
    for (const Fin *fin = body->fins; fin < body->fins + body->fin_count; fin++)
        for (int i = 0; i < fin->outline_count; i++)
            fin->outline[i] = vec_sub(fin->outline[i], centre);
}

// They are the rows of the weighted least-squares affine map from rest.
Vec3 *soft_axis_weights(Scope *scope, const SoftBody *body, const double *weights) {
    Vec3 centre = {0}, *rows = NEW(scope, Vec3, body->mass_count);
    double total = 0;
    for (int m = 0; m < body->mass_count; m++) {
        total += weights[m];
        centre = vec_lerp(centre, body->masses[m].at, weights[m] / total);
    }
    Mat3 spread = {0};
    for (int m = 0; m < body->mass_count; m++) {
        Vec3 offset = vec_sub(body->masses[m].at, centre);
        spread = mat_add(spread, mat_outer(offset, rows[m] = vec_scale(offset, weights[m])));
    }
    if (!(mat_determinant(spread) > 1e-12 * pow(spread.x.x + spread.y.y + spread.z.z, 3)))
        fail(scope, IN_FILE(body->path), "the masses lie in one plane; give the body some thickness");
    Mat3 inverse = mat_dual(spread);
    for (int m = 0; m < body->mass_count; m++)
        rows[m] = mat_apply(&inverse, rows[m]);
    return rows;
}

// The loads have no sum, and a moment only when the body tilts.
static void weigh_masses(Scope *scope, SoftBody *body) {
    double masses[MOST_MASSES];
    body->radius = 0;
    for (int m = 0; m < body->mass_count; m++) {
        masses[m] = body->masses[m].mass;
        body->radius = fmax(body->radius, vec_length(body->masses[m].at));
    }
    body->length = body->masses[0].at.x - body->masses[body->mass_count - 1].at.x;
    body->axis_weights = soft_axis_weights(scope, body, masses);
    for (int m = 0; m < body->mass_count; m++)
        body->masses[m].load =
            (float)(body->mass * STANDARD_GRAVITY * body->metacentric_height * body->axis_weights[m].y);
}

static void lay_out_matrix(SoftBody *body) {
    for (int m = 0; m < body->mass_count; m++)
        body->masses[m].first = m;
    for (Spring *s = body->springs; s < body->springs + body->spring_count; s++) {
        s->length = (float)vec_distance(body->masses[s->ends[0]].at, body->masses[s->ends[1]].at);
        body->masses[s->ends[1]].first = min_int(body->masses[s->ends[1]].first, s->ends[0]);
    }
    body->block_count = 0;
    for (int m = 0; m < body->mass_count; m++) {
        body->masses[m].row = body->block_count;
        body->block_count += m - body->masses[m].first + 1;
    }
}

// How wide the body's cross-section at this x is, along a direction.
static double span_at(const SoftBody *body, double x, Vec3 across) {
    double low = INFINITY, high = -INFINITY;
    for (int i = 0; i < FACE_CORNERS * body->face_count; i++) {
        const SoftFace *face = &body->faces[i / FACE_CORNERS];
        Vec3 from = corner_at(body, face, i), to = corner_at(body, face, i + 1);
        if ((from.x - x) * (to.x - x) > 0 || from.x == to.x)
            continue;
        double place = vec_dot(vec_lerp(from, to, (x - from.x) / (to.x - from.x)), across);
        low = fmin(low, place);
        high = fmax(high, place);
    }
    return fmax(high - low, 0);
}

// By strip theory, a section of span d carries ρπd²/4 of water for each metre, half of it on either side. A
// face that looks forward has no span, and takes its own size.
static void add_water_mass(const SoftBody *body, SoftFace *face) {
    Mat3 basis = face_basis(body, face);
    Vec3 across = vec_cross(basis.z, vec_axis(0));
    double area = vec_length(vec_cross(basis.x, basis.y)) / 2,
           span = lerp(sqrt(area), span_at(body, soft_face_centre(body, face).x, vec_unit(across)),
                       vec_length(across));
    face->added_mass = face->kind == FACE_DRY ? 0 : (float)(WATER_DENSITY * area * M_PI / 8 * span);
}

static void mount_plate(const SoftBody *body, Fin *fin) {
    Vec3 area = {0};
    fin->centre = vec3(0, 0, 0);
    for (int i = 0; i < fin->outline_count; i++) {
        area = vec_step(area, vec_cross(fin->outline[i], fin->outline[(i + 1) % fin->outline_count]), 0.5);
        fin->centre = vec_step(fin->centre, fin->outline[i], 1.0 / fin->outline_count);
    }
    if (fin->face < 0)
        return;
    for (int f = 0; f < body->face_count; f++)
        if (vec_distance(soft_face_centre(body, &body->faces[f]), fin->outline[0]) <
            vec_distance(soft_face_centre(body, &body->faces[fin->face]), fin->outline[0]))
            fin->face = f;
    Mat3 dual = mat_dual(face_basis(body, &body->faces[fin->face]));
    Vec3 normal = vec_unit(area);
    fin->area = (float)vec_length(area);
    fin->normals[0] = mat_unapply(&dual, normal);
    fin->normals[1] = mat_unapply(&dual, vec_cross(vec_axis(2), normal));
}

// Of all that the motion depends on, in single precision so that the compiler's rounding does not count.
static uint64_t hash_numbers(uint64_t hash, const double *values, int count) {
    for (int i = 0; i < count; i++)
        hash = hash_bytes(hash, &(float){(float)values[i]}, sizeof(float));
    return hash;
}

static uint64_t hash_description(const SoftBody *body) {
    uint64_t hash = hash_numbers(HASH_START, (double[]){body->activation_time, body->metacentric_height}, 2);
    for (const PointMass *m = body->masses; m < body->masses + body->mass_count; m++)
        hash = hash_numbers(hash, (double[]){m->at.x, m->at.y, m->at.z, m->mass}, 4);
    for (const Spring *s = body->springs; s < body->springs + body->spring_count; s++)
        hash = hash_numbers(hash, (double[]){s->ends[0], s->ends[1], s->stiffness, s->damping, s->shortening},
                            5);
    for (const SoftFace *f = body->faces; f < body->faces + body->face_count; f++)
        hash = hash_numbers(hash_bytes(hash, f->corners, sizeof f->corners), &(double){f->kind}, 1);
    for (const Fin *fin = body->fins; fin < body->fins + body->fin_count; fin++)
        for (const Vec3 *p = fin->outline; fin->face >= 0 && p < fin->outline + fin->outline_count; p++)
            hash = hash_numbers(hash, (double[]){p->x, p->y, p->z, fin->steers}, 4);
    for (const Antagonists *a = body->antagonists; a < body->antagonists + body->antagonist_count; a++)
        hash = hash_bytes(hash_bytes(hash, a->counts, sizeof a->counts), a->muscles,
                          sizeof(int) * (size_t)(a->counts[0] + a->counts[1]));
    return hash;
}

void soft_body_finish(Scope *scope, SoftBody *body) {
    body->hash = body->hash ? body->hash : hash_description(body);
    centre_on_mass(body);
    weigh_masses(scope, body);
    lay_out_matrix(body);
    for (int f = 0; f < body->face_count; f++)
        add_water_mass(body, &body->faces[f]);
    for (int f = 0; f < body->fin_count; f++)
        mount_plate(body, &body->fins[f]);
}

static Vec3 *scaled_points(Scope *scope, const Vec3 *points, int count, double size) {
    Vec3 *scaled = NEW(scope, Vec3, count);
    for (int i = 0; i < count; i++)
        scaled[i] = vec_scale(points[i], size);
    return scaled;
}

const SoftBody *soft_body_scaled(Scope *scope, const SoftBody *body, double size) {
    SoftBody *copy = COPY(scope, SoftBody, body, 1);
    copy->masses = COPY(scope, PointMass, body->masses, body->mass_count);
    copy->springs = COPY(scope, Spring, body->springs, body->spring_count);
    copy->faces = COPY(scope, SoftFace, body->faces, body->face_count);
    copy->fins = NEW(scope, Fin, body->fin_count);
    for (PointMass *m = copy->masses; m < copy->masses + copy->mass_count; m++)
        *m = (PointMass){vec_scale(m->at, size), .mass = m->mass * pow(size, 3)};
    for (Spring *s = copy->springs; s < copy->springs + copy->spring_count; s++) {
        s->stiffness *= (float)square(size);
        s->damping *= (float)pow(size, 2.5);
    }
    for (int f = 0; f < copy->fin_count; f++) {
        copy->fins[f] = body->fins[f];
        copy->fins[f].outline =
            scaled_points(scope, body->fins[f].outline, body->fins[f].outline_count, size);
    }
    copy->eyes = scaled_points(scope, body->eyes, body->eye_count, size);
    copy->eye_radius *= size;
    copy->metacentric_height *= size;
    copy->activation_time *= sqrt(size);
    copy->tempo /= sqrt(size);
    soft_body_finish(scope, copy);
    return copy;
}
