#include "control/skills/pose.h"

TrackStore track_store_create(Scope *scope, int dof_count) {
    return (TrackStore){scope, NEW(scope, Scope *, dof_count)};
}

static double *create_curve(Scope *scope, int count, const Function **curve) {
    double *knots = NEW(scope, double, 3 * (size_t)count);
    Function spline = {FUNCTION_NATURAL_SPLINE, .count = count, .x = knots, .y = knots + count,
                       .second_derivatives = knots + 2 * (size_t)count};
    *curve = COPY(scope, Function, &spline, 1);
    return knots;
}

// A straight line becomes a spline through its two ends.
static const Function *copy_curve(Scope *scope, const Function *given, double duration) {
    const Function *curve;
    bool straight = given->kind == FUNCTION_LINEAR;
    int count = straight ? 2 : given->count;
    double *knots = create_curve(scope, count, &curve);
    for (int i = 0; i < count; i++) {
        knots[i] = straight ? i * duration : given->x[i];
        knots[count + i] = straight ? function_at(given, knots[i]).value : given->y[i];
        knots[2 * count + i] = straight ? 0 : given->second_derivatives[i];
    }
    return curve;
}

double *track_store_renew(TrackStore *store, int dof, int count, const Function **curve) {
    Scope *scope = scope_child(store->scope);
    double *knots = create_curve(scope, count, curve);
    scope_destroy(store->scopes[dof]);
    store->scopes[dof] = scope;
    return knots;
}

static Effectors taken_by(const Voluntary *voluntary, int dof) {
    Effectors moves = voluntary->model->limbs->moves[dof];
    return serves_one(moves) ? moves : 0;
}

Effectors pose_start(const Commands *commands, const double *q, double time, double duration) {
    Effectors taken = 0;
    for (int d = 0; d < commands->voluntary->plan->count; d++)
        taken |= isnan(q[d]) ? 0 : taken_by(commands->voluntary, d);
    voluntary_pose(commands->voluntary, q, time, duration);
    return taken;
}

// The plan blends in from the earlier curves, so those end last.
Effectors track_start(TrackStore *store, const Commands *commands, const Track *track, double time) {
    int dofs = commands->voluntary->plan->count;
    const Function *curves[MOST_COORDINATES] = {0};
    Scope *scopes[MOST_COORDINATES] = {0};
    for (int d = 0; d < dofs; d++) {
        const Function *given = track->curves[d];
        if (!given)
            continue;
        scopes[d] = scope_child(store->scope);
        curves[d] = copy_curve(scopes[d], given, track->duration);
    }
    voluntary_track(commands->voluntary, &(Track){curves, track->duration}, time);
    Effectors taken = 0;
    for (int d = 0; d < dofs; d++) {
        if (!curves[d])
            continue;
        taken |= taken_by(commands->voluntary, d);
        scope_destroy(store->scopes[d]);
        store->scopes[d] = scopes[d];
    }
    return taken;
}
