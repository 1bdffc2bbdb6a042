// How a film draws a soft body: a smooth skin with fins and eyes, bound to a joint for each cross-section and
// for each fin that steers.
#pragma once

#include "body/soft/soft_bundle.h"
#include "body/tissue/skinning.h"
#include "tools/film/puppet.h"

typedef struct {
    const char *name;
    Vec3 rest;          // m
    int fin;            // or -1 for a section
    int section;        // that carries the fin, or itself
    int mass_count;     // of a section
    Vec3 *axis_weights; // of a section
} SoftJoint;

typedef struct SoftPuppet {
    const SoftBody *body;
    SoftJoint *joints; // [joint_count], the sections first
    int joint_count, section_count;
    int *joint_of; // [mass_count]
    Mesh skin;
    uint8_t *colours;      // [vertex_count][4], linear
    uint16_t *skin_joints; // [vertex_count][SKIN_BONES]
    float *skin_weights;   // the same
} SoftPuppet;

// `livery` picks its colours. A fine skin has four times the triangles.
Puppet puppet_for_soft_body(Scope *scope, const SoftBody *body, int livery, bool fine);
// Fills a frame of the film.
void soft_puppet_pose(const SoftPuppet *puppet, const SoftBundle *bundle, int lane, float *frame);
