// Contact between the effectors' spheres and solid spheres that move as the caller says.
// The normal force is a spring and a damper, and never pulls. Friction is a stiff damper up to Coulomb's
// limit.
#pragma once

#include "body/skeleton/skeleton.h"

enum { MOST_CONTACTS = 16 };

// Our own estimates for a fleshy hand on a hard thing. The dampers are in N s/m.
#define CONTACT_STIFFNESS 1e4
#define CONTACT_DAMPING 50.0
#define CONTACT_GRIP 1e3
#define CONTACT_FRICTION 0.3

typedef struct {
    Vec3 centre, velocity;
    double radius; // 0 if it is not there
} Solid;

typedef struct {
    int effector, solid, bone;
    Vec3 point, velocity; // the second is the solid's
    Mat3 axes;            // x points out of the solid, and y along the sliding
    double depth;
    Vec3 force; // on the effector, as the engine found it
} Contact;

// Fills up to MOST_CONTACTS, and returns how many. An effector that cannot move has none.
int contacts_find(const Pose *pose, const Solid *solids, int solid_count, Contact *contacts);

// With the spring taken at the step's end, the normal force is stiffness * depth less this times the speed.
static inline double contact_damper(double timestep) {
    return CONTACT_DAMPING + timestep * CONTACT_STIFFNESS;
}
