// One contact's law, taken at the step's end, so that stiff contact is stable at any timestep.
// Vectors have the normal in x, and the two tangents in y and z.
#pragma once

#include "body/collision/contacts.h"
#include "body/constraint/block.h"

typedef struct {
    const ContactLaw *law;
    Mat3 axes;     // in the world
    double spring; // N, the elastic normal force at the step's start
    double damper; // N·s/m, by which the normal force falls with the speed of parting
    Vec3 shear;    // N, the friction that was held at the step's start
} ContactForce;

ContactForce contact_force_create(const Contact *contact, double timestep);
// The force that obeys the law, if all other blocks' forces stay as they are.
Vec3 contact_force_relax(const ContactForce *contact, const Block *block, double timestep);
