// Bodies, joints, coordinates and constraints.
#include "base/text.h"
#include "body/import/osim_reader.h"

#include <string.h>

typedef struct {
    const Xml *element;
    Anchor ends[2]; // parent and child, as the file has them
    bool used;
} Joint;

// Each letter is an axis, a capital one sliding, and the digit after it is the coordinate that drives it.
static const struct {
    const char *tag, *axes;
} STANDARD_JOINTS[] = {{"WeldJoint", ""},          {"PinJoint", "z0"},           {"SliderJoint", "X0"},
                       {"UniversalJoint", "x0y1"}, {"BallJoint", "x0y1z2"},      {"GimbalJoint", "x0y1z2"},
                       {"PlanarJoint", "X1Y2z0"},  {"FreeJoint", "X3Y4Z5x0y1z2"}};

static const Xml *first_coordinate(const Xml *joint) {
    const Xml *first = xml_first(xml_child(joint, "coordinates"));
    return first ? first : osim_members(joint, "CoordinateSet");
}

static void add_coordinates(OsimReader *reader, const Xml *joint) {
    for (const Xml *element = first_coordinate(joint); element; element = element->next) {
        Coordinate *c = body_add_coordinate(reader->scope, reader->body, osim_name(element), element->place);
        double range[2] = {-INFINITY, INFINITY};
        xml_array(element, "range", range, 2);
        c->low = range[0];
        c->high = range[1];
        c->slides = true; // until an axis turns with it
        c->rest = xml_number_or(element, "default_value", 0);
        c->locked = xml_flag_or(element, "locked", false);
        if (xml_number_or(element, "default_speed_value", 0) != 0)
            body_ignore(reader->scope, reader->body,
                        scope_format(reader->scope, "default speed of '%s': runs start at rest", c->name));
        if (!xml_flag_or(element, "prescribed", false))
            continue;
        Function motion = osim_function(reader, xml_require(element, "prescribed_function"));
        if (!function_is_constant(&motion))
            osim_refuse(reader, element,
                        "its motion is prescribed, not made by forces; set <prescribed> to false");
        c->locked = true;
        c->rest = motion.intercept;
    }
}

static void add_axis(OsimReader *reader, Bone *bone, bool slides, Vec3 direction, Driven amount) {
    if (function_is_constant(&amount.function) && amount.function.intercept == 0)
        return;
    *APPEND(reader->scope, bone->axes, bone->axis_count) = (Axis){slides, vec_unit(direction), amount};
    if (amount.coordinate >= 0 && !slides)
        reader->body->coordinates[amount.coordinate].slides = false;
}

static Driven read_amount(OsimReader *reader, const Xml *axis) {
    const Xml *function = NULL;
    for (const Xml *child = axis->first; child; child = child->next)
        if (!xml_is(child, "coordinates") && !xml_is(child, "axis") && (child->first || *child->tag < 'a'))
            function = child;
    const char *name = xml_text_or(axis, "coordinates", NULL);
    if (name && strpbrk(name, " \t\n"))
        osim_refuse(reader, axis, "it depends on several coordinates, and Sinew's axes take one");
    Driven amount = name ? driven_by(osim_coordinate(reader, name, axis->place)) : driven_constant(0);
    if (function)
        amount.function = osim_function(reader, function);
    return name ? amount : driven_constant(function_at(&amount.function, 0).value);
}

// OpenSim translates along the parent's axes, and then turns about body-fixed ones.
static void read_custom_axes(OsimReader *reader, const Xml *joint, Bone *bone) {
    const Xml *axes[6] = {0}, *transform = xml_require(joint, "SpatialTransform");
    const char *const *names =
        WORDS("translation1", "translation2", "translation3", "rotation1", "rotation2", "rotation3");
    for (const Xml *axis = transform->first; axis; axis = axis->next)
        axes[choose_word(reader->scope, osim_name(axis), names, "transform axis", axis->place)] = axis;
    for (int i = 0; i < 6; i++)
        if (axes[i])
            add_axis(reader, bone, i < 3, xml_vec3_or(axes[i], "axis", vec_axis(i % 3)),
                     read_amount(reader, axes[i]));
}

static void read_axes(OsimReader *reader, const Xml *joint, Bone *bone, int first) {
    if (xml_is(joint, "CustomJoint")) {
        read_custom_axes(reader, joint, bone);
        return;
    }
    for (int i = 0; i < COUNT(STANDARD_JOINTS); i++) {
        if (!xml_is(joint, STANDARD_JOINTS[i].tag))
            continue;
        const char *axes = STANDARD_JOINTS[i].axes;
        int needed = (int)strlen(axes) / 2;
        for (int k = reader->body->coordinate_names.count - first; k < needed;
             k++) // OpenSim's own default names
            body_add_coordinate(reader->scope, reader->body,
                                scope_format(reader->scratch, "%s_coord_%d", osim_name(joint), k),
                                joint->place)
                ->slides = true;
        for (; *axes; axes += 2)
            add_axis(reader, bone, *axes < 'a', vec_axis((*axes | ' ') - 'x'),
                     driven_by(first + axes[1] - '0'));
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

static void read_mass(const Xml *element, Bone *bone) {
    static const char *const PARTS[] = {"inertia_xx", "inertia_yy", "inertia_zz",
                                        "inertia_xy", "inertia_xz", "inertia_yz"};
    double i[6];
    for (int k = 0; k < 6; k++)
        i[k] = xml_number_or(element, PARTS[k], 0);
    xml_array(element, "inertia", i, 6);
    bone->mass = xml_number_or(element, "mass", 0);
    bone->centre = xml_vec3_or(element, "mass_center", vec3(0, 0, 0));
    bone->inertia = (Mat3){{i[0], i[3], i[4]}, {i[3], i[1], i[5]}, {i[4], i[5], i[2]}};
}

// Adds, depth first, every body that hangs from frame `index`. A joint may name its ends either way round.
static void grow_tree(OsimReader *reader, Joint *joints, int joint_count, int index) {
    Body *body = reader->body;
    for (Joint *joint = joints; joint < joints + joint_count; joint++) {
        int near = joint->ends[0].index != index;
        if (joint->used || joint->ends[near].index != index)
            continue;
        joint->used = true;
        int child = joint->ends[!near].index, first = body->coordinate_names.count;
        if (reader->bone_of[child] >= 0)
            osim_refuse(reader, joint->element,
                        "it closes a loop, and Sinew's skeletons are trees; remove it");
        const Xml *element = reader->frame_elements[child];
        reader->bone_of[child] = body->bone_names.count;
        Bone *bone = body_add_bone(reader->scope, body, osim_name(element), element->place);
        bone->parent = reader->bone_of[index];
        bone->in_parent = joint->ends[near].frame;
        bone->in_bone = joint->ends[!near].frame;
        read_mass(element, bone);
        add_coordinates(reader, joint->element);
        read_axes(reader, joint->element, bone, first);
        if (near != xml_flag_or(joint->element, "reverse", false))
            reverse_axes(reader, bone);
        grow_tree(reader, joints, joint_count, child);
    }
}

static void list_bodies(OsimReader *reader) {
    int count = 0;
    const Xml *ground = xml_child(reader->model, "Ground");
    names_add(reader->scratch, &reader->frames, xml_attribute(ground, "name", "ground"), "body",
              reader->model->place);
    *APPEND(reader->scratch, reader->frame_elements, count) = ground;
    FOR_MEMBERS(element, reader->model, "BodySet") {
        if (!ground && strcmp(osim_name(element), "ground") == 0) { // before 4.0 the ground is a body
            ground = reader->frame_elements[0] = element;
            continue;
        }
        if (count == MOST_BONES)
            fail(reader->scope, element->place, "the model has more than %d bodies; use fewer", MOST_BONES);
        names_add(reader->scratch, &reader->frames, osim_name(element), "body", element->place);
        *APPEND(reader->scratch, reader->frame_elements, count) = element;
    }
    reader->bone_of = NEW(reader->scratch, int, count);
    for (int i = 1; i < count; i++)
        reader->bone_of[i] = -1;
}

void osim_read_skeleton(OsimReader *reader) {
    list_bodies(reader);
    Joint *joints = NULL;
    int count = 0;
    FOR_MEMBERS(element, reader->model, "JointSet") {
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
    if (count)
        grow_tree(reader, joints, count, 0);
    for (int i = 1; i < reader->frames.count; i++)
        if (reader->bone_of[i] < 0)
            osim_refuse(reader, reader->frame_elements[i],
                        "no chain of joints leads from it to the ground; add a joint");
}

void osim_refuse_loops(OsimReader *reader) {
    FOR_MEMBERS(element, reader->model, "ConstraintSet") {
        if (!xml_is(element, "CoordinateCouplerConstraint") && osim_in_use(reader, element))
            osim_refuse(reader, element,
                        "it makes a closed loop, which Sinew cannot hold. To go on without it, name it under "
                        "'leave_out' in a body file that imports this model");
    }
}

void osim_read_couplers(OsimReader *reader) {
    Body *body = reader->body;
    FOR_MEMBERS(element, reader->model, "ConstraintSet") {
        if (!osim_in_use(reader, element)) {
            body_ignore(
                reader->scope, body,
                scope_format(reader->scope, "%s '%s': switched off", element->tag, osim_name(element)));
            continue;
        }
        const char *leader = xml_require(element, "independent_coordinate_names")->text;
        if (strpbrk(leader, " \t\n"))
            osim_refuse(reader, element, "it depends on several coordinates, and Sinew's couplers take one");
        Coordinate *follower = &body->coordinates[osim_coordinate(
            reader, xml_require(element, "dependent_coordinate_name")->text, element->place)];
        if (follower->leader >= 0 ||
            (follower->locked && !body->coordinates[osim_coordinate(reader, leader, element->place)].locked))
            osim_refuse(reader, element, "its dependent coordinate is already locked or coupled; free it");
        Function coupling = osim_function(reader, xml_require(element, "coupled_coordinates_function"));
        follower->leader = osim_coordinate(reader, leader, element->place);
        follower->coupling =
            function_scaled(reader->scope, &coupling, 1, xml_number_or(element, "scale_factor", 1));
    }
}
