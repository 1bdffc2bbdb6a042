// Writes files so that no crash costs a good one, and nothing of the user's is replaced.
#pragma once

#include "base/file.h"

// Refuses a path that holds one of the command's inputs, or a file that Sinew did not write. Every write and
// removal passes it; call it before long work as well.
void output_guard(Scope *scope, const char *path);
// Makes the folder and any above it, and clears away drafts that killed runs have left there. A folder that
// it made goes again if it stays empty.
void folder_prepare(Scope *scope, const char *folder);

// The paths of the entries whose names match an fnmatch pattern, in order and ended by NULL.
const char **folder_list(Scope *scope, const char *folder, const char *pattern);

// A file that takes the place of `path` when committed. Otherwise it vanishes with its scope.
typedef struct {
    FILE *stream;
    const char *path, *draft;
    long stamp; // the offset of the stamp's digits; 0 if it has none
} Output;

Output *output_open(Scope *scope, const char *path);
// The same, but it first prepares the file's folder.
Output *output_create(Scope *scope, const char *path);
// Writes the file's checksum between two texts, within its first 4 kB. That tells later if it was edited.
void output_stamp(Output *output, const char *before, const char *after);
// Fails if any write to the stream has failed.
void output_check(Scope *scope, Output *output);
// Ends the writing, and starts the draft on its way to disk. Many files then wait for the disk only once.
void output_seal(Scope *scope, Output *output);
// Brings the draft safely to disk, so that a set of files can be finished before any is committed.
void output_finish(Scope *scope, Output *output);
void output_commit(Scope *scope, Output *output);
void file_write(Scope *scope, const char *path, const void *data, size_t size);
// Reports the failure that errno holds.
_Noreturn void cannot_write(Scope *scope, const char *path);
