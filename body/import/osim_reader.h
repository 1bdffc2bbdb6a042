// What the parts of the OpenSim reader share. It reads file versions 10901 (OpenSim 1.9) to 4.x.
#pragma once

#include "base/xml.h"
#include "body/model/body.h"

typedef enum {
    ROLE_BODY,
    ROLE_JOINT,
    ROLE_CONSTRAINT,
    ROLE_FORCE,
    ROLE_MARKER,
    ROLE_CONTACT_SHAPE,
    ROLES
} Role;

typedef struct {
    const Xml **elements; // [count]
    int count;
} Components;

typedef struct {
    Scope *scope; // the body's
    Scope *scratch;
    Body *body;
    const Xml *model;
    const Names *leave_out;
    Components components[ROLES];
    Names frames; // the names of bodies, the ground first
    const Xml **frame_elements;
    int *bone_of;                    // beside `frames`
    Names idle_wraps, foreign_wraps; // switched off, and of kinds that Sinew lacks
} OsimReader;

// A frame fixed in one of the reader's `frames`.
typedef struct {
    int index;
    Frame frame;
} Anchor;

// The members of a set such as <BodySet>.
#define FOR_MEMBERS(member, owner, set)                                                                      \
    for (const Xml *member = osim_members(owner, set); (member); (member) = (member)->next)
// The model's components of one role, wherever they nest.
#define FOR_COMPONENTS(element, reader, role)                                                                \
    for (const Xml *element, **next = (reader)->components[role].elements;                                   \
         next && next < (reader)->components[role].elements + (reader)->components[role].count &&            \
         ((element) = *next);                                                                                \
         next++)
const Xml *osim_members(const Xml *owner, const char *set);
const char *osim_name(const Xml *element);
// The element's name, or one made from it or its tag where it is taken or missing.
const char *osim_new_name(OsimReader *reader, const Xml *element, const Names *taken);
// The path that a socket holds, or else the text of the tag that files before 4.0 used for it.
const char *osim_socket(const Xml *element, const char *socket, const char *old_tag);
// The frame that a socket names, or that the element itself is.
Anchor osim_socket_anchor(OsimReader *reader, const Xml *element, const char *socket, const char *old_tag);
Anchor osim_anchor(OsimReader *reader, const Xml *frame);
// From a translation and body-fixed XYZ angles.
Frame osim_frame(const Xml *element, const char *translation, const char *orientation);
// The two frames that a bushing or a weld joins.
void osim_linked_frames(OsimReader *reader, const Xml *element, int bones[2], Frame frames[2]);
int osim_coordinate(OsimReader *reader, const char *path, Place place);
// The function that is, or is wrapped by, `element`.
Function osim_function(OsimReader *reader, const Xml *element);
// The function that a component holds under this name; NULL if it holds none.
const Xml *osim_curve(const Xml *component, const char *name);
// False for a force or constraint that the file switches off or the user leaves out.
bool osim_in_use(OsimReader *reader, const Xml *element);
_Noreturn void osim_refuse(OsimReader *reader, const Xml *element, const char *why);

// Adds a line on this component to what the body lists as ignored.
void osim_list(OsimReader *reader, const Xml *element, const char *what);
// The same for a component that is not read at all.
void osim_leave_out(OsimReader *reader, const Xml *element, const char *why);
// Lists each property that nothing has read, unless it has its default or no bearing on the physics.
void osim_list_unused(OsimReader *reader);

void osim_find_components(OsimReader *reader);
void osim_read_skeleton(OsimReader *reader);
void osim_read_constraints(OsimReader *reader);
void osim_read_geometry(OsimReader *reader);
void osim_read_wrap(OsimReader *reader, const Xml *element, Anchor anchor);
void osim_read_path_wrap(OsimReader *reader, const Xml *element, Path *path);
void osim_read_force(OsimReader *reader, const Xml *force);
void osim_read_hunt_crossley(OsimReader *reader, const Xml *force);
void osim_read_smooth_contact(OsimReader *reader, const Xml *force);
void osim_read_idle_shapes(OsimReader *reader);
void osim_read_muscle(OsimReader *reader, const Xml *element);
Path osim_read_path(OsimReader *reader, const Xml *force);
