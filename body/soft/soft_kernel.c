// A step of length h, by linearly implicit Euler. With the masses M, the added mass A, the springs' and the
// water's dampers D and the springs' stiffness K, it solves
//
//     (M + A + h·D + h²·K) Δv = h · (f - D·v - h·K·v) + p - A·v
//
// where f holds the elastic forces and p is the water's momentum after the last step.
#include "body/soft/block_matrix.h"
#include "body/soft/water.h"

#include <string.h>

enum { MOST_SOLVES = 4 };
static const float TINY = 1e-24f;
static const float BARRIER_RATIO = 100; // of a barrier's h²·K to the whole body's mass

// Implicit Euler's h·K·v is a damper of its own, so the spring's is less by that much, and the motion hardly
// depends on h. K is taken only along each spring: its impulses are then central, and keep angular momentum.
static void add_springs(const SoftBundle *bundle, const SoftScratch *scratch, float h) {
    const SoftBody *body = bundle->body;
    for (int i = 0; i < body->spring_count; i++) {
        const Spring *spring = &body->springs[i];
        int a = spring->ends[0], b = spring->ends[1];
        Vecs span = vecs_sub(bundle->places[b], bundle->places[a]);
        Lanes length = lanes_sqrt(vecs_dot(span, span) + TINY), rest = lanes_all(spring->length);
        if (i < body->muscle_count)
            rest *= 1.0f - spring->shortening * bundle->activations[i];
        Vecs way = vecs_scale(span, 1.0f / length);
        float damper = fmaxf(spring->damping, h * spring->stiffness);
        Lanes tension = spring->stiffness * (length - rest),
              impulse = h * (tension +
                             damper * vecs_dot(way, vecs_sub(bundle->velocities[b], bundle->velocities[a])));
        scratch->impulses[a] = vecs_step(scratch->impulses[a], way, impulse);
        scratch->impulses[b] = vecs_step(scratch->impulses[b], way, -impulse);
        MatrixBlock block = {0};
        add_outer(&block, way, lanes_all(h * damper));
        add_block(block_at(body, scratch, a, a), &block, 1);
        add_block(block_at(body, scratch, b, b), &block, 1);
        add_block(block_at(body, scratch, b, a), &block, -1);
    }
}

// Each corner bears its share of the patch, at its own velocity.
static inline void wet_patch(const SoftBundle *bundle, const SoftScratch *scratch, const SoftFace *face,
                             Vecs normal, Lanes area_step, float lift) {
    for (int c = 0; c < FACE_CORNERS; c++) {
        int m = face->corners[c];
        Vecs v = bundle->velocities[m];
        Lanes squared = vecs_dot(v, v), along = vecs_dot(v, normal), share = face->shares[c] * area_step,
              resistance = share * water_resistance(squared, along, lift),
              friction = share * water_friction(squared, bundle->body->length);
        MatrixBlock *own = block_at(bundle->body, scratch, m, m);
        add_outer(own, normal, resistance);
        add_diagonal(own, friction);
        scratch->impulses[m] =
            vecs_step(vecs_step(scratch->impulses[m], normal, -resistance * along), v, -friction);
    }
}

// Its two diagonals and its unit normal. Returns its area.
static inline Lanes measure_face(const SoftBundle *bundle, const SoftFace *face, Vecs basis[3]) {
    for (int i = 0; i < 2; i++)
        basis[i] = vecs_sub(bundle->places[face->corners[i + 2]], bundle->places[face->corners[i]]);
    Vecs doubled = vecs_cross(basis[0], basis[1]);
    Lanes size = lanes_sqrt(vecs_dot(doubled, doubled) + TINY);
    basis[2] = vecs_scale(doubled, 1.0f / size);
    return 0.5f * size;
}

static void add_plate(const SoftBundle *bundle, const SoftScratch *scratch, int index, float h) {
    const Fin *fin = &bundle->body->fins[index];
    const SoftFace *face = &bundle->body->faces[fin->face];
    Vecs basis[3], normal = {0};
    Lanes sine, cosine;
    measure_face(bundle, face, basis);
    lanes_sine_and_cosine(bundle->fin_angles[index], &sine, &cosine);
    for (int i = 0; i < 3; i++)
        normal =
            vecs_step(normal, basis[i],
                      (float)vec_at(fin->normals[0], i) * cosine + (float)vec_at(fin->normals[1], i) * sine);
    normal = vecs_scale(normal, 1.0f / lanes_sqrt(vecs_dot(normal, normal) + TINY));
    wet_patch(bundle, scratch, face, normal, lanes_all(2 * fin->area * h), FIN_LIFT);
}

static void add_water(const SoftBundle *bundle, const SoftScratch *scratch, float h) {
    const SoftBody *body = bundle->body;
    for (const SoftFace *face = body->faces; face < body->faces + body->face_count; face++) {
        if (face->kind == FACE_DRY)
            continue;
        Vecs basis[3];
        Lanes area = measure_face(bundle, face, basis);
        wet_patch(bundle, scratch, face, basis[2], h * area,
                  face->kind == FACE_OF_FIN ? FIN_LIFT : BODY_LIFT);
        for (int c = 0; c < FACE_CORNERS; c++)
            add_outer(&scratch->water[face->corners[c]], basis[2],
                      lanes_all(face->shares[c] * face->added_mass));
    }
    for (int f = 0; f < body->fin_count; f++)
        if (body->fins[f].face >= 0)
            add_plate(bundle, scratch, f, h);
    for (int m = 0; m < body->mass_count; m++) {
        add_block(block_at(body, scratch, m, m), &scratch->water[m], 1);
        scratch->impulses[m] =
            vecs_add(scratch->impulses[m], vecs_sub(bundle->water_momenta[m],
                                                    block_apply(&scratch->water[m], bundle->velocities[m])));
        scratch->impulses[m].y += h * body->masses[m].load;
    }
}

// The speed toward a barrier beyond that which would just reach it. A mass that is past it comes back gently.
static inline Lanes excess_speed(const Barrier *barrier, Vecs place, Vecs velocity, float h) {
    Lanes gap = vecs_dot(barrier->normal, place) - barrier->offset;
    return -(lanes_max(gap, 0.1f * gap) / h + vecs_dot(barrier->normal, velocity));
}

// A barrier holds a mass that would otherwise end the step past it. `changes` of velocity are NULL before the
// first solve. Returns whether any more hold.
static bool engage_barriers(const SoftBundle *bundle, const Vecs *changes, float h) {
    IntLanes more = {0};
    for (int m = 0; m < bundle->body->mass_count; m++)
        for (int i = 0; i < bundle->barrier_count; i++) {
            Barrier *barrier = &bundle->barriers[MOST_BARRIERS * m + i];
            Vecs velocity = changes ? vecs_add(bundle->velocities[m], changes[m]) : bundle->velocities[m];
            IntLanes passes = excess_speed(barrier, bundle->places[m], velocity, h) > 0;
            if (!changes)
                barrier->holds = (IntLanes){0};
            more |= passes & ~barrier->holds;
            barrier->holds |= passes;
        }
    return lanes_any(more);
}

// Each is a stiff spring with no friction.
static void add_barriers(const SoftBundle *bundle, const SoftScratch *scratch, float h) {
    const SoftBody *body = bundle->body;
    for (int m = 0; m < body->mass_count; m++)
        for (int i = 0; i < bundle->barrier_count; i++) {
            const Barrier *barrier = &bundle->barriers[MOST_BARRIERS * m + i];
            Lanes excess = excess_speed(barrier, bundle->places[m], bundle->velocities[m], h),
                  weight = lanes_select(barrier->holds, lanes_all(BARRIER_RATIO * (float)body->mass),
                                        lanes_all(0));
            add_outer(block_at(body, scratch, m, m), barrier->normal, weight);
            scratch->impulses[m] = vecs_step(scratch->impulses[m], barrier->normal, weight * excess);
        }
}

// The springs far outweigh the masses in the matrix, so rounding leaves a residual that would set the whole
// body drifting. The springs drop out of the sum of the equations, and one shift of Δv satisfies that again.
static void advance(SoftBundle *bundle, const SoftScratch *scratch, Vecs total_impulse, float h) {
    const SoftBody *body = bundle->body;
    Lanes trace = {0};
    for (int i = 0; i < body->mass_count; i++) {
        const MatrixBlock *own = &scratch->own[i];
        total_impulse = vecs_sub(total_impulse, block_apply(own, scratch->impulses[i]));
        trace += own->rows[0].x + own->rows[1].y + own->rows[2].z;
    }
    Vecs shift = vecs_scale(total_impulse, 3.0f / trace);
    for (int i = 0; i < body->mass_count; i++) {
        Vecs velocity = bundle->velocities[i] =
            vecs_add(bundle->velocities[i], vecs_add(scratch->impulses[i], shift));
        bundle->places[i] = vecs_step(bundle->places[i], velocity, lanes_all(h));
        bundle->water_momenta[i] = block_apply(&scratch->water[i], velocity);
    }
}

// Leaves Δv in `impulses`, and returns the sum of those that came from outside the body.
static Vecs solve(const SoftBundle *bundle, const SoftScratch *scratch, float timestep) {
    const SoftBody *body = bundle->body;
    memset(scratch->blocks, 0, sizeof(MatrixBlock) * (size_t)body->block_count);
    memset(scratch->water, 0, sizeof(MatrixBlock) * (size_t)body->mass_count);
    for (int m = 0; m < body->mass_count; m++) {
        add_diagonal(block_at(body, scratch, m, m), lanes_all((float)body->masses[m].mass));
        scratch->impulses[m] = vecs_scale(bundle->pushes[m], lanes_all(timestep));
    }
    if (bundle->in_water)
        add_water(bundle, scratch, timestep);
    add_barriers(bundle, scratch, timestep);
    Vecs total_impulse = {0};
    for (int m = 0; m < body->mass_count; m++) {
        scratch->own[m] = *block_at(body, scratch, m, m);
        total_impulse = vecs_add(total_impulse, scratch->impulses[m]);
    }
    add_springs(bundle, scratch, timestep);
    factor(body, scratch);
    substitute(body, scratch);
    return total_impulse;
}

// A blow on one mass may fling another at a barrier, and the step is then solved again.
void KERNEL(soft_step)(SoftBundle *bundle, const SoftScratch *scratch, float timestep) {
    const SoftBody *body = bundle->body;
    float rise = 1 - expf(-timestep / (float)body->activation_time);
    for (int m = 0; m < body->muscle_count; m++) {
        Lanes activation = bundle->activations[m] + rise * (bundle->excitations[m] - bundle->activations[m]);
        bundle->activations[m] = lanes_select(activation > 1e-9f, activation, lanes_all(0));
    }
    engage_barriers(bundle, NULL, timestep);
    Vecs total_impulse = solve(bundle, scratch, timestep);
    for (int i = 1; i < MOST_SOLVES && engage_barriers(bundle, scratch->impulses, timestep); i++)
        total_impulse = solve(bundle, scratch, timestep);
    advance(bundle, scratch, total_impulse, timestep);
}
