// Comparing, parsing and hashing text, the same under every locale.
#pragma once

#include <locale.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// The C locale, for uselocale() around libraries that format numbers.
locale_t text_locale(void);

// Equal but for the case of ASCII letters.
bool text_same(const char *a, const char *b);
bool text_starts(const char *text, const char *prefix);
bool text_ends(const char *text, const char *suffix);
// Cuts white space from both ends, in place.
char *text_trim(char *text);

// A finite decimal number that fills the text. A decimal comma counts as a point.
bool text_number(const char *text, double *value);
// Whether a comma could as well be grouping thousands, as in "1,250".
bool text_may_group_thousands(const char *text);

// The fewest edits that turn one word into the other, letter case aside.
int text_distance(const char *a, const char *b);

#define HASH_START UINT64_C(14695981039346656037)
// FNV-1a. It finds damage and change; it is no defence against forgery.
uint64_t hash_bytes(uint64_t hash, const void *bytes, size_t size);
