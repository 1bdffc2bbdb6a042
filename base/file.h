// Reading whole files, and paths.
#pragma once

#include "base/scope.h"

#include <stdio.h>

#define MEGABYTES(count) ((size_t)(count) << 20)

typedef struct {
    char *data; // followed by a zero byte
    size_t size;
} Bytes;

// Reads an input. `named_at` is where the user named the file, for the message if it cannot be read.
Bytes file_read(Scope *scope, const char *path, size_t limit, Place named_at);
// The same for a file that the command is to write anew, such as its checkpoint.
Bytes file_read_own(Scope *scope, const char *path, size_t limit, Place named_at);
// Opens an ordinary file of at most `limit` bytes until the scope ends, and gives its size.
FILE *file_open(Scope *scope, const char *path, size_t limit, Place named_at, size_t *size);
bool file_exists(const char *path);
bool folder_exists(const char *path);
// The C library's words for an errno value.
const char *file_error(int code);

const char *path_join(Scope *scope, const char *folder, const char *name);
// A path that `file` names, which is relative to that file's folder, or to the working folder if `file` is
// NULL. Backslashes count as slashes.
const char *path_beside(Scope *scope, const char *file, const char *named);
const char *path_name(const char *path);
// The file's name without folder or extension.
const char *path_stem(Scope *scope, const char *path);
// A file among the bundled bodies, nets and scenarios, which lie in share/sinew beside this binary's folder,
// or where SINEW_DATA says.
const char *path_bundled(Scope *scope, const char *relative);
