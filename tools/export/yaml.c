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
} Writer;

static const char *bone_name(const Writer *w, int bone) {
    return yml_quote(w->scope, w->body->bones[bone].name);
}

static const char *coordinate_name(const Writer *w, int coordinate) {
    return yml_quote(w->scope, w->body->coordinates[coordinate].name);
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
    static const char *const KINDS[] = {"linear", "polynomial", "piecewise_linear", "spline",
                                        "natural_spline"};
    Function f = function_scaled(w->scope, function, in, 1 / out);
    fprintf(w->out, "{%s: [", KINDS[f.kind]);
    if (f.kind == FUNCTION_LINEAR)
        fprintf(w->out, G ", " G, f.slope, f.intercept);
    for (int i = 0; i < f.count; i++)
        if (f.kind == FUNCTION_POLYNOMIAL)
            fprintf(w->out, "%s" G, i ? ", " : "", f.y[i]);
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

static void write_coordinate(const Writer *w, int index) {
    const Coordinate *c = &w->body->coordinates[index];
    double unit = typed_unit(w->body, index);
    fprintf(w->out, "      %s: {rest: " G "%s%s", coordinate_name(w, index), c->rest / unit,
            c->slides ? ", slides: true" : "", c->locked ? ", locked: true" : "");
    if (isfinite(c->low) || isfinite(c->high)) {
        fputs(", stop: false, ", w->out);
        write_range(w, index, c->low, c->high);
    }
    if (c->stiffness > 0 || c->damping > 0 || c->posture_cost != 1)
        fprintf(w->out, ", stiffness: " G ", damping: " G ", posture_cost: " G, c->stiffness, c->damping,
                c->posture_cost);
    if (c->leader >= 0) {
        fputs(", follows: ", w->out);
        write_driven(w, &(Driven){c->leader, c->coupling}, unit);
    }
    fputs("}\n", w->out);
}

static void write_shape(const Writer *w, const Shape *shape) {
    char path[PATH_MAX];
    fputs("      - {", w->out);
    if (shape->kind == SHAPE_MESH)
        fprintf(w->out, "mesh: %s, scale: " LIST,
                yml_quote(w->scope, realpath(shape->file, path) ? path : shape->file), XYZ(shape->size));
    else if (shape->kind == SHAPE_ELLIPSOID)
        fprintf(w->out, "ellipsoid: " LIST, XYZ(shape->size));
    for (int i = 0; i < shape->point_count; i++)
        fprintf(w->out, "%s[" G ", " G ", " G ", " G "]",
                i                           ? ", "
                : shape->kind == SHAPE_TUBE ? "tube: ["
                                            : "plate: [",
                XYZ(shape->points[i]), shape->radii[i]);
    fprintf(w->out, "%s, %s", shape->point_count ? "]" : "", shape->carves ? "carve: true, " : "");
    write_frame(w, shape->frame);
    fputs("}\n", w->out);
}

static void write_bone(const Writer *w, int b, const int *owners) {
    const Bone *bone = &w->body->bones[b];
    const Mat3 *i = &bone->inertia;
    Vec3 angles = vec_scale(rotation_to_xyz(bone->in_parent.rotation), 1 / DEGREE);
    fprintf(w->out,
            "  %s:\n    parent: %s\n    at: " LIST "\n    orientation: " LIST "\n    joint_in_bone: {",
            bone_name(w, b), bone_name(w, bone->parent), XYZ(bone->in_parent.origin), XYZ(angles));
    write_frame(w, bone->in_bone);
    fprintf(w->out,
            "}\n    mass: " G "\n    centre_of_mass: " LIST "\n    inertia: [" G ", " G ", " G ", " G ", " G
            ", " G "]\n",
            bone->mass, XYZ(bone->centre), i->x.x, i->y.y, i->z.z, i->x.y, i->x.z, i->y.z);
    for (int c = 0, written = 0; c < w->body->coordinate_names.count; c++)
        if (owners[c] == b) {
            fputs(written++ ? "" : "    joint:\n", w->out);
            write_coordinate(w, c);
        }
    fputs(bone->axis_count ? "    axes:\n" : "    axes: []\n", w->out);
    for (int a = 0; a < bone->axis_count; a++) {
        const Axis *axis = &bone->axes[a];
        fprintf(w->out, "      - {axis: " LIST ", %sby: ", XYZ(axis->direction),
                axis->slides ? "slides: true, " : "");
        write_driven(w, &axis->amount, axis->slides ? 1 : DEGREE);
        fputs("}\n", w->out);
    }
    fputs(bone->shape_count ? "    shapes:\n" : "", w->out);
    for (int s = 0; s < bone->shape_count; s++)
        write_shape(w, &bone->shapes[s]);
}

static void write_path(const Writer *w, const Path *path) {
    fputs("    path:\n", w->out);
    for (const PathPoint *point = path->points; point < path->points + path->point_count; point++) {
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
    for (int i = 0, written = 0; i < path->wrap_count; i++)
        if (path->wraps[i].first < path->wraps[i].last)
            fprintf(w->out, "%s      - {wrap: %s, from: %d, to: %d}\n", written++ ? "" : "    wraps:\n",
                    yml_quote(w->scope, w->body->wraps[path->wraps[i].wrap].name), path->wraps[i].first + 1,
                    path->wraps[i].last + 1);
}

static void write_cord(const Writer *w, const Muscle *muscle) {
    fprintf(w->out, "  %s:\n", yml_quote(w->scope, muscle->name));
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
    fprintf(w->out, "    model: %s\n    tendon: %s\n", muscle->kind == HILL_THELEN ? "thelen" : "millard",
            muscle->elastic_tendon ? "elastic" : "rigid");
    if (muscle->layer)
        fprintf(w->out, "    layer: %s\n", muscle->layer);
    for (const MuscleSetting *s = COMMON_SETTINGS; s->key; s++)
        if (muscle_get(muscle, s) != muscle_get(&usual, s))
            fprintf(w->out, "    %s: " G "\n", s->key, muscle_get(muscle, s) / (s->angle ? DEGREE : 1));
    int written = 0;
    for (const MuscleSetting *s = curve_settings(muscle->kind); s->key; s++)
        if (muscle_get(muscle, s) != muscle_get(&usual, s))
            fprintf(w->out, "%s      %s: " G "\n", written++ ? "" : "    curves:\n", s->key,
                    muscle_get(muscle, s));
}

// Starts item `index` of a section, and the section with the first.
static void start_item(const Writer *w, const char *section, int index, const char *name) {
    fprintf(w->out, "%s%s  %s: {", index ? "" : section, index ? "" : ":\n", yml_quote(w->scope, name));
}

static void write_passive_parts(const Writer *w) {
    const Body *body = w->body;
    for (int i = 0; i < body->stop_count; i++) {
        const Stop *s = &body->stops[i];
        start_item(w, "stops", i, scope_format(w->scope, "stop_%d", i + 1));
        write_range(w, s->coordinate, s->low, s->high);
        fprintf(w->out,
                ", coordinate: %s, low_stiffness: " G ", high_stiffness: " G ", damping: " G
                ", transition: " G "}\n",
                coordinate_name(w, s->coordinate), s->low_stiffness, s->high_stiffness, s->damping,
                s->transition / typed_unit(body, s->coordinate));
    }
    for (int i = 0; i < body->coupled_stop_count; i++) {
        const CoupledStop *s = &body->coupled_stops[i];
        start_item(w, "stops", body->stop_count + i, scope_format(w->scope, "coupled_stop_%d", i + 1));
        for (int k = 0; k < s->count; k++)
            fprintf(w->out, "%s%s", k ? ", " : "coordinates: [", coordinate_name(w, s->coordinates[k]));
        fputs("]}\n", w->out);
    }
    for (int i = 0; i < body->bushing_count; i++) {
        const Bushing *b = &body->bushings[i];
        start_item(w, "bushings", i, b->name);
        for (int end = 0; end < 2; end++) {
            fprintf(w->out, "%s: {bone: %s, ", end ? "}, to" : "from", bone_name(w, b->bones[end]));
            write_frame(w, b->frames[end]);
        }
        fprintf(w->out,
                "},\n    turn_stiffness: " LIST ", turn_damping: " LIST ", slide_stiffness: " LIST
                ", slide_damping: " LIST "}\n",
                XYZ(b->turn_stiffness), XYZ(b->turn_damping), XYZ(b->slide_stiffness), XYZ(b->slide_damping));
    }
    for (int i = 0; i < body->wrap_names.count; i++) {
        const Wrap *wrap = &body->wraps[i];
        start_item(w, "wraps", i, wrap->name);
        if (wrap->kind == WRAP_ELLIPSOID)
            fprintf(w->out, "ellipsoid: " LIST, XYZ(wrap->radii));
        else
            fprintf(w->out, wrap->kind == WRAP_SPHERE ? "sphere: " G : "cylinder: " G ", length: " G,
                    wrap->radii.x, 2 * wrap->radii.z);
        fprintf(w->out, ", bone: %s, side: " LIST ", ", bone_name(w, wrap->bone), XYZ(wrap->side));
        write_frame(w, wrap->frame);
        fputs("}\n", w->out);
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

void export_yaml(Scope *scope, const Model *model, FILE *out) {
    const Body *body = model->body;
    const Writer w = {scope, body, out};
    const int *owners = coordinate_owners(scope, body);
    fprintf(out, "format: %d\nname: %s\nengine: %s\ngravity: " LIST "\n", BODY_FORMAT,
            yml_quote(scope, body->name), ENGINE_NAMES[body->engine], XYZ(body->gravity));
    if (body->timestep > 0)
        fprintf(out, "timestep: " G "\n", body->timestep);
    fputs("bones:\n", out);
    for (int b = 1; b < body->bone_names.count; b++)
        write_bone(&w, b, owners);
    write_passive_parts(&w);
    for (int i = 0; i < body->synergy_names.count; i++)
        write_synergy(&w, i);
    for (int c = 0; c < body_cord_count(body); c++) {
        fputs(c == body->muscle_names.count ? "ligaments:\n" : c ? "" : "muscles:\n", out);
        write_cord(&w, body_cord(body, c));
    }
    for (int i = 0; i < body->effector_names.count; i++) {
        const Effector *e = &body->effectors[i];
        start_item(&w, "effectors", i, e->name);
        fprintf(out, "bone: %s, point: " LIST ", radius: " G ", gazes: %s}\n", bone_name(&w, e->bone),
                XYZ(e->point), e->radius, e->gazes ? "true" : "false");
    }
    for (int i = 0; i < body->eye_names.count; i++) {
        const Eye *e = &body->eyes[i];
        start_item(&w, "eyes", i, e->name);
        fprintf(out, "bone: %s, point: " LIST ", radius: " G ", range: " G "}\n", bone_name(&w, e->bone),
                XYZ(e->point), e->radius, e->range / DEGREE);
    }
    if (body->motor_count || body->bones[GROUND].shape_count)
        note(scope, NOWHERE, "the .yaml has no coordinate actuators, and no shapes on the ground");
}
