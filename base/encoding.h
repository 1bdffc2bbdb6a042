// Turns the bytes of a text file into UTF-8. libmagic names the encoding, and iconv converts it.
#pragma once

#include "base/file.h"

#include <iconv.h>

// A converter for the file that starts with these bytes, until the scope ends. It at most doubles their size.
iconv_t encoding_open(Scope *scope, Bytes start, Place place);
// A whole file, without its byte-order mark.
Bytes encoding_decode(Scope *scope, Bytes bytes, Place place);
