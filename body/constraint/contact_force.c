#include "body/constraint/contact_force.h"

// Friction that sticks is a shear spring, which reaches Coulomb's limit at this stretch, in m.
static const double STICKING_STRETCH = 2e-5;

// With F = k d^1.5, the force at the step's end is about F + (h ∂F/∂d + 1.5 c F) ḋ.
ContactForce contact_force_create(const Contact *contact, double timestep) {
    Vec3 across = vec_across(contact->normal);
    double secant = contact->law.stiffness * sqrt(contact->depth);
    ContactForce force = {.law = &contact->law,
                          .axes = {contact->normal, across, vec_cross(contact->normal, across)},
                          .spring = secant * contact->depth,
                          .damper =
                              1.5 * secant * (timestep + contact->law.material.dissipation * contact->depth)};
    force.shear = mat_unapply(&force.axes, contact->force);
    force.shear.x = 0;
    return force;
}

// The change in friction that makes it equal `wanted`, less `damper` times the slip that this change adds.
static Vec3 solve_tangents(const Mat3 *mobility, double damper, Vec3 wanted) {
    double a = 1 + damper * mobility->y.y, b = damper * mobility->y.z, c = 1 + damper * mobility->z.z;
    return vec_scale(vec3(0, c * wanted.y - b * wanted.z, a * wanted.z - b * wanted.y), 1 / (a * c - b * b));
}

static Vec3 relax_friction(const ContactForce *contact, const Mat3 *mobility, double normal, Vec3 friction,
                           Vec3 slip, double timestep) {
    const ContactMaterial *material = &contact->law->material;
    if (material->transition_speed > 0) {
        double damper = normal * law_slip_damping(contact->law, vec_length(slip));
        return vec_add(friction,
                       solve_tangents(mobility, damper, vec_sub(vec_scale(slip, -damper), friction)));
    }
    double limit = material->friction * normal, damper = limit * timestep / STICKING_STRETCH;
    Vec3 wanted = vec_sub(vec_step(contact->shear, slip, -damper), friction);
    Vec3 stuck = vec_add(friction, solve_tangents(mobility, damper, wanted));
    if (vec_dot(stuck, stuck) <= limit * limit)
        return stuck;
    // The step is the same in every direction, so that sliding friction settles straight against the slip.
    return vec_limit(vec_step(friction, wanted, 1 / (1 + damper * (mobility->y.y + mobility->z.z))), limit);
}

Vec3 contact_force_relax(const ContactForce *contact, const Block *block, double timestep) {
    Vec3 speed = block_speed(block), force = block->force;
    double wanted = contact->spring - contact->damper * speed.x - force.x;
    double normal = fmax(0, force.x + wanted / (1 + contact->damper * block->mobility.x.x));
    speed = vec_step(speed, block->mobility.x, normal - force.x);
    force.x = speed.x = 0;
    force = relax_friction(contact, &block->mobility, normal, force, speed, timestep);
    force.x = normal;
    return force;
}
