// What OpenSim's set-up files for scaling and inverse kinematics have in common.
#pragma once

#include "base/xml.h"

// The element with this tag: the document's root, or a child of it. NULL if there is none.
const Xml *setup_element(const Xml *root, const char *tag);
// The first member of a set, which may lie in a file of its own. NULL if the set is NULL or empty.
const Xml *setup_members(const Xml *set);
// The file that a child element names, or NULL if it names none.
const char *setup_path(const Xml *element, const char *tag);
