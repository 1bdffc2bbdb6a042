// The force between two surfaces: Hunt and Crossley's law as Simbody has it, f = k d^1.5 (1 + 1.5 c ḋ) for a
// depth d, with k = 4/3 E √R. E is the pair's modulus and R its relative radius of curvature.
#pragma once

#include "body/model/collider.h"

typedef struct {
    double stiffness;         // k, N/m^1.5
    ContactMaterial material; // of the pair, with no NAN
} ContactLaw;

// A material with no NAN, for a surface that touches `other`.
ContactMaterial material_complete(const ContactMaterial *own, const ContactMaterial *other);
// With `imposed` friction, unless it is NAN, in place of the materials' own. That sticks.
ContactLaw contact_law(const Collider *first, const Collider *second, double imposed);
// Friction over normal force and over the speed of slip, in s/m, for a law that has a transition speed.
double law_slip_damping(const ContactLaw *law, double speed);
