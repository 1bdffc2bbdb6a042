#include "body/collision/law.h"

// Our own estimates for a shoe or a clothed limb on a floor.
static const ContactMaterial USUAL = {.stiffness = 2e7, .dissipation = 1.5, .friction = 0.9};
// A point or an edge counts as rounded with this radius, in m.
static const double SHARPEST = 0.01;

static double first_stated(double own, double other, double usual) {
    return !isnan(own) ? own : !isnan(other) ? other : usual;
}

ContactMaterial material_complete(const ContactMaterial *own, const ContactMaterial *other) {
    double friction = first_stated(own->friction, other->friction, USUAL.friction);
    return (ContactMaterial){first_stated(own->stiffness, other->stiffness, USUAL.stiffness),
                             first_stated(own->dissipation, other->dissipation, USUAL.dissipation),
                             friction,
                             first_stated(own->transition_speed, other->transition_speed, 0),
                             first_stated(own->dynamic_friction, other->dynamic_friction, friction),
                             first_stated(own->viscous_friction, other->viscous_friction, 0)};
}

static double harmonic_mean(double a, double b) {
    return a + b > 0 ? 2 * a * b / (a + b) : 0;
}

// In 1/m. A box counts as its inscribed sphere.
static double curvature(const Collider *collider) {
    Vec3 size = collider->size;
    return collider->kind == COLLIDER_PLANE ? 0
           : collider->kind == COLLIDER_BOX ? 1 / fmax(SHARPEST, fmin(size.x, fmin(size.y, size.z)))
                                            : 1 / (size.x > 0 ? size.x : SHARPEST);
}

// Each surface takes a share of the depth, by its modulus to the power 2/3.
ContactLaw contact_law(const Collider *first, const Collider *second, double imposed) {
    ContactMaterial a = material_complete(&first->material, &second->material),
                    b = material_complete(&second->material, &first->material);
    double root = square(cbrt(a.stiffness)), other_root = square(cbrt(b.stiffness));
    double share = root + other_root > 0 ? other_root / (root + other_root) : 0;
    ContactMaterial pair = {pow(root * share, 1.5),
                            lerp(b.dissipation, a.dissipation, share),
                            isnan(imposed) ? harmonic_mean(a.friction, b.friction) : imposed,
                            isnan(imposed) ? fmax(a.transition_speed, b.transition_speed) : 0,
                            harmonic_mean(a.dynamic_friction, b.dynamic_friction),
                            harmonic_mean(a.viscous_friction, b.viscous_friction)};
    return (ContactLaw){4.0 / 3 * pair.stiffness / sqrt(curvature(first) + curvature(second)), pair};
}

// Hollars's curve: μ = min(r, 1) (μd + 2 (μs - μd) / (1 + r²)) + μv v, with r = v over the transition speed.
double law_slip_damping(const ContactLaw *law, double speed) {
    const ContactMaterial *m = &law->material;
    double stribeck = m->dynamic_friction +
                      2 * (m->friction - m->dynamic_friction) / (1 + square(speed / m->transition_speed));
    return fmax(0, stribeck) / fmax(speed, m->transition_speed) + m->viscous_friction;
}
