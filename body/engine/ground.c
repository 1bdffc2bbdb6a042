#include "body/engine/ground.h"

Solid ground_create(double slope, double friction) {
    Solid ground = {collider_sphere(GROUND, vec3(0, 0, 0), 0),
                    {rotation_about(vec_axis(2), slope), {0, 0, 0}},
                    .is_ground = true};
    ground.collider.name = "ground";
    ground.collider.kind = COLLIDER_PLANE;
    ground.collider.material.friction = friction;
    return ground;
}

const Collider *body_floor(const Body *body) {
    for (const Collider *c = body->colliders; c < body->colliders + body->collider_names.count; c++)
        if (c->bone == GROUND && c->kind == COLLIDER_PLANE)
            return c;
    return NULL;
}

static int root_of(const Body *body, int bone) {
    while (bone != GROUND && body->bones[bone].parent != GROUND)
        bone = body->bones[bone].parent;
    return bone;
}

int body_foot_root(const Body *body) {
    return root_of(body, body->feet[0]);
}

bool body_can_be_set_free(const Body *body) {
    int root = body_foot_root(body);
    return root != GROUND && root == root_of(body, body->feet[1]) && !body->bones[root].axis_count &&
           body->collider_names.count;
}

double rise_to_touch(const Body *body, const Frame *frames, Frame plane) {
    int root = body_foot_root(body);
    Vec3 normal = plane.rotation.y;
    double depth = -INFINITY;
    for (const Collider *c = body->colliders; c < body->colliders + body->collider_names.count; c++) {
        Frame frame = frame_mul(frames[c->bone], c->frame);
        if (root_of(body, c->bone) == root && c->kind != COLLIDER_PLANE)
            depth = fmax(depth, collider_reach(c, mat_unapply(&frame.rotation, normal)) -
                                    vec_dot(vec_sub(frame.origin, plane.origin), normal));
    }
    return isfinite(depth) ? depth / normal.y : 0;
}

// The coordinates have OpenSim's names. The heading comes first, so that tilt and list keep their meaning at
// any.
void body_free_root(Scope *scope, Body *body, int root, Vec3 rest) {
    static const struct {
        const char *name;
        int axis;
    } AXES[] = {{"tx", 0}, {"ty", 1}, {"tz", 2}, {"rotation", 1}, {"list", 0}, {"tilt", 2}};
    Bone *bone = &body->bones[root];
    bone->in_bone.rotation = mat_mul(bone->in_bone.rotation, mat_transpose(bone->in_parent.rotation));
    bone->in_parent = FRAME_IDENTITY;
    for (int a = 0; a < COUNT(AXES); a++) {
        *APPEND(scope, bone->axes, bone->axis_count) =
            (Axis){a < 3, vec_axis(AXES[a].axis), driven_by(body->coordinate_names.count)};
        Coordinate *c = body_add_coordinate(
            scope, body, scope_format(scope, "%s_%s", bone->name, AXES[a].name), bone->place);
        c->slides = a < 3;
        c->rest = a < 3 ? vec_at(rest, a) : 0;
    }
}

void body_set_free(Scope *scope, Body *body, const Solid *ground) {
    int root = body_foot_root(body);
    Scope *scratch = scope_child(scope);
    double rise = rise_to_touch(body, skeleton_compile(scratch, body)->rest_frames, ground->frame);
    scope_destroy(scratch);
    body_free_root(scope, body, root, vec_step(body->bones[root].in_parent.origin, vec_axis(1), rise));
}

const Geom *simulation_floor(const Simulation *simulation) {
    const Geoms *geoms = &simulation->island->contacts->geoms;
    for (int i = 0; i < geoms->count; i++)
        if (geom_is_floor(&geoms->geoms[i]) &&
            (geoms->geoms[i].solid || geoms->geoms[i].carrier == &simulation->carrier))
            return &geoms->geoms[i];
    return NULL;
}

static ReactionPart part_of(const Body *body, int bone) {
    for (; bone != GROUND; bone = body->bones[bone].parent)
        if (bone == body->feet[0] || bone == body->feet[1])
            return bone == body->feet[0] ? ON_RIGHT_FOOT : ON_LEFT_FOOT;
    return ON_THE_REST;
}

void simulation_reactions(const Simulation *simulation, Spatial wrenches[REACTION_PARTS]) {
    const Contacts *contacts = simulation->island->contacts;
    for (int part = 0; part < REACTION_PARTS; part++)
        wrenches[part] = (Spatial){0};
    for (int i = 0; i < 2 * contacts->count; i++) {
        const Contact *contact = &contacts->list[i / 2];
        const Geom *own = contact_geom(contacts, contact, i % 2);
        if (!own->moves || own->carrier != &simulation->carrier ||
            !geom_is_floor(contact_geom(contacts, contact, !(i % 2))))
            continue;
        Spatial *sum = &wrenches[part_of(simulation->model->body, own->collider.bone)];
        *sum = spatial_step(*sum, wrench_at(contact->point, contact->force), i % 2 ? -1 : 1);
    }
}

Vec3 centre_of_pressure(Spatial wrench, const Frame *plane) {
    double pressing = vec_dot(wrench.linear, plane->rotation.y);
    return pressing > 1e-9
               ? vec_step(plane->origin,
                          vec_cross(plane->rotation.y, wrench_about(wrench, plane->origin).angular),
                          1 / pressing)
               : vec3(0, 0, 0);
}
