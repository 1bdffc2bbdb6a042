// Finds one step's contact and loop forces together, by projected Gauss-Seidel from the last step's.
#pragma once

#include "body/constraint/contact_force.h"
#include "body/skeleton/loops.h"

// A body, as the solver sees it.
typedef struct {
    const Pose *pose;
    const Carrier *carrier;
    ForwardDynamics *forward; // half solved, if the body has any contact or loop
    Loads *loads;             // which gain the forces
    Vec3 *loop_forces;        // [loop blocks], N or N·m: the last step's, and then this one's
} ConstrainedBody;

typedef struct {
    const ConstrainedBody *bodies; // [body_count]; a geom's owner is an index here
    int body_count;
    Contacts *contacts;
    ContactForce *contact_forces; // [contacts->capacity]
    Block *blocks;                // [contacts->capacity + loop_count], the contacts' first
    LoopBlock *loops;             // [loop_count]
    int loop_count;
    BlockTerm *terms; // for all the blocks
    Vec3 *scratch;
} Constraints;

Constraints *constraints_create(Scope *scope, const ConstrainedBody *bodies, int body_count,
                                Contacts *contacts);
// Sets the contacts' and the loops' forces, and adds them to each body's loads and to its change of speed.
void constraints_solve(Constraints *constraints, double timestep);
