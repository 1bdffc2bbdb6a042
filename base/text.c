#include "base/text.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

static const char *const DIGITS = "0123456789";

locale_t text_locale(void) {
    return newlocale(LC_ALL_MASK, "C", (locale_t)0); // the C library's own constant; nothing to free
}

bool text_same(const char *a, const char *b) {
    return strcasecmp_l(a, b, text_locale()) == 0;
}

bool text_starts(const char *text, const char *prefix) {
    return strncasecmp_l(text, prefix, strlen(prefix), text_locale()) == 0;
}

bool text_ends(const char *text, const char *suffix) {
    size_t length = strlen(text), tail = strlen(suffix);
    return length >= tail && text_same(text + length - tail, suffix);
}

char *text_trim(char *text) {
    text += strspn(text, " \t\r\n");
    size_t length = strlen(text);
    while (length && strchr(" \t\r\n", text[length - 1]))
        text[--length] = 0;
    return text;
}

bool text_number(const char *text, double *value) {
    char plain[128], *end;
    size_t length = strlen(text);
    if (!length || length >= sizeof plain || strspn(text, "0123456789+-.,eE") != length)
        return false;
    memcpy(plain, text, length + 1);
    char *comma = strchr(plain, ',');
    if (comma)
        *comma = '.';
    *value = strtod_l(plain, &end, text_locale());
    return !*end && isfinite(*value);
}

bool text_may_group_thousands(const char *text) {
    text += *text == '-' || *text == '+';
    size_t lead = strspn(text, DIGITS);
    return lead >= 1 && lead <= 3 && *text != '0' && text[lead] == ',' &&
           strspn(text + lead + 1, DIGITS) == 3 && !text[lead + 4];
}

static char lower(char c) {
    return (char)(c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c);
}

static int least(int a, int b) {
    return a < b ? a : b;
}

int text_distance(const char *a, const char *b) {
    enum { LONGEST = 63 };
    int rows = (int)strnlen(a, LONGEST), columns = (int)strnlen(b, LONGEST);
    int cost[LONGEST + 1][LONGEST + 1] = {0};
    for (int i = 0; i <= rows; i++)
        for (int j = 0; j <= columns; j++) {
            if (!i || !j) {
                cost[i][j] = i + j;
                continue;
            }
            int best = least(least(cost[i - 1][j], cost[i][j - 1]) + 1,
                             cost[i - 1][j - 1] + (lower(a[i - 1]) != lower(b[j - 1])));
            bool swapped = i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1];
            cost[i][j] = swapped ? least(best, cost[i - 2][j - 2] + 1) : best;
        }
    return cost[rows][columns];
}

uint64_t hash_bytes(uint64_t hash, const void *bytes, size_t size) {
    for (size_t i = 0; i < size; i++)
        hash = (hash ^ ((const unsigned char *)bytes)[i]) * UINT64_C(1099511628211);
    return hash;
}
