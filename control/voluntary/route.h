// A route for one limb's joints between two postures, on which it touches nothing. It is found by two random
// trees that grow toward each other (RRT-Connect; Kuffner and LaValle 2000). The same ends give the same
// route.
#pragma once

#include "body/skeleton/posture.h"

enum { MOST_NODES = 400 };

typedef struct {
    Posture *posture; // scratch, with the clearance
    int hand;
    int *dofs; // [count]: the limb's, that may move
    int count;
    double *ends[2];   // [dof_count]: the whole body's postures at the start and at the end
    double allowed[2]; // m of overlap, which each end has already
    double *nodes;     // [MOST_NODES][count], rad
    int parents[MOST_NODES];
    bool sides[MOST_NODES]; // the end that each one's tree grows from
    int node_count;
    int route[MOST_NODES]; // [route_count] nodes, from the start
    int route_count;
    double *values; // [postural_count], scratch
} Router;

Router *router_create(Scope *scope, Posture *scratch);
// Takes up a hand's own joints, but for those that a pose holds.
void router_select(Router *router, int hand);
// The caller sets the ends. False if it finds no route.
bool router_find(Router *router);
// Fills [count] values, at a share of the route's length in radians.
void router_point(const Router *router, double share, double *values);
