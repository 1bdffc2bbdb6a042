#include "base/base64.h"

#include <stdint.h>
#include <string.h>

static const char ALPHABET[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

void base64_write(FILE *out, const void *data, size_t size) {
    const unsigned char *bytes = data;
    for (size_t at = 0; at < size; at += 3) {
        uint32_t group = 0;
        for (size_t i = 0; i < 3; i++)
            group = group << 8 | (at + i < size ? bytes[at + i] : 0);
        for (size_t i = 0; i < 4; i++)
            putc_unlocked(at + i <= size ? ALPHABET[group >> (18 - 6 * i) & 63] : '=', out);
    }
}

Bytes base64_decode(Scope *scope, const char *text) {
    size_t length = strspn(text, ALPHABET);
    Bytes bytes = {NEW(scope, char, length), 0};
    uint32_t group = 0;
    for (size_t i = 0; i < length; i++) {
        group = group << 6 | (uint32_t)(strchr(ALPHABET, text[i]) - ALPHABET);
        if (i % 4)
            bytes.data[bytes.size++] = (char)(group >> (6 - 2 * (i % 4)));
    }
    return bytes;
}
