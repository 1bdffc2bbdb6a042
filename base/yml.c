#include "base/yml.h"

#include "base/text.h"

#include <string.h>

static bool is_null(const Yml *node) {
    return node->kind == YML_SCALAR &&
           (!*node->text || !strcmp(node->text, "~") || !strcmp(node->text, "null"));
}

int yml_map(const Yml *node) {
    if (!node || (node->kind != YML_MAP && is_null(node)))
        return 0;
    if (node->kind != YML_MAP)
        fail(node->scope, node->place, "'%s' should hold 'key: value' pairs, with a space after each colon",
             node->key);
    return node->count;
}

int yml_list(const Yml *node) {
    if (node && node->kind != YML_LIST)
        fail(node->scope, node->place, "'%s' should be a list: [a, b], or lines that start with '- '",
             node->key);
    return node ? node->count : 0;
}

void yml_allow(const Yml *map, const char *const *keys) {
    for (int i = 0; i < yml_map(map); i++) {
        const Yml *item = &map->items[i];
        double number;
        if (text_number(item->key, &number))
            fail(map->scope, item->place,
                 "'%s' stands where a key should; inside { }, write decimals with a point", item->key);
        choose_word(map->scope, item->key, keys, "key", item->place);
        for (const Yml *earlier = map->items; earlier < item; earlier++)
            if (text_same(earlier->key, item->key))
                fail(map->scope, item->place, "the key '%s' is given twice; remove one", item->key);
    }
}

const Yml *yml_find(const Yml *map, const char *key) {
    for (int i = 0; i < yml_map(map); i++)
        if (text_same(map->items[i].key, key))
            return is_null(&map->items[i]) ? NULL : &map->items[i];
    return NULL;
}

const Yml *yml_require(const Yml *map, const char *key) {
    const Yml *node = yml_find(map, key);
    if (!node)
        fail(map->scope, map->place, "'%s' is missing or empty here; give it a value", key);
    return node;
}

const char *yml_text(const Yml *node) {
    if (node->kind != YML_SCALAR)
        fail(node->scope, node->place, "'%s' should be a single value, not a list or a map", node->key);
    return node->text;
}

double yml_number(const Yml *node, double low, double high) {
    const char *text = yml_text(node);
    double value;
    if (!text_number(text, &value))
        fail(node->scope, node->place, "'%s' should be a finite number with no unit, not '%s'", node->key,
             text);
    if (text_may_group_thousands(text))
        fail(node->scope, node->place,
             "the comma in '%s' could mark decimals or thousands; use a point, or nothing", text);
    if (value < low || value > high)
        fail(node->scope, node->place, "'%s' is %s; it must be from %g to %g", node->key, text, low, high);
    return value;
}

long long yml_integer(const Yml *node, long long low, long long high) {
    double value = yml_number(node, (double)low, (double)high);
    if (value != floor(value))
        fail(node->scope, node->place, "'%s' should be a whole number, not %s", node->key, node->text);
    return (long long)value;
}

void yml_numbers(const Yml *node, double *values, int count, double most) {
    if (yml_list(node) != count)
        fail(node->scope, node->place, "'%s' should have %d numbers but has %d%s", node->key, count,
             node->count, node->count > count ? "; inside [ ], write decimals with a point" : "");
    for (int i = 0; i < count; i++)
        values[i] = yml_number(&node->items[i], -most, most);
}

Vec3 yml_vec3(const Yml *node, double most) {
    double values[3];
    yml_numbers(node, values, 3, most);
    return vec_from(values);
}

const char *yml_text_or(const Yml *map, const char *key, const char *otherwise) {
    const Yml *node = yml_find(map, key);
    return node ? yml_text(node) : otherwise;
}

double yml_number_or(const Yml *map, const char *key, double low, double high, double otherwise) {
    const Yml *node = yml_find(map, key);
    return node ? yml_number(node, low, high) : otherwise;
}

Vec3 yml_vec3_or(const Yml *map, const char *key, double most, Vec3 otherwise) {
    const Yml *node = yml_find(map, key);
    return node ? yml_vec3(node, most) : otherwise;
}

int yml_choice_or(const Yml *map, const char *key, const char *const *choices, int otherwise) {
    const Yml *node = yml_find(map, key);
    if (!node)
        return otherwise;
    return choose_word(map->scope, yml_text(node), choices, scope_format(map->scope, "%s value", key),
                       node->place);
}

bool yml_flag(const Yml *node) {
    return choose_word(node->scope, yml_text(node), WORDS("false", "true", "no", "yes", "off", "on"),
                       scope_format(node->scope, "%s value", node->key), node->place) %
           2;
}

bool yml_flag_or(const Yml *map, const char *key, bool otherwise) {
    const Yml *node = yml_find(map, key);
    return node ? yml_flag(node) : otherwise;
}

const char *yml_quote(Scope *scope, const char *text) {
    size_t length = strlen(text);
    if (length && strspn(text, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_.") == length)
        return text;
    char *quoted = NEW(scope, char, 2 * length + 3), *out = quoted;
    *out++ = '\'';
    for (; *text; text++) {
        if (*text == '\'')
            *out++ = '\'';
        *out++ = (char)((unsigned char)*text < ' ' ? ' ' : *text);
    }
    *out = '\'';
    return quoted;
}
