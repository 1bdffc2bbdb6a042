// Tells the files that Sinew wrote from the user's, by their content.
#pragma once

#include "base/scope.h"

#include <stdint.h>
#include <stdio.h>

// Files that people may edit have a stamp near their start: this key, and then their own checksum in hex.
#define STAMP_KEY "sinew_checksum="
enum { STAMP_DIGITS = 16 };
// Pictures and videos have these words in a comment at their end.
#define PICTURE_MARK "Written by Sinew"

typedef enum {
    AUTHOR_NOBODY, // absent or empty
    AUTHOR_SINEW,
    AUTHOR_UNSTAMPED, // a body file as release 0.2.0 wrote them, which the user may have edited since
    AUTHOR_EDITOR,    // Sinew's, but changed since it was stamped
    AUTHOR_USER
} Author;

Author file_author(Scope *scope, const char *path);
// Of the whole stream, but for the stamp's digits at offset `stamp`.
uint64_t stamp_checksum(FILE *stream, long stamp);
