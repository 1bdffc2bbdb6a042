#include "tools/film/soft_puppet.h"

#include "body/tissue/closed_mesh.h"
#include "tools/film/catmull_clark.h"
#include "tools/scene/scene.h"

// In body lengths. Masses this near along the body, and across it, are of one section. A section turns with
// the masses within the third distance, and a vertex follows the sections within the last.
static const double SECTION_LENGTH = 0.04, SECTION_WIDTH = 0.15, TURNING_REACH = 0.1, SKINNING_REACH = 0.08;
// Subdivision shrinks a cage. Moving that out by this share of the loss gives back about its volume.
static const double SWELLING = 0.6;
enum { FIN_RINGS = 4, FIN_RAYS = 3 }; // the second for each side of its outline

typedef struct {
    Vec3 back, flank, belly, fin;
} Livery;

static const Livery LIVERIES[] = {
    {{0.015, 0.07, 0.17}, {0.25, 0.45, 0.6}, {0.85, 0.87, 0.85}, {0.85, 0.5, 0.06}},
    {{0.035, 0.05, 0.012}, {0.2, 0.24, 0.05}, {0.75, 0.7, 0.4}, {0.35, 0.1, 0.025}},
    {{0.6, 0.07, 0.008}, {0.95, 0.25, 0.02}, {0.95, 0.75, 0.45}, {0.9, 0.35, 0.1}},
    {{0.08, 0.02, 0.15}, {0.35, 0.17, 0.5}, {0.8, 0.75, 0.85}, {0.2, 0.45, 0.7}},
    {{0.01, 0.12, 0.09}, {0.1, 0.5, 0.35}, {0.8, 0.9, 0.8}, {0.75, 0.75, 0.2}}};

typedef struct {
    Scope *scope;
    SoftPuppet *puppet;
    const Livery *livery;
    int dressed; // vertices
} Tailor;

static int add_joint(Scope *scope, SoftPuppet *puppet, SoftJoint joint) {
    *APPEND(scope, puppet->joints, puppet->joint_count) = joint;
    return puppet->joint_count - 1;
}

static void find_sections(Scope *scope, SoftPuppet *puppet) {
    const SoftBody *body = puppet->body;
    double cells[MOST_MASSES], weights[MOST_MASSES], width = SECTION_WIDTH * body->length;
    puppet->joint_of = NEW(scope, int, body->mass_count);
    for (int m = 0; m < body->mass_count; m++) {
        Vec3 at = body->masses[m].at;
        int s = 0;
        while (s < puppet->joint_count && (cells[s] != round(at.z / width) ||
                                           puppet->joints[s].rest.x - at.x > SECTION_LENGTH * body->length))
            s++;
        if (s == puppet->joint_count)
            add_joint(scope, puppet,
                      (SoftJoint){scope_format(scope, "section_%d", s + 1), .fin = -1, .section = s});
        SoftJoint *section = &puppet->joints[puppet->joint_of[m] = s];
        cells[s] = round(at.z / width);
        section->rest = vec_lerp(section->rest, at, 1.0 / ++section->mass_count);
    }
    puppet->section_count = puppet->joint_count;
    for (SoftJoint *section = puppet->joints; section < puppet->joints + puppet->section_count; section++) {
        for (int m = 0; m < body->mass_count; m++)
            weights[m] = 1e-4 + exp(-square(vec_distance(body->masses[m].at, section->rest) /
                                            (TURNING_REACH * body->length)) /
                                    2);
        section->axis_weights = soft_axis_weights(scope, body, weights);
    }
}

// To the nearest sections, from the nearest.
static void bind_vertex(const SoftPuppet *puppet, Vec3 at, uint16_t *joints, float *weights) {
    double squares[SKIN_BONES] = {INFINITY, INFINITY, INFINITY, INFINITY}, total = 0;
    for (int s = 0; s < puppet->section_count; s++) {
        double own =
            square(vec_distance(at, puppet->joints[s].rest) / (SKINNING_REACH * puppet->body->length));
        for (int i = SKIN_BONES - 1; i >= 0 && own < squares[i]; i--) {
            if (i + 1 < SKIN_BONES) {
                squares[i + 1] = squares[i];
                joints[i + 1] = joints[i];
            }
            squares[i] = own;
            joints[i] = (uint16_t)s;
        }
    }
    for (int i = 0; i < SKIN_BONES; i++)
        total += exp((squares[0] - squares[i]) / 2);
    for (int i = 0; i < SKIN_BONES; i++) {
        weights[i] = (float)(exp((squares[0] - squares[i]) / 2) / total);
        joints[i] = weights[i] > 0 ? joints[i] : 0;
    }
}

// The next vertex of the skin. A `joint` of -1 binds it to the sections.
static void dress(Tailor *tailor, Vec3 colour, int joint) {
    SoftPuppet *puppet = tailor->puppet;
    int v = tailor->dressed++;
    puppet->colours = scope_grow(tailor->scope, puppet->colours, v, 4);
    puppet->skin_joints = scope_grow(tailor->scope, puppet->skin_joints, v, SKIN_BONES * sizeof(uint16_t));
    puppet->skin_weights = scope_grow(tailor->scope, puppet->skin_weights, v, SKIN_BONES * sizeof(float));
    for (int i = 0; i < 4; i++)
        puppet->colours[4 * v + i] = (uint8_t)lround(255 * (i < 3 ? vec_at(colour, i) : 1));
    puppet->skin_joints[SKIN_BONES * v] = (uint16_t)max_int(joint, 0);
    puppet->skin_weights[SKIN_BONES * v] = 1;
    if (joint < 0)
        bind_vertex(puppet, puppet->skin.vertices[v], &puppet->skin_joints[SKIN_BONES * v],
                    &puppet->skin_weights[SKIN_BONES * v]);
}

// It is dark above and pale below.
static void add_hull(Tailor *tailor, int levels) {
    const SoftBody *body = tailor->puppet->body;
    Scope *scope = tailor->scope;
    Vec3 cage[MOST_MASSES];
    Quadrilateral *faces = NEW(scope, Quadrilateral, body->face_count);
    int count = 0;
    for (const SoftFace *face = body->faces; face < body->faces + body->face_count; face++)
        if (face->kind != FACE_OF_FIN)
            faces[count++] =
                (Quadrilateral){{face->corners[0], face->corners[1], face->corners[2], face->corners[3]}};
    for (int m = 0; m < body->mass_count; m++)
        cage[m] = body->masses[m].at;
    Mesh *skin = &tailor->puppet->skin,
         shrunk = catmull_clark(scope, cage, body->mass_count, faces, count, 2);
    for (int m = 0; m < body->mass_count; m++)
        cage[m] = vec_lerp(cage[m], shrunk.vertices[m], -SWELLING);
    *skin = catmull_clark(scope, cage, body->mass_count, faces, count, levels);
    const Vec3 *normals = mesh_normals(scope, skin);
    const Livery *livery = tailor->livery;
    for (int v = 0; v < skin->vertex_count; v++)
        dress(tailor,
              vec_lerp(vec_lerp(livery->belly, livery->flank, smoothstep(-0.35, 0.05, normals[v].y)),
                       livery->back, smoothstep(0, 0.55, normals[v].y)),
              -1);
}

// Its rays fan out from its root, in rings, so that it bends with the body.
static void add_fin(Tailor *tailor, int index) {
    SoftPuppet *puppet = tailor->puppet;
    const Fin *fin = &puppet->body->fins[index];
    int joint = -1, first = puppet->skin.vertex_count, rays = FIN_RAYS * (fin->outline_count - 2) + 1;
    if (fin->steers) {
        uint16_t sections[SKIN_BONES] = {0};
        bind_vertex(puppet, fin->outline[0], sections, (float[SKIN_BONES]){0});
        joint = add_joint(tailor->scope, puppet,
                          (SoftJoint){fin->name, fin->outline[0], index, .section = sections[0]});
    }
    for (int i = 0; i < rays * (FIN_RINGS + 1); i++) {
        int ray = i / (FIN_RINGS + 1), ring = i % (FIN_RINGS + 1), corner = 1 + ray / FIN_RAYS;
        Vec3 tip = vec_lerp(fin->outline[corner], fin->outline[(corner + 1) % fin->outline_count],
                            (double)(ray % FIN_RAYS) / FIN_RAYS);
        double out = (double)ring / FIN_RINGS;
        mesh_add_vertex(tailor->scope, &puppet->skin, vec_lerp(fin->outline[0], tip, fmax(out, 1e-3)));
        dress(tailor,
              vec_scale(vec_lerp(tailor->livery->flank, tailor->livery->fin, ease(out)), ray % 2 ? 0.7 : 1),
              joint);
        int here = first + i, before = here - FIN_RINGS - 1;
        if (ray && ring)
            mesh_add_polygon(tailor->scope, &puppet->skin, (int[]){before - 1, before, here, here - 1}, 4);
    }
}

// It is sunk into the skin, with a pale rim round a dark pupil.
static void add_eye(Tailor *tailor, Vec3 at, int hull_vertices) {
    SoftPuppet *puppet = tailor->puppet;
    double radius = puppet->body->eye_radius;
    Vec3 nearest = puppet->skin.vertices[0], outward = vec3(0, 0, copysign(1, at.z));
    for (int v = 0; v < hull_vertices; v++)
        nearest = vec_distance(puppet->skin.vertices[v], at) < vec_distance(nearest, at)
                      ? puppet->skin.vertices[v]
                      : nearest;
    Collider ball = collider_sphere(GROUND, vec3(0, 0, 0), radius);
    Mesh eye = thing_mesh(tailor->scope, &ball);
    mesh_add(tailor->scope, &puppet->skin, &eye, vec3(1, 1, 0.6),
             (Frame){MAT3_IDENTITY, vec_step(nearest, outward, -0.1 * radius)});
    for (int v = 0; v < eye.vertex_count; v++)
        dress(tailor,
              vec_dot(eye.vertices[v], outward) > 0.7 * radius ? vec3(0, 0, 0) : vec3(0.85, 0.8, 0.55), -1);
}

Puppet puppet_for_soft_body(Scope *scope, const SoftBody *body, int livery, bool fine) {
    SoftPuppet *puppet = NEW(scope, SoftPuppet, 1);
    Tailor tailor = {scope, puppet, &LIVERIES[livery % COUNT(LIVERIES)], 0};
    puppet->body = body;
    find_sections(scope, puppet);
    add_hull(&tailor, 2 + fine);
    int hull_vertices = puppet->skin.vertex_count;
    for (int f = 0; f < body->fin_count; f++)
        add_fin(&tailor, f);
    for (int e = 0; e < body->eye_count && body->eye_radius > 0; e++)
        add_eye(&tailor, body->eyes[e], hull_vertices);
    return (Puppet){NULL, NEW(scope, PuppetPart, puppet->joint_count), puppet->joint_count,
                    body->muscle_count, puppet};
}

static Frame section_frame(const SoftPuppet *puppet, const SoftBundle *bundle, int lane, int index) {
    const SoftJoint *section = &puppet->joints[index];
    Vec3 forward = {0}, up = {0}, centre = bundle->origins[lane];
    for (int m = 0; m < puppet->body->mass_count; m++) {
        Vec3 place = vecs_get(&bundle->places[m], lane);
        forward = vec_step(forward, place, section->axis_weights[m].x);
        up = vec_step(up, place, section->axis_weights[m].y);
        centre = vec_step(centre, place, (puppet->joint_of[m] == index) / (double)section->mass_count);
    }
    return (Frame){axes_from(forward, up), centre};
}

void soft_puppet_pose(const SoftPuppet *puppet, const SoftBundle *bundle, int lane, float *frame) {
    for (const SoftJoint *joint = puppet->joints; joint < puppet->joints + puppet->joint_count; joint++) {
        Frame placed = section_frame(puppet, bundle, lane, joint->section);
        if (joint->fin >= 0)
            placed =
                frame_mul(placed, (Frame){rotation_about(vec_axis(2), bundle->fin_angles[joint->fin][lane]),
                                          vec_sub(joint->rest, puppet->joints[joint->section].rest)});
        frame = puppet_put_part(frame, placed);
    }
    for (int k = 0; k < SIGHT_FLOATS; k++)
        frame[k] = k < 3 ? (float)vec_at(bundle->origins[lane], k) : 0;
    for (int m = 0; m < puppet->body->muscle_count; m++)
        frame[SIGHT_FLOATS + m] = bundle->activations[m][lane];
}
