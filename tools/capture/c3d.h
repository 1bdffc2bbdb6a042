// The C3D container: its parameters, and the raw numbers of its frames. docs/gait-lab.md gives its limits.
#pragma once

#include "base/file.h"
#include "base/vec.h"

// The values are those of the file's own byte for it.
typedef enum { C3D_INTEL = 84, C3D_DEC, C3D_MIPS } C3dProcessor;

typedef struct {
    int group;
    const char *name;
    int type;     // the bytes in one value: 1, 2 (an integer) or 4 (a real); or -1 for a character
    int width;    // its first dimension, which for texts is the length of each
    int height;   // its second, or 1
    size_t count; // of values or characters
    const unsigned char *data;
} C3dParameter;

typedef struct {
    Scope *scope;
    const char *path;
    C3dProcessor processor;
    const char *groups[129]; // their names, by number
    C3dParameter *parameters;
    int parameter_count;
    int point_count, channel_count;
    int samples_a_frame; // of each analogue channel
    int frame_count;
    double start, rate; // s, of the first frame; and frames a second
    double point_scale; // negative if the frames hold reals
    bool unsigned_analogue;
    const unsigned char *frames;
} C3d;

const C3d *c3d_read(Scope *scope, const char *path, Place named_at);

// NULL if the file lacks it.
const C3dParameter *c3d_find(const C3d *c3d, const char *group, const char *name);
// `otherwise` where the parameter is NULL, is text or has too few values.
double c3d_number(const C3d *c3d, const C3dParameter *parameter, size_t index, double otherwise);
// One of a list of texts, without its padding; NULL past the last.
const char *c3d_text(const C3d *c3d, const C3dParameter *parameter, size_t index);
// Metres in the unit of its points; 0 if it states none that is known.
double c3d_length_unit(const C3d *c3d);

// In the file's unit. False where the point was not seen.
bool c3d_point(const C3d *c3d, int frame, int point, Vec3 *place);
// Before the channel's offset and scale.
double c3d_analogue(const C3d *c3d, size_t sample, int channel);
