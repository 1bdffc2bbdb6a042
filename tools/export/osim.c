// An OpenSim 4 model.
#include "base/file.h"
#include "base/xml.h"
#include "body/model/ellipsoid_joint.h"
#include "tools/export/osim_writer.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

static void write_wrap_size(const OsimWriter *w, const Wrap *wrap) {
    if (wrap->kind == WRAP_ELLIPSOID) {
        osim_write_list(w, "dimensions", (double[]){XYZ(wrap->radii)}, 3);
    } else if (wrap->kind == WRAP_TORUS) {
        osim_write_list(w, "inner_radius", &wrap->radii.z, 1);
        osim_write_list(w, "outer_radius", &wrap->radii.x, 1);
    } else {
        osim_write_list(w, "radius", &wrap->radii.x, 1);
    }
    if (wrap->kind == WRAP_CYLINDER)
        osim_write_list(w, "length", (double[]){2 * wrap->radii.z}, 1);
}

static void write_wraps(const OsimWriter *w, int bone) {
    static const char *const TAGS[] = {"WrapSphere", "WrapCylinder", "WrapEllipsoid", "WrapTorus"};
    static const char *const SIDES[] = {"x", "y", "z", "-x", "-y", "-z"};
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
                TAGS[wrap->kind], osim_spell(w, wrap->name), XYZ(angles), XYZ(wrap->frame.origin), side);
        write_wrap_size(w, wrap);
        fprintf(w->out, "</%s>\n", TAGS[wrap->kind]);
    }
    fputs("</objects></WrapObjectSet>\n", w->out);
}

// Each hangs from a frame of its own.
static void write_meshes(const OsimWriter *w, int b) {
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
                written++ ? "" : "<components>", osim_spell(w, bone->name), s + 1, XYZ(shape->size),
                xml_escape(w->scope, realpath(shape->file, path) ? path : path_name(shape->file)),
                XYZ(shape->frame.origin), XYZ(rotation_to_xyz(shape->frame.rotation)));
    }
    fputs(written ? "</components>" : "", w->out);
}

static void write_markers(const OsimWriter *w) {
    for (int m = 0; m < w->body->marker_names.count; m++) {
        const Marker *marker = &w->body->markers[m];
        fprintf(w->out,
                "%s<Marker name=\"%s\"><socket_parent_frame>%s</socket_parent_frame><location>" GGG
                "</location><fixed>%s</fixed></Marker>\n",
                m ? "" : "<MarkerSet name=\"markerset\"><objects>\n", xml_escape(w->scope, marker->name),
                osim_bone_path(w, marker->bone), XYZ(marker->point), marker->fixed ? "true" : "false");
    }
    fputs(w->body->marker_names.count ? "</objects></MarkerSet>\n" : "", w->out);
}

static void write_body(const OsimWriter *w, int b) {
    const Bone *bone = &w->body->bones[b];
    const Mat3 *i = &bone->inertia;
    fprintf(w->out, "<Body name=\"%s\"><mass>" G "</mass><mass_center>" GGG "</mass_center>",
            osim_spell(w, bone->name), bone->mass, XYZ(bone->centre));
    osim_write_list(w, "inertia", (double[]){i->x.x, i->y.y, i->z.z, i->x.y, i->x.z, i->y.z}, 6);
    write_meshes(w, b);
    write_wraps(w, b);
    fputs("</Body>\n", w->out);
}

// OpenSim tells a coordinate's motion type from the class of its function, and from a slope of exactly one.
static void write_amount(const OsimWriter *w, const Driven *amount) {
    Function function = amount->function;
    if (driven_one_to_one(amount))
        function.slope = copysign(1, function.slope);
    fputs(amount->nominally_curved ? "<MultiplierFunction name=\"function\"><function>" : "", w->out);
    osim_write_function(w, "function", &function);
    fputs(amount->nominally_curved ? "</function><scale>1</scale></MultiplierFunction>" : "", w->out);
}

// OpenSim wants three axes of each kind, no two of them parallel, so idle ones fill the gaps.
static void write_axes(const OsimWriter *w, const Bone *bone, bool slides) {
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
                axes[i].amount.coordinate < 0 ? "" : osim_coordinate_name(w, axes[i].amount.coordinate),
                XYZ(axes[i].direction));
        write_amount(w, &axes[i].amount);
        fputs("</TransformAxis>\n", w->out);
    }
}

// The axis about which a scapula wings, as the importer makes it: in the x-y plane, and between two slides if
// it does not pass through the joint's origin. NULL if the bone has no such axis after its ellipsoid's.
static const Axis *winging_axis(const Bone *bone, const EllipsoidJoint *ellipsoid, Vec3 *origin) {
    const Axis *axis = &bone->axes[ELLIPSOID_AXES];
    bool offset = bone->axis_count == ELLIPSOID_AXES + 3;
    if (offset ? !axis[0].slides || !axis[2].slides || axis[0].amount.coordinate >= 0 ||
                     axis[2].amount.coordinate >= 0
               : bone->axis_count != ELLIPSOID_AXES + 1)
        return NULL;
    *origin = vec_scale(axis->direction, offset ? axis->amount.function.intercept : 0);
    Vec3 back = offset ? vec_step(*origin, axis[2].direction, axis[2].amount.function.intercept) : *origin;
    axis += offset;
    return ellipsoid->axes.x.y == 1 && ellipsoid->axes.z.z == 1 &&
                   vec_length(back) + fabs(origin->z) + fabs(axis->direction.z) < 1e-9 && !axis->slides &&
                   axis->amount.coordinate == ellipsoid->coordinates[2] + 1 &&
                   axis->amount.function.slope == 1
               ? axis
               : NULL;
}

// The joint's tag, and the properties that are its own; NULL if it is no ellipsoid joint.
static const char *ellipsoid_tag(const OsimWriter *w, const Bone *bone, const char **properties) {
    EllipsoidJoint joint;
    Vec3 origin;
    if (!ellipsoid_joint_find(w->scope, bone, &joint) || joint.coordinates[1] != joint.coordinates[0] + 1 ||
        joint.coordinates[2] != joint.coordinates[0] + 2)
        return NULL;
    if (bone->axis_count == ELLIPSOID_AXES && joint.axes.x.x == 1 && joint.axes.z.z == 1) {
        *properties = scope_format(w->scope, "<radii_x_y_z>" GGG "</radii_x_y_z>", XYZ(joint.radii));
        return "EllipsoidJoint";
    }
    const Axis *winging = winging_axis(bone, &joint, &origin);
    if (!winging)
        return NULL;
    *properties = scope_format(w->scope,
                               "<thoracic_ellipsoid_radii_x_y_z>" GGG
                               "</thoracic_ellipsoid_radii_x_y_z><scapula_winging_axis_origin>" G " " G
                               "</scapula_winging_axis_origin><scapula_winging_axis_direction>" G
                               "</scapula_winging_axis_direction>",
                               joint.radii.y, joint.radii.x, joint.radii.z, origin.x, origin.y,
                               atan2(-winging->direction.x, winging->direction.y));
    return "ScapulothoracicJoint";
}

static void write_joint(const OsimWriter *w, int b, const Pose *rest) {
    const Bone *bone = &w->body->bones[b];
    const char *properties = NULL, *tag = ellipsoid_tag(w, bone, &properties);
    tag = tag ? tag : bone->axis_count ? "CustomJoint" : "WeldJoint";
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
        tag, osim_spell(w, bone->name));
    for (int i = 0; i < w->body->coordinate_names.count; i++) {
        const Coordinate *c = &w->body->coordinates[i];
        Limits limits = coordinate_limits(w->body, i);
        if (w->owners[i] == b)
            fprintf(w->out,
                    "<Coordinate name=\"%s\"><default_value>" G "</default_value><range>" G " " G
                    "</range><clamped>%s</clamped>"
                    "<locked>%s</locked></Coordinate>\n",
                    osim_spell(w, c->name), rest->coordinates[i].value, fmax(limits.low, -1e5),
                    fmin(limits.high, 1e5),
                    c->clamped && coordinate_is_free(c) && c->rest >= limits.low && c->rest <= limits.high
                        ? "true"
                        : "false",
                    c->locked ? "true" : "false");
    }
    fputs("</coordinates><frames>\n", w->out);
    osim_write_frame(w, "in_parent", bone->parent, bone->in_parent);
    osim_write_frame(w, "in_child", b, bone->in_bone);
    fputs("</frames>", w->out);
    if (properties) {
        fputs(properties, w->out);
    } else if (bone->axis_count) {
        fputs("<SpatialTransform>\n", w->out);
        write_axes(w, bone, false);
        write_axes(w, bone, true);
        fputs("</SpatialTransform>", w->out);
    }
    fprintf(w->out, "</%s>\n", tag);
}

static void write_couplers(const OsimWriter *w) {
    for (int i = 0; i < w->body->coordinate_names.count; i++) {
        const Coordinate *c = &w->body->coordinates[i];
        if (c->leader < 0)
            continue;
        fprintf(w->out, "<CoordinateCouplerConstraint name=\"%s_coupler\"><coupled_coordinates_function>",
                osim_spell(w, c->name));
        osim_write_function(w, "", &c->coupling);
        fprintf(
            w->out,
            "</coupled_coordinates_function><independent_coordinate_names>%s</independent_coordinate_names>"
            "<dependent_coordinate_name>%s</dependent_coordinate_name></CoordinateCouplerConstraint>\n",
            osim_coordinate_name(w, c->leader), osim_spell(w, c->name));
    }
}

static void write_loop(const OsimWriter *w, const Loop *loop, double distance) {
    if (!loop->welds) {
        const char *tag = distance > 0 ? "ConstantDistanceConstraint" : "PointConstraint";
        fprintf(w->out,
                "<%s name=\"%s\"><socket_body_1>%s</socket_body_1><socket_body_2>%s</socket_body_2>"
                "<location_body_1>" GGG "</location_body_1><location_body_2>" GGG "</location_body_2>",
                tag, osim_spell(w, loop->name), osim_bone_path(w, loop->bones[0]),
                osim_bone_path(w, loop->bones[1]), XYZ(loop->frames[0].origin), XYZ(loop->frames[1].origin));
        if (distance > 0)
            fprintf(w->out, "<constant_distance>" G "</constant_distance>", distance);
        fprintf(w->out, "</%s>\n", tag);
        return;
    }
    fprintf(w->out, "<WeldConstraint name=\"%s\">", osim_spell(w, loop->name));
    osim_write_linked_frames(w, loop->bones, loop->frames);
    fputs("</WeldConstraint>\n", w->out);
}

void export_osim(Scope *scope, const Model *model, FILE *out) {
    const Body *body = with_plain_stops(scope, model->body);
    const Pose *rest = pose_create(scope, model->skeleton);
    const OsimWriter w = {scope, body, out, coordinate_owners(scope, body)};
    char *title = scope_format(scope, "%s", body->name);
    for (char *c; (c = strpbrk(title, "\\/*+ "));)
        *c = '_';
    fprintf(out,
            "<OpenSimDocument Version=\"40000\">\n<Model name=\"%s\">\n"
            "<length_units>meters</length_units><force_units>N</force_units><gravity>" GGG
            "</gravity>\n<Ground name=\"ground\">",
            osim_spell(&w, title), XYZ(body->gravity));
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
    for (int l = 0; l < body->loop_names.count; l++)
        write_loop(&w, &body->loops[l], model->skeleton->loop_distances[l]);
    fputs("</objects></ConstraintSet>\n<ForceSet name=\"forceset\"><objects>\n", out);
    osim_write_forces(&w);
    osim_write_contact_forces(&w, model->skeleton);
    fputs("</objects></ForceSet>\n", out);
    osim_write_contact_shapes(&w);
    write_markers(&w);
    fputs("</Model>\n</OpenSimDocument>\n", out);
    note_import_losses(scope, body);
    for (const Wrap *wrap = body->wraps; wrap && wrap < body->wraps + body->wrap_names.count; wrap++)
        if (wrap->firm)
            note(scope, wrap->place,
                 "OpenSim has no firm cylinders, so '%s' lets go of a path whose point sinks into it",
                 wrap->name);
    note(scope, NOWHERE, "the .osim has no shapes but meshes, and no eyes%s",
         body->synergy_names.count ? ", effectors or synergies" : " or effectors");
    if (body->face)
        note(scope, NOWHERE, "the face is left out, so its muscles of expression move nothing");
}
