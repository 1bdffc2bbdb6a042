// Base64, for bytes inside a page and for pictures that come out of one.
#pragma once

#include "base/file.h"

void base64_write(FILE *out, const void *data, size_t size);
// Stops at the first character that is not of the alphabet.
Bytes base64_decode(Scope *scope, const char *text);
