// One body file that stands alone, with includes, mirroring and any import spelt out.
#include "base/yml.h"
#include "body/import/load.h"
#include "body/import/yaml_reader.h"
#include "body/model/muscle_settings.h"
#include "tools/export/export.h"

#include <limits.h>
#include <stdlib.h>

#define LIST "[" G ", " G ", " G "]"

typedef struct {
    Scope *scope;
    const Body *body;
    FILE *out;
    const Remarks *remarks;
    int range_stops; // how many of the first stops go without saying, by their coordinates' ranges
} Writer;

static const char *bone_name(const Writer *w, int bone) {
    return yml_quote(w->scope, w->body->bones[bone].name);
}

static const char *coordinate_name(const Writer *w, int coordinate) {
    return yml_quote(w->scope, w->body->coordinates[coordinate].name);
}

static void end_line(const Writer *w, const char **remarks, int index) {
    fprintf(w->out, "%s%s\n", remarks ? "  # " : "", remarks ? remarks[index] : "");
}

static bool is_displaced(Frame frame) {
    return vec_length(frame.origin) > 0 || vec_length(rotation_to_xyz(frame.rotation)) > 0;
}

static void write_frame(const Writer *w, Frame frame) {
    Vec3 angles = vec_scale(rotation_to_xyz(frame.rotation), 1 / DEGREE);
    fprintf(w->out, "at: " LIST, XYZ(frame.origin));
    if (vec_length(angles) > 0)
        fprintf(w->out, ", orientation: " LIST, XYZ(angles));
}

static void write_range(const Writer *w, int coordinate, double low, double high) {
    double unit = typed_unit(w->body, coordinate);
    fprintf(w->out, "range: [" G ", " G "]", fmax(low / unit, -LARGEST), fmin(high / unit, LARGEST));
}

static void write_function(const Writer *w, const Function *function, double in, double out) {
    static const char *const KINDS[] = {"linear", "polynomial",     "piecewise_linear",
                                        "spline", "natural_spline", "sine"};
    Function f = function_scaled(w->scope, function, in, 1 / out);
    fprintf(w->out, "{%s: [", KINDS[f.kind]);
    if (f.kind == FUNCTION_LINEAR)
        fprintf(w->out, G ", " G, f.slope, f.intercept);
    for (int i = 0; i < f.count; i++)
        if (f.kind == FUNCTION_POLYNOMIAL || f.kind == FUNCTION_SINE)
            fprintf(w->out, "%s" G, i ? ", " : "", f.y[i] / (f.kind == FUNCTION_SINE && i % 3 ? DEGREE : 1));
        else
            fprintf(w->out, "%s[" G ", " G "]", i ? ", " : "", f.x[i], f.y[i]);
    fputs("]}", w->out);
}

static void write_driven(const Writer *w, const Driven *driven, double unit) {
    if (driven->coordinate < 0) {
        fprintf(w->out, G, driven->function.intercept / unit);
        return;
    }
    fprintf(w->out, "{coordinate: %s, function: ", coordinate_name(w, driven->coordinate));
    write_function(w, &driven->function, typed_unit(w->body, driven->coordinate), unit);
    fputc('}', w->out);
}

static void write_direction(const Writer *w, Vec3 direction) {
    for (int i = 0; i < 3; i++)
        if (vec_at(direction, (i + 1) % 3) == 0 && vec_at(direction, (i + 2) % 3) == 0) {
            fprintf(w->out, "axis: %s%c, ", vec_at(direction, i) < 0 ? "-" : "", "xyz"[i]);
            return;
        }
    fprintf(w->out, "axis: " LIST ", ", XYZ(direction));
}

// The reader makes these in the order of the coordinates, before any others.
static int count_range_stops(Scope *scope, const Body *body) {
    Body usual = {.coordinates = body->coordinates};
    for (int i = 0; i < body->stop_count; i++) {
        const Stop *s = &body->stops[i];
        const Coordinate *c = &body->coordinates[s->coordinate];
        body_stop_at_range(scope, &usual, s->coordinate, NOWHERE);
        const Stop *u = &usual.stops[i];
        if ((i && s->coordinate <= s[-1].coordinate) || c->rest < c->low || c->rest > c->high ||
            !isfinite(c->high - c->low) || s->low != u->low || s->high != u->high ||
            s->low_stiffness != u->low_stiffness || s->high_stiffness != u->high_stiffness ||
            s->damping != u->damping || s->transition != u->transition)
            return i;
    }
    return body->stop_count;
}

// `axis` is NULL where the bone lists its axes.
static void write_coordinate(const Writer *w, int index, const Axis *axis) {
    const Coordinate *c = &w->body->coordinates[index];
    double unit = typed_unit(w->body, index);
    bool stops = false;
    for (int i = 0; i < w->range_stops; i++)
        stops |= w->body->stops[i].coordinate == index;
    fprintf(w->out, "      %s: {", coordinate_name(w, index));
    if (axis)
        write_direction(w, axis->direction);
    if (isfinite(c->low) || isfinite(c->high)) {
        write_range(w, index, c->low, c->high);
        fputs(stops ? ", " : ", stop: false, ", w->out);
        fputs(c->clamped ? "" : "clamped: false, ", w->out);
    }
    fprintf(w->out, "rest: " G "%s%s", c->rest / unit, c->slides ? ", slides: true" : "",
            c->locked ? ", locked: true" : "");
    if (c->stiffness > 0 || c->damping > 0)
        fprintf(w->out, ", stiffness: " G ", damping: " G, c->stiffness, c->damping);
    if (c->posture_cost != 1)
        fprintf(w->out, ", posture_cost: " G, c->posture_cost);
    if (c->leader >= 0) {
        fputs(", follows: ", w->out);
        write_driven(w, &(Driven){.coordinate = c->leader, .function = c->coupling}, unit);
    }
    fputs("}\n", w->out);
}

static void write_shape(const Writer *w, const Shape *shape) {
    char path[PATH_MAX];
    fputs("      - {", w->out);
    if (shape->kind == SHAPE_MESH)
        fprintf(w->out, "mesh: %s, scale: " LIST,
                yml_quote(w->scope, !shape->beside && realpath(shape->file, path) ? path : shape->file),
                XYZ(shape->size));
    else if (shape->kind == SHAPE_ELLIPSOID)
        fprintf(w->out, "ellipsoid: " LIST, XYZ(shape->size));
    for (int i = 0; i < shape->point_count; i++)
        fprintf(w->out, "%s[" G ", " G ", " G ", " G "]",
                i                           ? ", "
                : shape->kind == SHAPE_TUBE ? "tube: ["
                                            : "plate: [",
                XYZ(shape->points[i]), shape->radii[i]);
    fprintf(w->out, "%s%s", shape->point_count ? "]" : "", shape->carves ? ", carve: true" : "");
    if (is_displaced(shape->frame)) {
        fputs(", ", w->out);
        write_frame(w, shape->frame);
    }
    fputs("}\n", w->out);
}

// Whether the bone's coordinates are its axes, one for one.
static bool has_plain_joint(const Body *body, int b, const int *owners) {
    const Bone *bone = &body->bones[b];
    int count = 0;
    for (int c = 0; c < body->coordinate_names.count; c++) {
        if (owners[c] != b)
            continue;
        if (count == bone->axis_count)
            return false;
        const Axis *axis = &bone->axes[count++];
        const Function *f = &axis->amount.function;
        if (axis->amount.coordinate != c || axis->slides != body->coordinates[c].slides ||
            f->kind != FUNCTION_LINEAR || f->slope != 1 || f->intercept != 0)
            return false;
    }
    return count == bone->axis_count;
}

static void write_joint(const Writer *w, int b, const int *owners) {
    const Bone *bone = &w->body->bones[b];
    bool plain = has_plain_joint(w->body, b, owners);
    for (int c = 0, written = 0; c < w->body->coordinate_names.count; c++)
        if (owners[c] == b) {
            fputs(written ? "" : "    joint:\n", w->out);
            write_coordinate(w, c, plain ? &bone->axes[written] : NULL);
            written++;
        }
    if (plain)
        return;
    fputs(bone->axis_count ? "    axes:\n" : "    axes: []\n", w->out);
    for (const Axis *axis = bone->axes; axis && axis < bone->axes + bone->axis_count; axis++) {
        fputs("      - {", w->out);
        write_direction(w, axis->direction);
        fputs(axis->slides ? "slides: true, by: " : "by: ", w->out);
        write_driven(w, &axis->amount, axis->slides ? 1 : DEGREE);
        fputs("}\n", w->out);
    }
}

static void write_bone(const Writer *w, int b, const int *owners) {
    const Bone *bone = &w->body->bones[b];
    const Mat3 *i = &bone->inertia;
    Vec3 angles = vec_scale(rotation_to_xyz(bone->in_parent.rotation), 1 / DEGREE);
    fprintf(w->out, "  %s:", bone_name(w, b));
    end_line(w, w->remarks->bones, b);
    fprintf(w->out, "    parent: %s\n    at: " LIST "\n", bone_name(w, bone->parent),
            XYZ(bone->in_parent.origin));
    if (vec_length(angles) > 0)
        fprintf(w->out, "    orientation: " LIST "\n", XYZ(angles));
    if (is_displaced(bone->in_bone)) {
        fputs("    joint_in_bone: {", w->out);
        write_frame(w, bone->in_bone);
        fputs("}\n", w->out);
    }
    fprintf(w->out, "    mass: " G "\n    centre_of_mass: " LIST "\n    inertia: [" G ", " G ", " G,
            bone->mass, XYZ(bone->centre), i->x.x, i->y.y, i->z.z);
    if (i->x.y != 0 || i->x.z != 0 || i->y.z != 0)
        fprintf(w->out, ", " G ", " G ", " G, i->x.y, i->x.z, i->y.z);
    fputs("]\n", w->out);
    write_joint(w, b, owners);
    fputs(bone->shape_count ? "    shapes:\n" : "", w->out);
    for (int s = 0; s < bone->shape_count; s++)
        write_shape(w, &bone->shapes[s]);
}

static void write_point(const Writer *w, const PathPoint *point) {
    if (!point->moves && point->condition < 0) {
        fprintf(w->out, "      - [%s, " G ", " G ", " G "]\n", bone_name(w, point->bone), XYZ(point->at));
        return;
    }
    fprintf(w->out, "      - {bone: %s, point: ", bone_name(w, point->bone));
    for (int i = 0; i < 3; i++) {
        Driven fixed = driven_constant(vec_at(point->at, i));
        fputs(i ? ", " : "[", w->out);
        write_driven(w, point->moves ? &point->moves[i] : &fixed, 1);
    }
    fputc(']', w->out);
    if (point->condition >= 0) {
        fprintf(w->out, ", while: {coordinate: %s, ", coordinate_name(w, point->condition));
        write_range(w, point->condition, point->low, point->high);
    }
    fputs(point->condition >= 0 ? "}}\n" : "}\n", w->out);
}

static void write_path(const Writer *w, const Path *path) {
    fputs("    path:\n", w->out);
    for (int i = 0; i < path->point_count; i++)
        write_point(w, &path->points[i]);
    for (int i = 0, written = 0; i < path->wrap_count; i++) {
        const PathWrap *use = &path->wraps[i];
        if (use->first >= use->last)
            continue;
        fprintf(w->out, "%s      - {wrap: %s, from: %d, to: %d", written++ ? "" : "    wraps:\n",
                yml_quote(w->scope, w->body->wraps[use->wrap].name), use->first + 1, use->last + 1);
        if (use->method != WRAP_SHORTEST && w->body->wraps[use->wrap].kind == WRAP_ELLIPSOID)
            fprintf(w->out, ", method: %s", WRAP_METHODS[use->method]);
        fputs("}\n", w->out);
    }
}

static void write_cord(const Writer *w, int cord) {
    const Muscle *muscle = body_cord(w->body, cord);
    fprintf(w->out, "  %s:", yml_quote(w->scope, muscle->name));
    end_line(w, muscle->kind == HILL_LIGAMENT ? NULL : w->remarks->muscles, cord);
    write_path(w, &muscle->path);
    if (muscle->kind == HILL_LIGAMENT) {
        fprintf(w->out, "    force: " G "\n    rest_length: " G "\n    curve: ", muscle->force,
                muscle->fibre_length);
        write_function(w, &muscle->ligament, 1, 1);
        fputc('\n', w->out);
        return;
    }
    Muscle usual = muscle_defaults(muscle->kind);
    usual.force = usual.tendon_length = -1; // always written
    if (muscle->kind != HILL_MILLARD)
        fprintf(w->out, "    model: %s\n", muscle_model_name(muscle->kind));
    fputs(muscle->elastic_tendon ? "    tendon: elastic\n" : "", w->out);
    if (muscle->layer)
        fprintf(w->out, "    layer: %s\n", muscle->layer);
    if (muscle->belly[1] > 0)
        fprintf(w->out, "    belly: [" G ", " G "]\n", muscle->belly[0], muscle->belly[1]);
    if (muscle->facial)
        fprintf(w->out, "    facial: {patch: " G ", shortest: " G ", free: %s}\n", muscle->facial->patch,
                muscle->facial->shortest, muscle->facial->free ? "true" : "false");
    for (const MuscleSetting *s = COMMON_SETTINGS; s->key; s++)
        if (muscle_get(muscle, s) != muscle_get(&usual, s))
            fprintf(w->out, "    %s: " G "\n", s->key, muscle_get(muscle, s) / (s->angle ? DEGREE : 1));
    int written = 0;
    for (const MuscleSetting *s = curve_settings(muscle->kind); s->key; s++)
        if (muscle_get(muscle, s) != muscle_get(&usual, s))
            fprintf(w->out, "%s%s: " G, written++ ? ", " : "    curves: {", s->key, muscle_get(muscle, s));
    for (const SplineSetting *s = SCHUTTE_SETTINGS; s->key && muscle->splines; s++) {
        fprintf(w->out, "%s%s: ", written++ ? ",\n      " : "    curves: {", s->key);
        write_function(w, &muscle->splines[s->curve], 1, 1);
    }
    fputs(written ? "}\n" : "", w->out);
}

// Starts item `index` of a section, and the section with the first.
static void start_item(const Writer *w, const char *section, int index, const char *name) {
    fprintf(w->out, "%s%s  %s: {", index ? "" : section, index ? "" : ":\n", yml_quote(w->scope, name));
}

static void write_ends(const Writer *w, const int bones[2], const Frame frames[2]) {
    for (int end = 0; end < 2; end++) {
        fprintf(w->out, "%s: {bone: %s, ", end ? ", to" : "from", bone_name(w, bones[end]));
        write_frame(w, frames[end]);
        fputc('}', w->out);
    }
}

static void write_material(const Writer *w, const ContactMaterial *m) {
    const char *const *keys = WORDS(MATERIAL_KEYS);
    const double values[] = {m->stiffness,        m->dissipation,      m->friction,
                             m->transition_speed, m->dynamic_friction, m->viscous_friction};
    for (int i = 0; i < COUNT(values); i++)
        if (!isnan(values[i]))
            fprintf(w->out, ", %s: " G, keys[i], values[i]);
}

static void write_collider(const Writer *w, int index) {
    const Collider *c = &w->body->colliders[index];
    const char *const *groups = w->body->collider_groups.names;
    start_item(w, "colliders", index, c->name);
    fprintf(w->out, "bone: %s, %s: ", bone_name(w, c->bone), WORDS(COLLIDER_KINDS)[c->kind]);
    if (c->kind == COLLIDER_PLANE)
        fputs("y, ", w->out);
    else if (c->kind == COLLIDER_BOX)
        fprintf(w->out, LIST ", ", XYZ(vec_scale(c->size, 2)));
    else
        fprintf(w->out, G ", ", c->size.x);
    if (c->kind == COLLIDER_CAPSULE)
        fprintf(w->out, "from: " LIST ", to: " LIST, XYZ(frame_apply(&c->frame, vec3(0, 0, -c->size.z))),
                XYZ(frame_apply(&c->frame, vec3(0, 0, c->size.z))));
    else
        write_frame(w, c->frame);
    write_material(w, &c->material);
    if (c->group >= 0)
        fprintf(w->out, ", group: %s", yml_quote(w->scope, groups[c->group]));
    fprintf(w->out, ", %s: [", c->meets_only_listed ? "meets" : "ignores");
    for (int i = 0; i < c->listed_count; i++)
        fprintf(w->out, "%s%s", i ? ", " : "", yml_quote(w->scope, groups[c->listed[i]]));
    fputs("]}\n", w->out);
}

static void write_contact_and_loops(const Writer *w) {
    const Body *body = w->body;
    for (int i = 0; i < body->loop_names.count; i++) {
        start_item(w, "loops", i, body->loops[i].name);
        write_ends(w, body->loops[i].bones, body->loops[i].frames);
        if (isnan(body->loops[i].distance))
            fputs(", distance: rest", w->out);
        else if (body->loops[i].distance > 0)
            fprintf(w->out, ", distance: " G, body->loops[i].distance);
        fputs(body->loops[i].welds ? ", weld: true}\n" : "}\n", w->out);
    }
    for (int i = 0; i < body->collider_names.count; i++)
        write_collider(w, i);
    if (body->contact != CONTACT_ALL)
        fprintf(w->out, "contact: %s\n", CONTACT_MODES[body->contact]);
    for (int side = 0, written = 0; side < 2; side++)
        if (body->feet[side] != GROUND)
            fprintf(w->out, "%s  %s: %s\n", written++ ? "" : "feet:\n", side ? "left" : "right",
                    bone_name(w, body->feet[side]));
}

static void write_passive_parts(const Writer *w) {
    const Body *body = w->body;
    int written = 0;
    for (int i = w->range_stops; i < body->stop_count; i++) {
        const Stop *s = &body->stops[i];
        start_item(w, "stops", written++, scope_format(w->scope, "stop_%d", i + 1));
        write_range(w, s->coordinate, s->low, s->high);
        fprintf(w->out,
                ", coordinate: %s, low_stiffness: " G ", high_stiffness: " G ", damping: " G
                ", transition: " G "}\n",
                coordinate_name(w, s->coordinate), s->low_stiffness, s->high_stiffness, s->damping,
                s->transition / typed_unit(body, s->coordinate));
    }
    for (int i = 0; i < body->coupled_stop_count; i++) {
        const CoupledStop *s = &body->coupled_stops[i];
        start_item(w, "stops", written++, scope_format(w->scope, "coupled_stop_%d", i + 1));
        for (int k = 0; k < s->count; k++)
            fprintf(w->out, "%s%s", k ? ", " : "coordinates: [", coordinate_name(w, s->coordinates[k]));
        fputs("]}\n", w->out);
    }
    for (int i = 0; i < body->bushing_count; i++) {
        const Bushing *b = &body->bushings[i];
        start_item(w, "bushings", i, b->name);
        write_ends(w, b->bones, b->frames);
        fprintf(w->out,
                ",\n    turn_stiffness: " LIST ", turn_damping: " LIST ", slide_stiffness: " LIST
                ", slide_damping: " LIST "}\n",
                XYZ(b->turn_stiffness), XYZ(b->turn_damping), XYZ(b->slide_stiffness), XYZ(b->slide_damping));
    }
    for (int i = 0; i < body->wrap_names.count; i++) {
        const Wrap *wrap = &body->wraps[i];
        start_item(w, "wraps", i, wrap->name);
        if (wrap->kind == WRAP_ELLIPSOID)
            fprintf(w->out, "ellipsoid: " LIST, XYZ(wrap->radii));
        else if (wrap->kind == WRAP_TORUS)
            fprintf(w->out, "torus: " G ", tube: " G, wrap->radii.x, wrap->radii.z);
        else
            fprintf(w->out, wrap->kind == WRAP_SPHERE ? "sphere: " G : "cylinder: " G ", length: " G,
                    wrap->radii.x, 2 * wrap->radii.z);
        fprintf(w->out, ", bone: %s, side: " LIST ", ", bone_name(w, wrap->bone), XYZ(wrap->side));
        write_frame(w, wrap->frame);
        fputs(wrap->firm ? ", firm: true}" : "}", w->out);
        end_line(w, w->remarks->wraps, i);
    }
}

static void write_synergy(const Writer *w, int index) {
    const Synergy *s = &w->body->synergies[index];
    start_item(w, "synergies", index, s->name);
    fprintf(w->out, "range: [" G ", " G "], posture_cost: " G ", moves: {", s->low / DEGREE, s->high / DEGREE,
            s->posture_cost);
    for (int i = 0; i < s->count; i++)
        fprintf(w->out, "%s\n    %s: " G, i ? "," : "", coordinate_name(w, s->coordinates[i]),
                s->weights[i] * DEGREE / typed_unit(w->body, s->coordinates[i]));
    fputs("}}\n", w->out);
}

static void write_face(const Writer *w, const FaceSettings *face) {
    char path[PATH_MAX];
    fprintf(w->out, "face:\n  jaw: %s\n  stretch: " LIST "\n", bone_name(w, face->jaw), XYZ(face->stretch));
    if (face->mesh)
        fprintf(w->out, "  mesh: %s\n", yml_quote(w->scope, realpath(face->mesh, path) ? path : face->mesh));
    for (int l = 0, written = 0; l < FACE_LANDMARKS; l++)
        if (face->given[l])
            fprintf(w->out, "%s    %s: " LIST "\n", written++ ? "" : "  landmarks:\n", LANDMARK_NAMES[l],
                    XYZ(face->landmarks[l]));
}

void export_remarked_yaml(Scope *scope, const Model *model, const Remarks *remarks, FILE *out) {
    const Body *body = model->body;
    const Writer w = {scope, body, out, remarks, count_range_stops(scope, body)};
    const int *owners = coordinate_owners(scope, body);
    fprintf(out, "format: %d\nname: %s\nengine: %s\ngravity: " LIST "\n", BODY_FORMAT,
            yml_quote(scope, body->name), ENGINE_NAMES[body->engine], XYZ(body->gravity));
    if (body->timestep > 0)
        fprintf(out, "timestep: " G "\n", body->timestep);
    if (body->standing_timestep > 0)
        fprintf(out, "standing_timestep: " G "\n", body->standing_timestep);
    fputs(body->person.height > 0 || body->person.mass > 0 ? "person:\n" : "", out);
    if (body->person.height > 0)
        fprintf(out, "  height: " G "\n", body->person.height);
    if (body->person.mass > 0)
        fprintf(out, "  mass: " G "\n", body->person.mass);
    fputs("bones:\n", out);
    for (int b = 1; b < body->bone_names.count; b++)
        write_bone(&w, b, owners);
    write_passive_parts(&w);
    write_contact_and_loops(&w);
    for (int i = 0; i < body->synergy_names.count; i++)
        write_synergy(&w, i);
    for (int c = 0; c < body_cord_count(body); c++) {
        fputs(c == body->muscle_names.count ? "ligaments:\n" : c ? "" : "muscles:\n", out);
        write_cord(&w, c);
    }
    for (int i = 0; i < body->effector_names.count; i++) {
        const Effector *e = &body->effectors[i];
        start_item(&w, "effectors", i, e->name);
        fprintf(out, "bone: %s, point: " LIST ", radius: " G ", gazes: %s}", bone_name(&w, e->bone),
                XYZ(e->point), e->radius, e->gazes ? "true" : "false");
        end_line(&w, remarks->effectors, i);
    }
    for (int i = 0; i < body->eye_names.count; i++) {
        const Eye *e = &body->eyes[i];
        start_item(&w, "eyes", i, e->name);
        fprintf(out, "bone: %s, point: " LIST ", radius: " G ", range: " G "}\n", bone_name(&w, e->bone),
                XYZ(e->point), e->radius, e->range / DEGREE);
    }
    for (int i = 0; i < body->marker_names.count; i++) {
        const Marker *m = &body->markers[i];
        start_item(&w, "markers", i, m->name);
        fprintf(out, "bone: %s, point: " LIST "%s}\n", bone_name(&w, m->bone), XYZ(m->point),
                m->fixed ? ", fixed: true" : "");
    }
    if (body->face)
        write_face(&w, body->face);
    note_import_losses(scope, body);
    if (body->motor_count || body->bones[GROUND].shape_count)
        note(scope, NOWHERE, "the .yaml has no coordinate actuators, and no shapes on the ground");
}

void export_yaml(Scope *scope, const Model *model, FILE *out) {
    export_remarked_yaml(scope, model, &(Remarks){0}, out);
}
