// Says what an import leaves out. The XML tree remembers which properties have been read, so one that no
// reader knows of is listed too.
#include "base/text.h"
#include "body/import/osim_reader.h"

#include <string.h>

// These bear on no motion or force, in OpenSim or here.
static const char *const COSMETIC[] = {"credits",
                                       "publications",
                                       "defaults",
                                       "groups",
                                       "ModelVisualPreferences",
                                       "FrameGeometry",
                                       "frame_geometry",
                                       "attached_geometry",
                                       "Appearance",
                                       "VisibleObject",
                                       "display_preference",
                                       "default_color",
                                       "color",
                                       "keys",
                                       "tolerance",
                                       "assembly_accuracy",
                                       "force_units",
                                       "motion_type",
                                       "compute_dissipation_energy",
                                       "muscle_model",
                                       "cacheVariables"};

// OpenSim's defaults for the properties that Sinew does not use. `owner` is part of a tag, and the first row
// that fits counts.
static const struct {
    const char *owner, *tag, *value;
} DEFAULTS[] = {{"Coordinate", "default_speed_value", "0"},
                {"Coordinate", "initial_value", "0"},
                {"Coordinate", "is_free_to_satisfy_constraints", "false"},
                {"DeGroote", "default_activation", "0.5"},
                {"DeGroote", "default_normalized_tendon_force", "0.5"},
                {"Muscle", "default_activation", "0.05"},
                {"Muscle", "default_fiber_length", "0.1"},
                {"Muscle", "optimal_force", "1"},
                {"Muscle", "ignore_tendon_compliance", "false"},
                {"Muscle", "ignore_activation_dynamics", "false"},
                {"PathSpring", "dissipation", "0"}};

void osim_list(OsimReader *reader, const Xml *element, const char *what) {
    body_ignore(reader->scope, reader->body,
                scope_format(reader->scope, "%s '%s': %s", element->tag, osim_name(element), what));
}

void osim_leave_out(OsimReader *reader, const Xml *element, const char *why) {
    osim_list(reader, element, why);
    xml_settle(element);
}

static bool is_default(const Xml *owner, const Xml *property) {
    for (int i = 0; i < COUNT(DEFAULTS); i++) {
        double value, usual;
        if (xml_is(property, DEFAULTS[i].tag) && strstr(owner->tag, DEFAULTS[i].owner) &&
            (text_same(property->text, DEFAULTS[i].value) ||
             (text_number(property->text, &value) && text_number(DEFAULTS[i].value, &usual) &&
              value == usual)))
            return true;
    }
    return false;
}

static bool is_cosmetic(const Xml *element) {
    for (int i = 0; i < COUNT(COSMETIC); i++)
        if (xml_is(element, COSMETIC[i]))
            return true;
    return false;
}

static bool any_read(const Xml *element) {
    for (const Xml *child = element->first; child; child = child->next)
        if (any_read(child))
            return true;
    return element->read;
}

// Whether it holds a value that matters and has not been read.
static bool holds_unused(const Xml *owner, const Xml *element) {
    if (is_cosmetic(element))
        return false;
    for (const Xml *child = element->first; child; child = child->next)
        if (holds_unused(element, child))
            return true;
    return !element->read && *element->text && !is_default(owner, element);
}

// One property of one kind of component, and the components that set it.
typedef struct {
    const Xml *owner, *property; // the first
    const char **names;          // [count]
    int count;
} Unused;

typedef struct {
    Scope *scope;
    Names keys;
    Unused *items; // beside `keys`
} UnusedList;

static const char *property_name(const Xml *property) {
    return *osim_name(property) ? osim_name(property) : property->tag;
}

static void add_unused(UnusedList *list, const Xml *owner, const Xml *property) {
    const char *key = scope_format(list->scope, "%.90s %.90s", owner->tag, property_name(property));
    int index = names_exact(&list->keys, key);
    if (index < 0) {
        int count = index = names_add(list->scope, &list->keys, key, "property", property->place);
        *APPEND(list->scope, list->items, count) = (Unused){owner, property, NULL, 0};
    }
    Unused *unused = &list->items[index];
    *APPEND(list->scope, unused->names, unused->count) = osim_name(owner);
}

// `owner` is the nearest element above that has a name.
static void find_unused(UnusedList *list, const Xml *owner, const Xml *element) {
    for (const Xml *source = element; source; source = source->defaults)
        for (const Xml *child = source->first; child; child = child->next) {
            if (child->settled || is_cosmetic(child) ||
                (source != element && xml_find(element, child->tag) != child))
                continue;
            if (any_read(child))
                find_unused(list, *osim_name(child) ? child : owner, child);
            else if (holds_unused(element, child))
                add_unused(list, owner, child);
        }
}

void osim_list_unused(OsimReader *reader) {
    UnusedList list = {.scope = reader->scratch};
    find_unused(&list, reader->model, reader->model);
    for (int i = 0; i < list.keys.count; i++) {
        const Unused *unused = &list.items[i];
        body_ignore(reader->scope, reader->body,
                    scope_format(reader->scope, "%s (line %d): not used, in %s %s",
                                 property_name(unused->property), unused->property->place.line,
                                 unused->owner->tag,
                                 list_names(reader->scratch, unused->names, unused->count)));
    }
}
