// YAML documents as trees that remember their lines, with checked access to values.
// Keys and words match in any letter case. Getters fail with the file, the line and the mend.
#pragma once

#include "base/file.h"
#include "base/names.h"
#include "base/vec.h"

typedef enum { YML_SCALAR, YML_LIST, YML_MAP } YmlKind;

typedef struct Yml {
    YmlKind kind;
    Place place;
    const char *key;  // the key that holds this value, or the list around it
    const char *text; // of a scalar
    struct Yml *items;
    int count;
    int size, depth; // nodes and levels from here down, with aliases expanded
    Scope *scope;
} Yml;

// The one document of a text in memory, of any kind. `path` is what its places name.
const Yml *yml_parse(Scope *scope, const char *path, Bytes text);
// The file's one document, which must be a map with a `format` no newer than `newest_format`.
const Yml *yml_load(Scope *scope, const char *path, int newest_format, Place named_at);

// Fails unless the node is a map whose keys are all among the NULL-ended `keys`.
void yml_allow(const Yml *map, const char *const *keys);
// NULL if the map is NULL, or the key is absent or has no value.
const Yml *yml_find(const Yml *map, const char *key);
const Yml *yml_require(const Yml *map, const char *key);
// The number of items in a list or a map; a NULL node has none.
int yml_list(const Yml *node);
int yml_map(const Yml *node);

const char *yml_text(const Yml *node);
double yml_number(const Yml *node, double low, double high);
long long yml_integer(const Yml *node, long long low, long long high);
bool yml_flag(const Yml *node);
// Exactly `count` numbers, each no larger in size than `most`.
void yml_numbers(const Yml *node, double *values, int count, double most);
Vec3 yml_vec3(const Yml *node, double most);

// These give `otherwise` where the key is absent.
const char *yml_text_or(const Yml *map, const char *key, const char *otherwise);
double yml_number_or(const Yml *map, const char *key, double low, double high, double otherwise);
Vec3 yml_vec3_or(const Yml *map, const char *key, double most, Vec3 otherwise);
bool yml_flag_or(const Yml *map, const char *key, bool otherwise);
int yml_choice_or(const Yml *map, const char *key, const char *const *choices, int otherwise);

// A map with `each: {key: [values], ...}` stands for one map a position in those lists, with `<key>` replaced
// in its name, keys and values. Any other stands for itself. `values` counts what rules have made, to a
// limit.
const Yml *yml_expand(const Yml *item, int *count, long *values);

// The text as a YAML scalar, quoted if it needs to be.
const char *yml_quote(Scope *scope, const char *text);
