#include "body/engine/model.h"

#include "body/muscle/former_length.h"

static double rest_length(Scope *scope, Body *body, const Muscle *muscle, const Pose *rest) {
    Trace trace;
    path_trace(&muscle->path, rest, &trace, NULL);
    if (!(trace.length < LONGEST))
        fail(scope, muscle->place, "muscle '%s' has no finite length at rest; check its points",
             muscle->name);
    bool fitted = muscle->fibre_share > 0 || muscle->tendon_length < 0;
    double former =
        fitted && muscle->path.wrap_count ? path_former_length(&muscle->path, rest) : trace.length;
    return fabs(former - trace.length) > 1e-13 && !body_corrects(body) ? former : trace.length;
}

static void fit_tendon(Scope *scope, Muscle *muscle, double length) {
    if (muscle->fibre_share > 0)
        muscle->fibre_length = fmax(1e-5, muscle->fibre_share * length);
    if (muscle->tendon_length >= 0)
        return;
    double fibre = muscle->rest_stretch * muscle->fibre_length,
           height = muscle->fibre_length * sin(muscle->pennation);
    muscle->tendon_length = length - sqrt(fmax(0, square(fibre) - square(height)));
    if (muscle->tendon_length < 0)
        fail(scope, muscle->place,
             "muscle '%s' is %.4f m long at rest, too short for its fibres; shorten fibre_length or give "
             "tendon_length",
             muscle->name, length);
}

Model *model_compile(Scope *scope, Body *body) {
    body_check(scope, body);
    Model *model = NEW(scope, Model, 1);
    model->body = body;
    model->skeleton = skeleton_compile(scope, body);
    model->limbs = limbs_find(scope, model->skeleton);
    model->mass = mass_layout(scope, model->skeleton);
    const Pose *rest = pose_create(scope, model->skeleton);
    for (int m = 0; m < body->muscle_names.count; m++)
        fit_tendon(scope, &body->muscles[m], rest_length(scope, body, &body->muscles[m], rest));
    model->musculature = musculature_compile(scope, model->skeleton);
    model->hash = body_hash(body);
    return model;
}

void model_require_mass(Scope *scope, const Model *model) {
    int dof = mass_idle_dof(model->mass);
    if (dof < 0)
        return;
    const Coordinate *coordinate = skeleton_coordinate(model->skeleton, dof);
    fail(scope, coordinate->place,
         "coordinate '%s' moves no mass, so it cannot be simulated. In a body file, which may import this "
         "one, "
         "lock it under 'coordinates', or give its bone a 'mass' and an 'inertia' under 'bones'",
         coordinate->name);
}
