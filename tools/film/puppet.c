#include "tools/film/puppet.h"

#include "body/import/sculpt.h"
#include "body/import/yaml_reader.h"
#include "tools/film/soft_puppet.h"
#include "tools/scene/scene.h"

enum { SIDES = 8, CAP_RINGS = 3 };

// An upright capsule in its bone's frame: where its ends' centres are, their radii, and how much wider it is
// than deep.
typedef struct {
    const char *bone;
    Vec3 top, bottom;
    double top_radius, bottom_radius, width;
} Capsule;

// For `human`. Those of one bone stand together, and those of a right bone serve the left too.
static const Capsule MANNEQUIN[] = {{"pelvis", {-0.01, 0.17, 0}, {-0.015, 0.03, 0}, 0.1, 0.11, 1.45},
                                    {"t8", {0.04, 0.09, 0}, {0.035, -0.11, 0}, 0.11, 0.1, 1.5},
                                    {"c5", {0, 0.05, 0}, {-0.01, -0.04, 0}, 0.047, 0.052, 1},
                                    {"skull", {0.012, 0.065, 0}, {0.028, 0.005, 0}, 0.092, 0.072, 0.85},
                                    {"skull", {0.095, 0.032, 0}, {0.11, 0.005, 0}, 0.012, 0.017, 1},
                                    {"humerus_r", {0, -0.01, 0}, {0, -0.29, 0}, 0.052, 0.038, 1},
                                    {"ulna_r", {0, 0, 0}, {0, -0.37, 0}, 0.038, 0.026, 1},
                                    {"femur_r", {0, -0.03, 0}, {0, -0.42, 0}, 0.082, 0.055, 1},
                                    {"tibia_r", {0, 0, 0}, {-0.005, -0.41, 0}, 0.054, 0.036, 1},
                                    {"talus_r", {0.15, -0.047, 0}, {-0.025, -0.036, 0}, 0.027, 0.038, 1.25}};

static void add_capsule(Scope *scope, Mesh *mesh, const Capsule *capsule) {
    Vec3 along = vec_unit(vec_sub(capsule->top, capsule->bottom)), front = vec_cross(along, vec_axis(2));
    int first = mesh->vertex_count, rings = 2 * (CAP_RINGS + 1);
    for (int ring = 0; ring < rings; ring++) {
        bool top = ring > CAP_RINGS;
        double latitude = M_PI / 2 * (ring - CAP_RINGS - top) / CAP_RINGS,
               radius = top ? capsule->top_radius : capsule->bottom_radius;
        for (int side = 0; side < SIDES; side++) {
            double angle = 2 * M_PI * side / SIDES, out = radius * fmax(cos(latitude), 1e-3);
            Vec3 at = vec_step(vec_step(top ? capsule->top : capsule->bottom, along, radius * sin(latitude)),
                               front, out * cos(angle));
            mesh_add_vertex(scope, mesh, vec_step(at, vec_axis(2), -capsule->width * out * sin(angle)));
        }
    }
    for (int i = 0; i < (rings - 1) * SIDES; i++) {
        int here = first + i, next = here + (i % SIDES + 1 < SIDES ? 1 : 1 - SIDES);
        mesh_add_polygon(scope, mesh, (const int[]){here, next, next + SIDES, here + SIDES}, 4);
    }
}

static bool add_mannequin(Scope *scope, Puppet *puppet) {
    for (int i = 0; i < 2 * COUNT(MANNEQUIN); i++) {
        const Capsule *capsule = &MANNEQUIN[i % COUNT(MANNEQUIN)];
        const char *name = i < COUNT(MANNEQUIN) ? capsule->bone : mirror_name(scope, capsule->bone);
        int bone = names_exact(&puppet->body->bone_names, name) - 1;
        if (bone < 0)
            return false;
        if (i >= COUNT(MANNEQUIN) && name == capsule->bone)
            continue;
        if (!puppet->part_count || puppet->parts[puppet->part_count - 1].bone != bone)
            APPEND(scope, puppet->parts, puppet->part_count)->bone = bone;
        add_capsule(scope, &puppet->parts[puppet->part_count - 1].mesh, capsule);
    }
    return true;
}

Puppet puppet_create(Scope *scope, const Model *model) {
    Puppet puppet = {.body = model->body};
    if (add_mannequin(scope, &puppet))
        return puppet;
    const Mesh *meshes = bone_meshes(scope, model->skeleton);
    puppet = (Puppet){model->body, NEW(scope, PuppetPart, model->skeleton->bone_count),
                      model->skeleton->bone_count - 1, model->musculature->muscle_count, NULL};
    for (int i = 0; i < puppet.part_count; i++)
        puppet.parts[i] = (PuppetPart){i, meshes[i + 1]};
    return puppet;
}

const char *puppet_part_name(const Puppet *puppet, int part) {
    if (puppet->soft)
        return puppet->soft->joints[part].name;
    return puppet->body ? puppet->body->bones[puppet->parts[part].bone + 1].name : "shape";
}

static float *put_pose(float *frame, Vec3 at, Quat turn) {
    const double pose[PART_FLOATS] = {at.x, at.y, at.z, turn.x, turn.y, turn.z, turn.w};
    for (int k = 0; k < PART_FLOATS; k++)
        *frame++ = (float)pose[k];
    return frame;
}

float *puppet_put_part(float *frame, Frame place) {
    return put_pose(frame, place.origin, rotation_to_quat(place.rotation));
}

void puppet_put_thing(float *frame, Vec3 position, Quat turn) {
    frame = put_pose(frame, position, turn);
    for (int k = 0; k < SIGHT_FLOATS; k++)
        frame[k] = 0;
}

Puppet puppet_for_thing(Scope *scope, const Collider *shape) {
    PuppetPart part = {0, thing_mesh(scope, shape)};
    return (Puppet){.parts = COPY(scope, PuppetPart, &part, 1), .part_count = 1};
}
