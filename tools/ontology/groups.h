// The muscles of any body that a phrase names: a function ("right knee flexion"), a group ("hamstrings"), a
// whole muscle ("L_Biceps", "tib ant") or one of the body's own names. With no side, it means both.
#pragma once

#include "body/engine/model.h"
#include "tools/ontology/ontology.h"

// One of a body's muscles, which may be a strand of what anatomy calls a muscle.
typedef struct {
    const Entity *entity; // NULL if its name is not known
    Side side;
    uint64_t key; // of its name without the side
} Fascicle;

// A body's muscles, each matched to the ontology by its name.
typedef struct {
    const Ontology *ontology;
    const Body *body;
    Fascicle *fascicles; // [muscle_count]
} Groups;

typedef struct {
    int *muscles, count; // in the body's order
    const char *name;    // what the phrase was taken for, such as "right biceps brachii"
} Group;

// Reads the ontology, so make one for all of a body's phrases.
Groups *groups_create(Scope *scope, const Model *model);
// Has a count of 0 if the phrase is unknown, or the body has none of its muscles.
Group groups_find(const Groups *groups, const char *phrase);
// As groups_find, but fails with the cause and suggestions.
Group groups_require(const Groups *groups, const char *phrase, Place place);
