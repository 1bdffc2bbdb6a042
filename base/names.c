#include "base/names.h"

#include "base/text.h"

#include <limits.h>
#include <string.h>

enum { LONGEST_NAME = 200, MOST_LISTED = 24 };

static int *slot_for(const Names *names, const char *name) {
    size_t mask = (size_t)names->slot_count - 1, at = hash_bytes(HASH_START, name, strlen(name)) & mask;
    while (names->slots[at] && strcmp(names->names[names->slots[at] - 1], name) != 0)
        at = (at + 1) & mask;
    return &names->slots[at];
}

int names_exact(const Names *names, const char *name) {
    return names->count ? *slot_for(names, name) - 1 : -1;
}

int names_add(Scope *scope, Names *names, const char *name, const char *kind, Place place) {
    size_t length = strlen(name);
    if (!length || length > LONGEST_NAME)
        fail(scope, place, "a %s needs a name of 1 to %d characters", kind, LONGEST_NAME);
    for (const char *c = name; *c; c++)
        if ((unsigned char)*c < ' ')
            fail(scope, place, "the %s name '%s' holds a control character; remove it", kind, name);
    if (names_exact(names, name) >= 0)
        fail(scope, place, "the %s '%s' is given twice; rename or remove one", kind, name);
    if (2 * names->count >= names->slot_count) {
        names->slot_count = names->slot_count ? 2 * names->slot_count : 8;
        names->slots = NEW(scope, int, names->slot_count);
        for (int i = 0; i < names->count; i++)
            *slot_for(names, names->names[i]) = i + 1;
    }
    const char *kept = scope_text(scope, name, length);
    *APPEND(scope, names->names, names->count) = kept;
    *slot_for(names, kept) = names->count;
    return names->count - 1;
}

int names_find(const Names *names, const char *name) {
    int found = names_exact(names, name);
    if (found >= 0)
        return found;
    for (int i = 0; i < names->count; i++)
        if (text_same(names->names[i], name)) {
            if (found >= 0)
                return -1;
            found = i;
        }
    return found;
}

int names_require(Scope *scope, const Names *names, const char *name, const char *kind, Place place) {
    int found = names_find(names, name);
    if (found >= 0)
        return found;
    if (!names->count)
        fail(scope, place, "unknown %s '%s': none is defined; add it first", kind, name);
    fail(scope, place, "unknown %s '%s'; did you mean '%s'?", kind, name,
         nearest_name(name, names->names, names->count));
}

const char *nearest_name(const char *name, const char *const *candidates, int count) {
    const char *nearest = NULL;
    for (int i = 0, best = INT_MAX; i < count; i++) {
        int distance = text_distance(name, candidates[i]);
        if (distance < best) {
            best = distance;
            nearest = candidates[i];
        }
    }
    return nearest;
}

const char *list_names(Scope *scope, const char *const *names, int count) {
    const char *list = count ? names[0] : "none";
    for (int i = 1; i < count && i < MOST_LISTED; i++)
        list = scope_format(scope, "%s, %s", list, names[i]);
    return count > MOST_LISTED ? scope_format(scope, "%s and %d more", list, count - MOST_LISTED) : list;
}

int choose_word(Scope *scope, const char *word, const char *const *choices, const char *kind, Place place) {
    int count = 0;
    for (; choices[count]; count++)
        if (text_same(word, choices[count]))
            return count;
    fail(scope, place, "unknown %s '%s'; did you mean '%s'? (known: %s)", kind, word,
         nearest_name(word, choices, count), list_names(scope, choices, count));
}
