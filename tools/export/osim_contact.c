// Spheres and planes as OpenSim's contact shapes, and the Hunt-Crossley forces between those that meet.
#include "body/collision/geoms.h"
#include "body/collision/law.h"
#include "tools/export/osim_writer.h"

// OpenSim has no friction that sticks, and this is its usual transition speed, in m/s.
static const double CREEP = 0.01;

static bool opensim_has(const Collider *collider) {
    return collider->kind == COLLIDER_SPHERE || collider->kind == COLLIDER_PLANE;
}

static void write_parameters(const OsimWriter *w, const Collider *collider, const Collider *other) {
    ContactMaterial m = material_complete(&collider->material, &other->material);
    fprintf(w->out,
            "<HuntCrossleyForce::ContactParameters><geometry>%s</geometry><stiffness>" G
            "</stiffness><dissipation>" G "</dissipation><static_friction>" G
            "</static_friction><dynamic_friction>" G "</dynamic_friction><viscous_friction>" G
            "</viscous_friction></HuntCrossleyForce::ContactParameters>\n",
            osim_spell(w, collider->name), m.stiffness, m.dissipation, m.friction, m.dynamic_friction,
            m.viscous_friction);
}

// Returns whether its friction sticks in Sinew.
static bool write_force(const OsimWriter *w, const Collider *first, const Collider *second) {
    double transition = contact_law(first, second, NAN).material.transition_speed;
    fprintf(w->out,
            "<HuntCrossleyForce name=\"%s_on_%s\"><HuntCrossleyForce::ContactParametersSet "
            "name=\"contact_parameters\"><objects>\n",
            osim_spell(w, first->name), osim_spell(w, second->name));
    write_parameters(w, first, second);
    write_parameters(w, second, first);
    fprintf(w->out,
            "</objects></HuntCrossleyForce::ContactParametersSet><transition_velocity>" G
            "</transition_velocity></HuntCrossleyForce>\n",
            transition > 0 ? transition : CREEP);
    return transition == 0;
}

// All the shapes of one force meet one another, so each pair gets a force of its own.
void osim_write_contact_forces(const OsimWriter *w, const Skeleton *skeleton) {
    const Collider *colliders = w->body->colliders;
    bool sticks = false;
    for (int i = 0; i < w->body->collider_names.count && w->body->contact == CONTACT_ALL; i++)
        for (int k = 0; k < i && opensim_has(&colliders[i]); k++)
            if (opensim_has(&colliders[k]) &&
                (colliders[i].kind == COLLIDER_SPHERE || colliders[k].kind == COLLIDER_SPHERE) &&
                colliders_meet(skeleton, &colliders[i], &colliders[k]))
                sticks |= write_force(w, &colliders[i], &colliders[k]);
    if (sticks)
        note(w->scope, NOWHERE, "OpenSim's friction does not stick, so contacts there creep at up to %g m/s",
             CREEP);
}

void osim_write_contact_shapes(const OsimWriter *w) {
    const Body *body = w->body;
    const char **dropped = NEW(w->scope, const char *, body->collider_names.count);
    int dropped_count = 0;
    fputs("<ContactGeometrySet name=\"contactgeometryset\"><objects>\n", w->out);
    for (int i = 0; i < body->collider_names.count; i++) {
        const Collider *c = &body->colliders[i];
        if (!opensim_has(c)) {
            dropped[dropped_count++] = c->name;
            continue;
        }
        const char *tag = c->kind == COLLIDER_PLANE ? "ContactHalfSpace" : "ContactSphere";
        // OpenSim's half-space fills x > 0.
        Vec3 angles = rotation_to_xyz(mat_mul(c->frame.rotation, (Mat3){{0, -1, 0}, {1, 0, 0}, {0, 0, 1}}));
        fprintf(w->out, "<%s name=\"%s\"><socket_frame>%s</socket_frame><location>" GGG "</location>", tag,
                osim_spell(w, c->name), osim_bone_path(w, c->bone), XYZ(c->frame.origin));
        if (c->kind == COLLIDER_PLANE)
            osim_write_list(w, "orientation", (double[]){XYZ(angles)}, 3);
        else
            osim_write_list(w, "radius", &c->size.x, 1);
        fprintf(w->out, "</%s>\n", tag);
    }
    fputs("</objects></ContactGeometrySet>\n", w->out);
    if (dropped_count)
        note(w->scope, NOWHERE, "OpenSim has no capsules or boxes for contact, so these are left out: %s",
             list_names(w->scope, dropped, dropped_count));
}
