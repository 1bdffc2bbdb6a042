// Bodies, joints and coordinates.
#include "base/text.h"
#include "body/import/osim_reader.h"
#include "body/model/ellipsoid_joint.h"

#include <string.h>

typedef struct {
    const Xml *element;
    Anchor ends[2]; // parent and child, as the file has them
    bool used;
} Joint;

#define FREE_AXES "X3Y4Z5x0y1z2"

// Each letter is an axis, a capital one sliding, and the digit after it is the coordinate that drives it.
static const struct {
    const char *tag, *axes;
} STANDARD_JOINTS[] = {{"WeldJoint", ""},          {"PinJoint", "z0"},      {"SliderJoint", "X0"},
                       {"UniversalJoint", "x0y1"}, {"BallJoint", "x0y1z2"}, {"GimbalJoint", "x0y1z2"},
                       {"PlanarJoint", "X1Y2z0"},  {"FreeJoint", FREE_AXES}};

static const Xml *first_coordinate(const Xml *joint) {
    const Xml *first = xml_first(xml_child(joint, "coordinates"));
    return first ? first : osim_members(joint, "CoordinateSet");
}

// One that is prescribed to stay put is locked.
static void read_prescription(OsimReader *reader, const Xml *element, Coordinate *c) {
    const Xml *prescription = xml_child(element, "prescribed_function"), *function = xml_first(prescription);
    xml_settle(prescription);
    if (!xml_flag_or(element, "prescribed", false) || !function)
        return;
    Function motion = xml_is(function, "Sine") || xml_is(function, "StepFunction") ||
                              xml_is(function, "PiecewiseConstantFunction")
                          ? function_linear(1, 0)
                          : osim_function(reader, prescription);
    if (function_is_constant(&motion)) {
        c->locked = true;
        c->rest = motion.intercept;
        return;
    }
    osim_list(reader, element, "its prescribed motion is left out, so forces move it");
    note(reader->scope, element->place, "warning: the prescribed motion of '%s' is left out", c->name);
}

static int add_coordinate(OsimReader *reader, const char *name, Place place) {
    body_add_coordinate(reader->scope, reader->body, name, place)->slides =
        true; // until an axis turns with it
    return reader->body->coordinate_names.count - 1;
}

static void add_coordinates(OsimReader *reader, const Xml *joint) {
    Body *body = reader->body;
    for (const Xml *element = first_coordinate(joint); element; element = element->next) {
        int index =
            add_coordinate(reader, osim_new_name(reader, element, &body->coordinate_names), element->place);
        Coordinate *c = &body->coordinates[index];
        double range[2] = {-INFINITY, INFINITY};
        xml_array(element, "range", range, 2);
        if (range[0] > range[1])
            osim_list(reader, element, "its range runs backwards, and is turned round");
        c->low = fmin(range[0], range[1]);
        c->high = fmax(range[0], range[1]);
        c->rest = xml_number_or(element, "default_value", 0);
        c->locked = xml_flag_or(element, "locked", false);
        c->clamped = text_same(xml_text_or(element, "clamped", ""), "true");
        read_prescription(reader, element, c);
    }
}

static void add_axis(OsimReader *reader, Bone *bone, bool slides, Vec3 direction, Driven amount) {
    if (function_is_constant(&amount.function) && amount.function.intercept == 0)
        return;
    *APPEND(reader->scope, bone->axes, bone->axis_count) = (Axis){slides, vec_unit(direction), amount};
    if (amount.coordinate >= 0 && !slides)
        reader->body->coordinates[amount.coordinate].slides = false;
}

// The joint's own coordinates start at `first`. As in OpenSim, one that it does not declare is made.
static int axis_coordinate(OsimReader *reader, const Xml *joint, int first, const char *name) {
    for (const Xml *element = first_coordinate(joint); element; element = element->next, first++)
        if (strcmp(osim_name(element), name) == 0)
            return first;
    int index = names_find(&reader->body->coordinate_names, name);
    return index >= 0 ? index : add_coordinate(reader, name, joint->place);
}

static const Xml *axis_function(const Xml *axis) {
    const Xml *function = NULL;
    for (const Xml *child = axis->first; child; child = child->next)
        if (!xml_is(child, "coordinates") && !xml_is(child, "axis") && (child->first || *child->tag < 'a'))
            function = child;
    return function;
}

static void read_custom_axis(OsimReader *reader, const Xml *joint, int first, const Xml *axis, int slot,
                             Bone *bone) {
    const Xml *function = axis_function(axis);
    const char *name = xml_text_or(axis, "coordinates", NULL);
    if (name && strpbrk(name, " \t\n"))
        osim_refuse(reader, axis, "it depends on several coordinates, and Sinew's axes take one");
    Driven amount = name ? driven_by(axis_coordinate(reader, joint, first, name)) : driven_constant(0);
    if (function) {
        amount.function = osim_function(reader, function);
    } else if (name && body_corrects(reader->body)) {
        amount.function = function_linear(0, 0);
        reader->body->coordinates[amount.coordinate].slides &= slot < 3;
        osim_list(reader, axis,
                  scope_format(reader->scratch, "it has no function, so as in OpenSim '%s' does not move it",
                               name));
    }
    if (!name)
        amount = driven_constant(function_at(&amount.function, 0).value);
    // A spline through two points, say, is as straight, but OpenSim goes by the class of the function.
    if (name && driven_one_to_one(&amount) && function && !xml_is(function, "LinearFunction") &&
        !xml_is(function->first, "LinearFunction"))
        amount.nominally_curved = true;
    add_axis(reader, bone, slot < 3, xml_vec3_or(axis, "axis", vec_axis(slot % 3)), amount);
}

// OpenSim translates along the parent's axes, and then turns about body-fixed ones.
static void read_custom_axes(OsimReader *reader, const Xml *joint, Bone *bone, int first) {
    const Xml *axes[6] = {0}, *transform = xml_require(joint, "SpatialTransform");
    const char *const *names =
        WORDS("translation1", "translation2", "translation3", "rotation1", "rotation2", "rotation3");
    for (const Xml *axis = transform->first; axis; axis = axis->next)
        axes[choose_word(reader->scope, osim_name(axis), names, "transform axis", axis->place)] = axis;
    for (int slot = 0; slot < 6; slot++)
        if (axes[slot])
            read_custom_axis(reader, joint, first, axes[slot], slot, bone);
}

// A coordinate that the joint does not declare gets OpenSim's own name for it.
static void complete_coordinates(OsimReader *reader, const char *joint, const Bone *bone, int first,
                                 int count) {
    for (int k = reader->body->coordinate_names.count - first; k < count; k++)
        add_coordinate(reader, scope_format(reader->scratch, "%s_coord_%d", joint, k), bone->place);
}

static void add_ellipsoid_axes(OsimReader *reader, Bone *bone, Mat3 basis, Vec3 radii, int first) {
    Axis axes[ELLIPSOID_AXES];
    ellipsoid_joint_axes(reader->scope, &(EllipsoidJoint){basis, radii, {first, first + 1, first + 2}}, axes);
    for (int a = 0; a < ELLIPSOID_AXES; a++)
        add_axis(reader, bone, axes[a].slides, axes[a].direction, axes[a].amount);
}

// Seth et al. 2016: an ellipsoid joint, turned a right angle about z, and then a pin that lies in its
// surface.
static void read_scapulothoracic(OsimReader *reader, const Xml *joint, Bone *bone, int first) {
    Vec3 radii = xml_vec3_or(joint, "thoracic_ellipsoid_radii_x_y_z", vec3(0, 0, 0));
    double origin[3] = {0}, direction = xml_number_or(joint, "scapula_winging_axis_direction", 0);
    xml_array(joint, "scapula_winging_axis_origin", origin, 2);
    complete_coordinates(reader, osim_name(joint), bone, first, 4);
    add_ellipsoid_axes(reader, bone, (Mat3){{0, 1, 0}, {-1, 0, 0}, {0, 0, 1}},
                       vec3(radii.y, radii.x, radii.z), first);
    add_axis(reader, bone, true, vec_from(origin), driven_constant(vec_length(vec_from(origin))));
    add_axis(reader, bone, false, vec3(-sin(direction), cos(direction), 0), driven_by(first + 3));
    add_axis(reader, bone, true, vec_from(origin), driven_constant(-vec_length(vec_from(origin))));
}

static void add_standard_axes(OsimReader *reader, const char *axes, const char *joint, Bone *bone,
                              int first) {
    complete_coordinates(reader, joint, bone, first, (int)strlen(axes) / 2);
    for (; *axes; axes += 2)
        add_axis(reader, bone, *axes < 'a', vec_axis((*axes | ' ') - 'x'), driven_by(first + axes[1] - '0'));
}

static void read_axes(OsimReader *reader, const Xml *joint, Bone *bone, int first) {
    if (xml_is(joint, "CustomJoint")) {
        read_custom_axes(reader, joint, bone, first);
        return;
    }
    if (xml_is(joint, "ScapulothoracicJoint")) {
        read_scapulothoracic(reader, joint, bone, first);
        return;
    }
    if (xml_is(joint, "EllipsoidJoint")) {
        complete_coordinates(reader, osim_name(joint), bone, first, 3);
        add_ellipsoid_axes(reader, bone, MAT3_IDENTITY, xml_vec3_or(joint, "radii_x_y_z", vec3(0, 0, 0)),
                           first);
        return;
    }
    for (int i = 0; i < COUNT(STANDARD_JOINTS); i++)
        if (xml_is(joint, STANDARD_JOINTS[i].tag)) {
            add_standard_axes(reader, STANDARD_JOINTS[i].axes, osim_name(joint), bone, first);
            return;
        }
    osim_refuse(reader, joint, "Sinew has no such joint; describe it as a CustomJoint");
}

static void reverse_axes(OsimReader *reader, Bone *bone) {
    const Axis *forward = COPY(reader->scratch, Axis, bone->axes, bone->axis_count);
    for (int a = 0; a < bone->axis_count; a++) {
        bone->axes[a] = forward[bone->axis_count - 1 - a];
        bone->axes[a].direction = vec_scale(bone->axes[a].direction, -1);
    }
}

// OpenSim loads an inertia that no body could have, and a simulation with it could run away.
static void mend_inertia(OsimReader *reader, const Xml *element, Mat3 *inertia) {
    if (inertia_is_possible(*inertia) || !isfinite(mat_determinant(*inertia)))
        return;
    *inertia = mat_diagonal(vec3(fmax(inertia->x.x, 0), fmax(inertia->y.y, 0), fmax(inertia->z.z, 0)));
    osim_list(reader, element,
              "no body could have its inertia, so its products and any negative moment are taken as zero");
}

static void read_mass(OsimReader *reader, const Xml *element, Bone *bone) {
    static const char *const PARTS[] = {"inertia_xx", "inertia_yy", "inertia_zz",
                                        "inertia_xy", "inertia_xz", "inertia_yz"};
    double i[6];
    for (int k = 0; k < 6; k++)
        i[k] = xml_number_or(element, PARTS[k], 0);
    xml_array(element, "inertia", i, 6);
    bone->mass = xml_number_or(element, "mass", 0);
    bone->centre = xml_vec3_or(element, "mass_center", vec3(0, 0, 0));
    bone->inertia = (Mat3){{i[0], i[3], i[4]}, {i[3], i[1], i[5]}, {i[4], i[5], i[2]}};
    mend_inertia(reader, element, &bone->inertia);
    if (bone->mass == 0 && i[0] + i[1] + i[2] > 0 && body_corrects(reader->body)) {
        bone->inertia = (Mat3){0};
        osim_list(reader, element, "it has no mass, so as in OpenSim its inertia is taken as zero");
    }
}

static Bone *add_bone(OsimReader *reader, int index, int parent) {
    const Xml *element = reader->frame_elements[index];
    reader->bone_of[index] = reader->body->bone_names.count;
    Bone *bone = body_add_bone(reader->scope, reader->body, reader->frames.names[index], element->place);
    bone->parent = parent;
    read_mass(reader, element, bone);
    return bone;
}

// `near` is the end that is on the bone's parent. A joint may name its ends either way round.
static void read_joint(OsimReader *reader, const Joint *joint, int near, Bone *bone) {
    int first = reader->body->coordinate_names.count;
    bone->in_parent = joint->ends[near].frame;
    bone->in_bone = joint->ends[!near].frame;
    add_coordinates(reader, joint->element);
    read_axes(reader, joint->element, bone, first);
    if (near != xml_flag_or(joint->element, "reverse", false))
        reverse_axes(reader, bone);
}

// As in OpenSim, a joint that closes a loop carries a second copy of its child, which is welded to the first
// and shares its mass.
static void close_loop(OsimReader *reader, const Joint *joint) {
    Body *body = reader->body;
    int near = joint->ends[1].index == 0, master = reader->bone_of[joint->ends[!near].index];
    if (joint->ends[0].index == joint->ends[1].index)
        osim_refuse(reader, joint->element, "it joins a body to itself; remove it");
    const char *name =
        scope_format(reader->scratch, "%s_slave_%d", body->bones[master].name, body->loop_names.count);
    Bone *copy = body_add_bone(reader->scope, body, name, joint->element->place),
         *whole = &body->bones[master];
    copy->parent = reader->bone_of[joint->ends[near].index];
    copy->mass = whole->mass /= 2;
    copy->centre = whole->centre;
    copy->inertia = whole->inertia = mat_mul(whole->inertia, mat_diagonal(vec3(0.5, 0.5, 0.5)));
    read_joint(reader, joint, near, copy);
    Loop *loop = body_add_loop(reader->scope, body, name, joint->element->place);
    loop->bones[0] = master;
    loop->bones[1] = body->bone_names.count - 1;
    loop->welds = true;
}

// Adds, depth first, every body that hangs from frame `index`.
static void grow_tree(OsimReader *reader, Joint *joints, int joint_count, int index) {
    for (int j = 0; j < joint_count; j++) {
        Joint *joint = &joints[j];
        int near = joint->ends[0].index != index, child = joint->ends[!near].index;
        if (joint->used || joint->ends[near].index != index)
            continue;
        joint->used = true;
        if (reader->bone_of[child] >= 0) {
            close_loop(reader, joint);
            continue;
        }
        read_joint(reader, joint, near, add_bone(reader, child, reader->bone_of[index]));
        grow_tree(reader, joints, joint_count, child);
    }
}

static void list_bodies(OsimReader *reader) {
    int count = 0;
    const Xml *ground = xml_child(reader->model, "Ground");
    names_add(reader->scratch, &reader->frames, xml_attribute(ground, "name", "ground"), "body",
              reader->model->place);
    *APPEND(reader->scratch, reader->frame_elements, count) = ground;
    FOR_COMPONENTS(element, reader, ROLE_BODY) {
        if (!ground && strcmp(osim_name(element), "ground") == 0) { // before 4.0 the ground is a body
            ground = reader->frame_elements[0] = element;
            for (const Xml *child = ground->first; child; child = child->next)
                if (text_starts(child->tag, "mass") || text_starts(child->tag, "inertia"))
                    xml_settle(child);
            continue;
        }
        if (count == MOST_BONES)
            fail(reader->scope, element->place, "the model has more than %d bodies; use fewer", MOST_BONES);
        names_add(reader->scratch, &reader->frames, osim_new_name(reader, element, &reader->frames), "body",
                  element->place);
        *APPEND(reader->scratch, reader->frame_elements, count) = element;
    }
    reader->bone_of = NEW(reader->scratch, int, count);
    for (int i = 1; i < count; i++)
        reader->bone_of[i] = -1;
}

// As in OpenSim, a body that no joint carries is free.
static void set_free(OsimReader *reader, Joint *joints, int joint_count, int index) {
    for (int j = 0; j < joint_count; j++)
        if (joints[j].ends[1].index == index)
            return;
    int first = reader->body->coordinate_names.count;
    Bone *bone = add_bone(reader, index, GROUND);
    add_standard_axes(reader, FREE_AXES, scope_format(reader->scratch, "free_%s", bone->name), bone, first);
    osim_list(reader, reader->frame_elements[index], "no joint carries it, so as in OpenSim it is free");
    grow_tree(reader, joints, joint_count, index);
}

void osim_read_skeleton(OsimReader *reader) {
    list_bodies(reader);
    Joint *joints = NULL;
    int count = 0;
    FOR_COMPONENTS(element, reader, ROLE_JOINT) {
        *APPEND(reader->scratch, joints, count) =
            (Joint){.element = element,
                    .ends = {osim_socket_anchor(reader, element, "parent_frame", ""),
                             osim_socket_anchor(reader, element, "child_frame", "")}};
    }
    for (int i = 1; i < reader->frames.count; i++) { // before 4.0 each body holds its joint
        const Xml *element = xml_first(xml_child(reader->frame_elements[i], "Joint"));
        if (!element)
            continue;
        Anchor parent = osim_socket_anchor(reader, element, "parent_frame", "parent_body");
        parent.frame = osim_frame(element, "location_in_parent", "orientation_in_parent");
        *APPEND(reader->scratch, joints, count) = (Joint){
            .element = element, .ends = {parent, {i, osim_frame(element, "location", "orientation")}}};
    }
    grow_tree(reader, joints, count, 0);
    for (int i = 1; i < reader->frames.count; i++)
        if (reader->bone_of[i] < 0)
            set_free(reader, joints, count, i);
    for (int i = 1; i < reader->frames.count; i++)
        if (reader->bone_of[i] < 0)
            osim_refuse(reader, reader->frame_elements[i],
                        "no chain of joints leads from it to the ground; add a joint");
}
