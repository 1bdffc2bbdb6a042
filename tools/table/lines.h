// The lines of a text file, which may be gzipped, in UTF-8. They come one at a time, in memory that does not
// grow with the file.
#pragma once

#include "base/scope.h"

#include <iconv.h>
#include <stdio.h>
#include <zlib.h>

enum { LONGEST_LINE = 4 << 20 }; // bytes

typedef struct {
    Scope *scope;
    Place place;  // of the line last read
    size_t size;  // in bytes: of the file, or as much as has been unpacked if that is more
    size_t limit; // of that
    gzFile file;
    iconv_t converter;
    char *bytes; // read, but not yet decoded
    size_t byte_count;
    char *text; // decoded, and followed by a zero; before the first line is read, the file's start
    size_t text_size;
    size_t text_used;
} Lines;

// Opens an ordinary file of at most `limit` bytes, until the scope ends. `named_at` is where the user named
// it.
Lines *lines_open(Scope *scope, const char *path, size_t limit, Place named_at);
// Puts the next line, without its end, in `line`, which has room for `room` bytes. False at the file's end.
bool lines_next(Lines *lines, char *line, size_t room);
void lines_rewind(Lines *lines);
// After a rewind, for what is not lines: up to `room` more bytes, unpacked but not decoded. Returns how many.
size_t lines_read_bytes(Lines *lines, char *bytes, size_t room);
