#include "tools/capture/setup_file.h"

#include "base/text.h"

const Xml *setup_element(const Xml *root, const char *tag) {
    return xml_is(root, tag) ? root : xml_child(root, tag);
}

// OpenSim's tools store full paths from the machine that saved the file.
static const char *find_file(const Xml *element, const char *named) {
    const char *path = path_beside(element->scope, element->place.file, named),
               *beside = path_beside(element->scope, element->place.file, path_name(path));
    return file_exists(path) || !file_exists(beside) ? path : beside;
}

const Xml *setup_members(const Xml *set) {
    const char *file = xml_attribute(set, "file", NULL);
    if (file) {
        const Xml *root = xml_load(set->scope, find_file(set, file), set->place);
        set = xml_is(root, set->tag) ? root : xml_require(root, set->tag);
    }
    return xml_first(xml_child(set, "objects"));
}

const char *setup_path(const Xml *element, const char *tag) {
    const char *named = xml_text_or(element, tag, "Unassigned");
    return text_same(named, "Unassigned") ? NULL : find_file(element, named);
}
