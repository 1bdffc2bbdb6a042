// How a skeleton maps onto ODE's rigid bodies and joints.
#pragma once

#include "body/engine/model.h"

typedef enum { ODE_HINGE, ODE_UNIVERSAL, ODE_BALL, ODE_SLIDER, ODE_FREE } OdeJointKind;

// A bone with a joint of its own, and all that is welded to it.
typedef struct {
    int bone;
    int parent; // the piece that it hangs from, or -1 for the fixed world
    OdeJointKind joint;
    int first_slide, slide_count, first_turn, turn_count; // mobilities
    Vec3 pivot;                                           // where its turning axes meet, in the bone's frame
    double mass;
    Vec3 centre; // in the bone's frame
    Mat3 inertia;
} Piece;

typedef struct {
    Piece *pieces;
    int piece_count;
    int *piece_of;        // [bone_count]; -1 if it never moves
    const char *obstacle; // why ODE cannot hold the body, or NULL
} OdePlan;

OdePlan ode_plan(Scope *scope, const Model *model);
