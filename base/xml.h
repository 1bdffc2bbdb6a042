// XML documents as trees that remember their lines. Text that OpenSim's parser lets pass is read too.
#pragma once

#include "base/file.h"
#include "base/vec.h"

typedef struct Xml {
    const char *tag;
    const char *text;        // trimmed; what comes before its first child
    const char **attributes; // name, value, ..., NULL
    struct Xml *parent, *first, *next;
    const struct Xml *defaults; // where xml_child looks for a child that this element lacks
    Place place;
    bool read;    // whether xml_child has found it, so that a reader can tell what it has not used
    bool settled; // whether a reader has accounted for all within it
    Scope *scope;
} Xml;

Xml *xml_load(Scope *scope, const char *path, Place named_at);
Xml *xml_parse(Scope *scope, const char *path, Bytes bytes);

// These accept a NULL element, and find nothing in it.
const Xml *xml_child(const Xml *element, const char *tag);
// As xml_child, but it does not count as reading.
const Xml *xml_find(const Xml *element, const char *tag);
// Marks the element as settled.
void xml_settle(const Xml *element);
const Xml *xml_first(const Xml *element);
const char *xml_attribute(const Xml *element, const char *name, const char *otherwise);
bool xml_is(const Xml *element, const char *tag);
const Xml *xml_require(const Xml *element, const char *tag);

// All the numbers in the element's text. Fails on anything else, though infinities are let through.
double *xml_numbers(const Xml *element, int *count);

// These read a child element, and give `otherwise` where it is absent or empty.
const char *xml_text_or(const Xml *element, const char *tag, const char *otherwise);
double xml_number_or(const Xml *element, const char *tag, double otherwise);
Vec3 xml_vec3_or(const Xml *element, const char *tag, Vec3 otherwise);
bool xml_flag_or(const Xml *element, const char *tag, bool otherwise);
// Leaves `values` as they are, and returns false, where the child is absent or empty.
bool xml_array(const Xml *element, const char *tag, double *values, int count);

// The text, safe inside an element or a quoted attribute.
const char *xml_escape(Scope *scope, const char *text);
