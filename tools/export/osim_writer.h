// What the parts of the OpenSim writer share.
#pragma once

#include "tools/export/export.h"

typedef struct {
    Scope *scope;
    const Body *body;
    FILE *out;
    const int *owners; // [coordinate count], as coordinate_owners gives them
} OsimWriter;

// These give text that is escaped for XML, and fail on a name that OpenSim does not allow.
const char *osim_spell(const OsimWriter *w, const char *name);
const char *osim_bone_path(const OsimWriter *w, int bone);
const char *osim_coordinate_name(const OsimWriter *w, int coordinate);

void osim_write_socket(const OsimWriter *w, const char *socket, int coordinate);
void osim_write_list(const OsimWriter *w, const char *tag, const double *values, int count);
void osim_write_function(const OsimWriter *w, const char *name, const Function *f);
void osim_write_frame(const OsimWriter *w, const char *name, int bone, Frame frame);
// The sockets and the frames of a bushing or a weld.
void osim_write_linked_frames(const OsimWriter *w, const int bones[2], const Frame frames[2]);
void osim_write_forces(const OsimWriter *w);
// The contact forces, among the others; and then the set of the shapes that they name.
void osim_write_contact_forces(const OsimWriter *w, const Skeleton *skeleton);
void osim_write_contact_shapes(const OsimWriter *w);
