// An index from names to the order in which they were added.
#pragma once

#include "base/scope.h"

typedef struct {
    const char **names;
    int count;
    int *slots; // open addressing; 0 is empty, else the index plus one
    int slot_count;
} Names;

// Fails if the name is empty, unprintable or taken. `kind` is a noun for the message, such as "bone".
int names_add(Scope *scope, Names *names, const char *name, const char *kind, Place place);
// The index, or -1.
int names_exact(const Names *names, const char *name);
// As names_exact, but another letter case will do where just one name matches.
int names_find(const Names *names, const char *name);
// As names_find, but fails and suggests the nearest name.
int names_require(Scope *scope, const Names *names, const char *name, const char *kind, Place place);

// The candidate that takes the fewest edits; NULL if there are none.
const char *nearest_name(const char *name, const char *const *candidates, int count);
// "a, b, c", cut short where there are many.
const char *list_names(Scope *scope, const char *const *names, int count);
// The index of a word in a NULL-ended list, letter case aside. Fails and suggests the nearest.
int choose_word(Scope *scope, const char *word, const char *const *choices, const char *kind, Place place);

#define WORDS(...) ((const char *const[]){__VA_ARGS__, NULL})
