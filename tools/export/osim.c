// An OpenSim 4 model.
#include "base/file.h"
#include "base/xml.h"
#include "body/model/muscle_settings.h"
#include "tools/export/export.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    Scope *scope;
    const Body *body;
    FILE *out;
    const int *owners;
} Writer;

static const char *name_of(const Writer *w, const char *name) {
    if (strpbrk(name, "\\/*+ "))
        fail(w->scope, IN_FILE(w->body->path),
             "OpenSim allows no space, slash, * or + in a name; rename '%s'", name);
    return xml_escape(w->scope, name);
}

static const char *bone_path(const Writer *w, int bone) {
    return bone == GROUND ? "/ground"
                          : scope_format(w->scope, "/bodyset/%s", name_of(w, w->body->bones[bone].name));
}

static const char *coordinate_name(const Writer *w, int coordinate) {
    return name_of(w, w->body->coordinates[coordinate].name);
}

static void write_socket(const Writer *w, const char *socket, int coordinate) {
    fprintf(w->out, "<socket_%s>/jointset/%s_joint/%s</socket_%s>", socket,
            name_of(w, w->body->bones[w->owners[coordinate]].name), coordinate_name(w, coordinate), socket);
}

static void write_list(const Writer *w, const char *tag, const double *values, int count) {
    fprintf(w->out, "<%s>", tag);
    for (int i = 0; i < count; i++)
        fprintf(w->out, "%s" G, i ? " " : "", values[i]);
    fprintf(w->out, "</%s>", tag);
}

static void write_function(const Writer *w, const char *name, const Function *f) {
    static const char *const TAGS[] = {"LinearFunction", "PolynomialFunction", "PiecewiseLinearFunction",
                                       "SimmSpline", "GCVSpline"};
    const char *tag = function_is_constant(f) ? "Constant" : TAGS[f->kind];
    fprintf(w->out, "<%s name=\"%s\">", tag, name);
    if (function_is_constant(f)) {
        write_list(w, "value", &f->intercept, 1);
    } else if (f->kind <= FUNCTION_POLYNOMIAL) {
        write_list(w, "coefficients", f->count ? f->y : (double[]){f->slope, f->intercept},
                   f->count ? f->count : 2);
    } else {
        fputs(f->kind == FUNCTION_NATURAL_SPLINE
                  ? "<half_order>2</half_order><error_variance>0</error_variance>"
                  : "",
              w->out);
        write_list(w, "x", f->x, f->count);
        write_list(w, "y", f->y, f->count);
    }
    fprintf(w->out, "</%s>", tag);
}

static void write_frame(const Writer *w, const char *name, int bone, Frame frame) {
    Vec3 angles = rotation_to_xyz(frame.rotation);
    fprintf(w->out,
            "<PhysicalOffsetFrame name=\"%s\"><socket_parent>%s</socket_parent><translation>" GGG
            "</translation><orientation>" GGG "</orientation></PhysicalOffsetFrame>\n",
            name, bone_path(w, bone), XYZ(frame.origin), XYZ(angles));
}

static void write_wraps(const Writer *w, int bone) {
    static const char *const TAGS[] = {"WrapSphere", "WrapCylinder", "WrapEllipsoid"}, *const SIDES[] = {
                                                                                           "x",  "y",  "z",
                                                                                           "-x", "-y", "-z"};
    fputs("<WrapObjectSet name=\"wrapobjectset\"><objects>\n", w->out);
    for (int i = 0; i < w->body->wrap_names.count; i++) {
        const Wrap *wrap = &w->body->wraps[i];
        if (wrap->bone != bone)
            continue;
        const char *side = vec_length(wrap->side) > 0 ? NULL : "all";
        for (int k = 0; k < COUNT(SIDES); k++)
            side = vec_at(wrap->side, k % 3) == (k < 3 ? 1 : -1) ? SIDES[k] : side;
        if (!side)
            fail(w->scope, wrap->place, "OpenSim takes a wrap's side only along an axis; turn '%s' instead",
                 wrap->name);
        Vec3 angles = rotation_to_xyz(wrap->frame.rotation);
        fprintf(w->out,
                "<%s name=\"%s\"><xyz_body_rotation>" GGG "</xyz_body_rotation><translation>" GGG
                "</translation><quadrant>%s</quadrant>",
                TAGS[wrap->kind], name_of(w, wrap->name), XYZ(angles), XYZ(wrap->frame.origin), side);
        write_list(w, wrap->kind == WRAP_ELLIPSOID ? "dimensions" : "radius", (double[]){XYZ(wrap->radii)},
                   wrap->kind == WRAP_ELLIPSOID ? 3 : 1);
        if (wrap->kind == WRAP_CYLINDER)
            write_list(w, "length", (double[]){2 * wrap->radii.z}, 1);
        fprintf(w->out, "</%s>\n", TAGS[wrap->kind]);
    }
    fputs("</objects></WrapObjectSet>\n", w->out);
}

// Each hangs from a frame of its own.
static void write_meshes(const Writer *w, int b) {
    const Bone *bone = &w->body->bones[b];
    int written = 0;
    for (int s = 0; s < bone->shape_count; s++) {
        const Shape *shape = &bone->shapes[s];
        char path[PATH_MAX];
        if (shape->kind != SHAPE_MESH)
            continue;
        fprintf(w->out,
                "%s\n<PhysicalOffsetFrame name=\"%s_shape_%d\"><attached_geometry><Mesh "
                "name=\"mesh\"><socket_frame>.."
                "</socket_frame><scale_factors>" GGG
                "</scale_factors><mesh_file>%s</mesh_file></Mesh></attached_geometry>"
                "<socket_parent>..</socket_parent><translation>" GGG "</translation><orientation>" GGG
                "</orientation></PhysicalOffsetFrame>",
                written++ ? "" : "<components>", name_of(w, bone->name), s + 1, XYZ(shape->size),
                xml_escape(w->scope, realpath(shape->file, path) ? path : path_name(shape->file)),
                XYZ(shape->frame.origin), XYZ(rotation_to_xyz(shape->frame.rotation)));
    }
    fputs(written ? "</components>" : "", w->out);
}

static void write_markers(const Writer *w) {
    for (int m = 0; m < w->body->marker_count; m++) {
        const Marker *marker = &w->body->markers[m];
        fprintf(w->out,
                "%s<Marker name=\"%s\"><socket_parent_frame>%s</socket_parent_frame><location>" GGG
                "</location></Marker>\n",
                m ? "" : "<MarkerSet name=\"markerset\"><objects>\n", xml_escape(w->scope, marker->name),
                bone_path(w, marker->bone), XYZ(marker->point));
    }
    fputs(w->body->marker_count ? "</objects></MarkerSet>\n" : "", w->out);
}

static void write_body(const Writer *w, int b) {
    const Bone *bone = &w->body->bones[b];
    const Mat3 *i = &bone->inertia;
    fprintf(w->out, "<Body name=\"%s\"><mass>" G "</mass><mass_center>" GGG "</mass_center>",
            name_of(w, bone->name), bone->mass, XYZ(bone->centre));
    write_list(w, "inertia", (double[]){i->x.x, i->y.y, i->z.z, i->x.y, i->x.z, i->y.z}, 6);
    write_meshes(w, b);
    write_wraps(w, b);
    fputs("</Body>\n", w->out);
}

// OpenSim wants three axes of each kind, no two of them parallel, so idle ones fill the gaps.
static void write_axes(const Writer *w, const Bone *bone, bool slides) {
    Axis axes[3];
    int count = 0;
    for (int a = 0; a < bone->axis_count; a++) {
        if (bone->axes[a].slides != slides)
            continue;
        if (count == 3 || (slides && count != a))
            fail(w->scope, bone->place,
                 "an OpenSim joint slides along up to three axes and then turns about up to three; reorder "
                 "those of '%s'",
                 bone->name);
        axes[count++] = bone->axes[a];
    }
    for (; count < 3; count++)
        axes[count] = (Axis){slides,
                             count == 0   ? vec_axis(0)
                             : count == 1 ? vec_across(axes[0].direction)
                                          : vec_unit(vec_cross(axes[0].direction, axes[1].direction)),
                             driven_constant(0)};
    for (int i = 0; i < 3; i++) {
        fprintf(w->out, "<TransformAxis name=\"%s%d\"><coordinates>%s</coordinates><axis>" GGG "</axis>",
                slides ? "translation" : "rotation", i + 1,
                axes[i].amount.coordinate < 0 ? "" : coordinate_name(w, axes[i].amount.coordinate),
                XYZ(axes[i].direction));
        write_function(w, "function", &axes[i].amount.function);
        fputs("</TransformAxis>\n", w->out);
    }
}

static void write_joint(const Writer *w, int b, const Pose *rest) {
    const Bone *bone = &w->body->bones[b];
    const char *tag = bone->axis_count ? "CustomJoint" : "WeldJoint";
    for (int a = 0; a < bone->axis_count; a++)
        if (bone->axes[a].amount.coordinate >= 0 && w->owners[bone->axes[a].amount.coordinate] != b)
            fail(w->scope, bone->place,
                 "an OpenSim joint moves only by its own coordinates; give '%s' one that 'follows'",
                 bone->name);
    fprintf(
        w->out,
        "<%s "
        "name=\"%s_joint\"><socket_parent_frame>in_parent</socket_parent_frame><socket_child_frame>in_child"
        "</socket_child_frame>\n<coordinates>\n",
        tag, name_of(w, bone->name));
    for (int i = 0; i < w->body->coordinate_names.count; i++) {
        const Coordinate *c = &w->body->coordinates[i];
        if (w->owners[i] == b)
            fprintf(w->out,
                    "<Coordinate name=\"%s\"><default_value>" G "</default_value><range>" G " " G
                    "</range><clamped>false</clamped>"
                    "<locked>%s</locked></Coordinate>\n",
                    name_of(w, c->name), rest->coordinates[i].value, fmax(c->low, -1e5), fmin(c->high, 1e5),
                    c->locked ? "true" : "false");
    }
    fputs("</coordinates><frames>\n", w->out);
    write_frame(w, "in_parent", bone->parent, bone->in_parent);
    write_frame(w, "in_child", b, bone->in_bone);
    fputs("</frames>", w->out);
    if (bone->axis_count) {
        fputs("<SpatialTransform>\n", w->out);
        write_axes(w, bone, false);
        write_axes(w, bone, true);
        fputs("</SpatialTransform>", w->out);
    }
    fprintf(w->out, "</%s>\n", tag);
}

static void write_point(const Writer *w, const Muscle *muscle, int index) {
    const PathPoint *point = &muscle->path.points[index];
    const char *tag = point->moves            ? "MovingPathPoint"
                      : point->condition >= 0 ? "ConditionalPathPoint"
                                              : "PathPoint";
    if (point->moves && point->condition >= 0)
        fail(w->scope, muscle->place,
             "an OpenSim point is moving or conditional, not both; change one in '%s'", muscle->name);
    fprintf(w->out, "<%s name=\"%s-P%d\"><socket_parent_frame>%s</socket_parent_frame>", tag,
            name_of(w, muscle->name), index + 1, bone_path(w, point->bone));
    if (!point->moves)
        fprintf(w->out, "<location>" GGG "</location>", XYZ(point->at));
    if (point->condition >= 0) {
        write_socket(w, "coordinate", point->condition);
        write_list(w, "range", (double[]){point->low, point->high}, 2);
    }
    for (int i = 0; i < 3 && point->moves;
         i++) { // OpenSim wants one coordinate on all three, even where it is idle
        int any = max_int(0, max_int(point->moves[0].coordinate,
                                     max_int(point->moves[1].coordinate, point->moves[2].coordinate)));
        write_socket(w, scope_format(w->scope, "%c_coordinate", 'x' + i),
                     point->moves[i].coordinate < 0 ? any : point->moves[i].coordinate);
        fprintf(w->out, "<%c_location>", 'x' + i);
        write_function(w, "", &point->moves[i].function);
        fprintf(w->out, "</%c_location>", 'x' + i);
    }
    fprintf(w->out, "</%s>\n", tag);
}

static void write_settings(const Writer *w, const Muscle *muscle, const MuscleSetting *settings) {
    for (const MuscleSetting *s = settings; s->key; s++) {
        if (s->group && (s == settings || strcmp(s->group, s[-1].group) != 0))
            fprintf(w->out, "<%s>", s->group);
        write_list(w, s->tag, (double[]){muscle_get(muscle, s)}, 1);
        if (s->group && (!s[1].key || strcmp(s->group, s[1].group) != 0))
            fprintf(w->out, "</%s>\n", s->group);
    }
}

static void write_cord(const Writer *w, Muscle muscle) {
    static const char *const TAGS[] = {"Millard2012EquilibriumMuscle", "Thelen2003Muscle", "Ligament"};
    const Path *path = &muscle.path;
    fprintf(w->out, "<%s name=\"%s\"><GeometryPath name=\"geometrypath\"><PathPointSet><objects>\n",
            TAGS[muscle.kind], name_of(w, muscle.name));
    for (int p = 0; p < path->point_count; p++)
        write_point(w, &muscle, p);
    fputs("</objects></PathPointSet><PathWrapSet><objects>", w->out);
    for (int i = 0; i < path->wrap_count; i++)
        fprintf(w->out,
                "<PathWrap name=\"wrap%d\"><wrap_object>%s</wrap_object><method>hybrid</method><range>%d "
                "%d</range></PathWrap>",
                i + 1, name_of(w, w->body->wraps[path->wraps[i].wrap].name), path->wraps[i].first + 1,
                path->wraps[i].last + 1);
    fputs("</objects></PathWrapSet></GeometryPath>\n", w->out);
    if (muscle.kind == HILL_LIGAMENT) {
        fprintf(w->out, "<resting_length>" G "</resting_length><pcsa_force>" G "</pcsa_force>",
                muscle.fibre_length, muscle.force);
        write_function(w, "force_length_curve", &muscle.ligament);
    } else {
        MillardCurves *c = &muscle.millard; // OpenSim wants a curve's optional settings all or none
        c->passive_stiffness =
            c->passive_stiffness > 0 ? c->passive_stiffness : 2 / (c->passive_strain - c->passive_start);
        c->tendon_stiffness = c->tendon_stiffness > 0 ? c->tendon_stiffness : 1.375 / c->tendon_strain;
        muscle.tendon_length = fmax(muscle.tendon_length, 1e-9);
        fprintf(w->out, "<ignore_tendon_compliance>%s</ignore_tendon_compliance>",
                muscle.elastic_tendon ? "false" : "true");
        write_settings(w, &muscle, COMMON_SETTINGS);
        write_settings(w, &muscle, curve_settings(muscle.kind));
    }
    fprintf(w->out, "</%s>\n", TAGS[muscle.kind]);
}

static void write_spring(const Writer *w, const char *name, int coordinate, double rest, double stiffness,
                         double damping) {
    fprintf(w->out,
            "<SpringGeneralizedForce name=\"%s\"><coordinate>%s</coordinate><stiffness>" G
            "</stiffness><rest_length>" G "</rest_length><viscosity>" G
            "</viscosity></SpringGeneralizedForce>\n",
            name, coordinate_name(w, coordinate), stiffness, rest, damping);
}

static void write_passive_forces(const Writer *w) {
    const Body *body = w->body;
    for (int i = 0; i < body->coordinate_names.count; i++) {
        const Coordinate *c = &body->coordinates[i];
        if (c->stiffness > 0 || c->damping > 0)
            write_spring(w, scope_format(w->scope, "%s_spring", name_of(w, c->name)), i, c->rest,
                         c->stiffness, c->damping);
    }
    for (int i = 0; i < body->stop_count; i++) {
        const Stop *s = &body->stops[i];
        double unit = body->coordinates[s->coordinate].slides ? 1 : DEGREE;
        const char *name = scope_format(w->scope, "%s_limit%d", coordinate_name(w, s->coordinate), i + 1);
        if (s->low == s->high && s->transition == 0 && s->low_stiffness == s->high_stiffness)
            write_spring(w, name, s->coordinate, s->low, s->low_stiffness, s->damping);
        else
            fprintf(w->out,
                    "<CoordinateLimitForce name=\"%s\"><coordinate>%s</coordinate><lower_limit>" G
                    "</lower_limit><upper_limit>" G "</upper_limit><lower_stiffness>" G
                    "</lower_stiffness><upper_stiffness>" G "</upper_stiffness><damping>" G
                    "</damping><transition>" G "</transition></CoordinateLimitForce>\n",
                    name, coordinate_name(w, s->coordinate), fmax(s->low, -1e5) / unit,
                    fmin(s->high, 1e5) / unit, s->low_stiffness * unit, s->high_stiffness * unit,
                    s->damping * unit, fmax(s->transition, 1e-9) / unit);
    }
    for (int i = 0; i < body->bushing_count; i++) {
        const Bushing *b = &body->bushings[i];
        fprintf(
            w->out,
            "<BushingForce "
            "name=\"%s\"><socket_frame1>first</socket_frame1><socket_frame2>second</socket_frame2><frames>\n",
            name_of(w, b->name));
        write_frame(w, "first", b->bones[0], b->frames[0]);
        write_frame(w, "second", b->bones[1], b->frames[1]);
        fprintf(w->out,
                "</frames><rotational_stiffness>" GGG "</rotational_stiffness><translational_stiffness>" GGG
                "</translational_stiffness>"
                "<rotational_damping>" GGG "</rotational_damping><translational_damping>" GGG
                "</translational_damping></BushingForce>\n",
                XYZ(b->turn_stiffness), XYZ(b->slide_stiffness), XYZ(b->turn_damping), XYZ(b->slide_damping));
    }
    for (int i = 0; i < body->motor_count; i++)
        fprintf(w->out,
                "<CoordinateActuator name=\"%s\"><coordinate>%s</coordinate><optimal_force>" G
                "</optimal_force></CoordinateActuator>\n",
                name_of(w, body->motors[i].name), coordinate_name(w, body->motors[i].coordinate),
                body->motors[i].strength);
}

static void write_couplers(const Writer *w) {
    for (int i = 0; i < w->body->coordinate_names.count; i++) {
        const Coordinate *c = &w->body->coordinates[i];
        if (c->leader < 0)
            continue;
        fprintf(w->out, "<CoordinateCouplerConstraint name=\"%s_coupler\"><coupled_coordinates_function>",
                name_of(w, c->name));
        write_function(w, "", &c->coupling);
        fprintf(
            w->out,
            "</coupled_coordinates_function><independent_coordinate_names>%s</independent_coordinate_names>"
            "<dependent_coordinate_name>%s</dependent_coordinate_name></CoordinateCouplerConstraint>\n",
            coordinate_name(w, c->leader), name_of(w, c->name));
    }
}

void export_osim(Scope *scope, const Model *model, FILE *out) {
    const Body *body = with_plain_stops(scope, model->body);
    const Pose *rest = pose_create(scope, model->skeleton);
    const Writer w = {scope, body, out, coordinate_owners(scope, body)};
    char *title = scope_format(scope, "%s", body->name);
    for (char *c; (c = strpbrk(title, "\\/*+ "));)
        *c = '_';
    fprintf(out,
            "<OpenSimDocument Version=\"40000\">\n<Model name=\"%s\">\n"
            "<length_units>meters</length_units><force_units>N</force_units><gravity>" GGG
            "</gravity>\n<Ground name=\"ground\">",
            name_of(&w, title), XYZ(body->gravity));
    write_meshes(&w, GROUND);
    write_wraps(&w, GROUND);
    fputs("</Ground>\n<BodySet name=\"bodyset\"><objects>\n", out);
    for (int b = 1; b < body->bone_names.count; b++)
        write_body(&w, b);
    fputs("</objects></BodySet>\n<JointSet name=\"jointset\"><objects>\n", out);
    for (int b = 1; b < body->bone_names.count; b++)
        write_joint(&w, b, rest);
    fputs("</objects></JointSet>\n<ConstraintSet name=\"constraintset\"><objects>\n", out);
    write_couplers(&w);
    fputs("</objects></ConstraintSet>\n<ForceSet name=\"forceset\"><objects>\n", out);
    for (int c = 0; c < body_cord_count(body); c++)
        write_cord(&w, *body_cord(body, c));
    write_passive_forces(&w);
    fputs("</objects></ForceSet>\n", out);
    write_markers(&w);
    fputs("</Model>\n</OpenSimDocument>\n", out);
    note(scope, NOWHERE, "the .osim has no shapes but meshes, and no eyes%s",
         body->synergy_names.count ? ", effectors or synergies" : " or effectors");
}
