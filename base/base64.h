// Base64, for bytes inside a page or a mesh file, and for pictures that come out of a page.
#pragma once

#include "base/file.h"

void base64_write(FILE *out, const void *data, size_t size);
// Stops at the first character that is not of the alphabet.
Bytes base64_decode(Scope *scope, const char *text);
