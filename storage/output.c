#include "storage/output.h"

#include "storage/authorship.h"
#include "storage/litter.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <fnmatch.h>
#include <inttypes.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define DRAFT ".draft-"

static bool is_input(Scope *scope, const char *path) {
    struct stat target, source;
    if (stat(path, &target) != 0)
        return false;
    for (int i = 0; scope_input(scope, i); i++)
        if (stat(scope_input(scope, i), &source) == 0 && source.st_dev == target.st_dev &&
            source.st_ino == target.st_ino)
            return true;
    return false;
}

static Author guarded_author(Scope *scope, const char *path) {
    if (is_input(scope, path))
        fail(
            scope, IN_FILE(path),
            "this is an input of the command, and the results would replace it; send them elsewhere, or copy "
            "the input to another name");
    Author author = file_author(scope, path);
    if (author == AUTHOR_USER || author == AUTHOR_EDITOR)
        fail(scope, IN_FILE(path),
             "%s, and the results would replace it; send them elsewhere, or move it away",
             author == AUTHOR_USER ? "Sinew did not write this"
                                   : "this has been changed since Sinew wrote it");
    return author;
}

void output_guard(Scope *scope, const char *path) {
    guarded_author(scope, path);
}

static void make_folders(Scope *scope, const char *path) {
    char *partial = scope_format(scope, "%s/", path);
    for (char *slash = strchr(partial + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = 0;
        int code = mkdir(partial, 0777) == 0 ? 0 : errno;
        if (!code)
            litter_add(scope, scope_format(scope, "%s", partial));
        else if (!folder_exists(partial))
            fail(scope, NOWHERE, "cannot make the folder '%s': %s; choose another", partial,
                 file_error(code));
        *slash = '/';
    }
}

const char **folder_list(Scope *scope, const char *folder, const char *pattern) {
    struct dirent **entries = NULL;
    int count = scandir(folder, &entries, NULL, alphasort), found = 0;
    scope_defer(scope, free, (void *)entries);
    for (int i = 0; i < count; i++)
        scope_defer(scope, free, entries[i]);
    const char **paths = NEW(scope, const char *, count + 2);
    for (int i = 0; i < count; i++)
        if (fnmatch(pattern, entries[i]->d_name, FNM_EXTMATCH) == 0)
            paths[found++] = path_join(scope, folder, entries[i]->d_name);
    return paths;
}

void folder_prepare(Scope *scope, const char *folder) {
    make_folders(scope, folder);
    for (const char **draft = folder_list(scope, folder, DRAFT "[1-9]*([0-9])-*"); *draft; draft++)
        if (kill((pid_t)strtol(path_name(*draft) + strlen(DRAFT), NULL, 10), 0) != 0 && errno == ESRCH)
            unlink(*draft);
}

void cannot_write(Scope *scope, const char *path) {
    fail_run(scope, IN_FILE(path), "cannot write: %s; free some space or choose another place",
             file_error(errno));
}

static void close_stream(void *resource) {
    const Output *output = resource;
    if (output->stream)
        fclose(output->stream);
}

Output *output_open(Scope *scope, const char *path) {
    output_guard(scope, path);
    Output *output = NEW(scope, Output, 1);
    output->path = scope_text(scope, path, strlen(path));
    // The suffix stays, for programs that pick a format by it.
    output->draft = scope_format(scope, "%.*s%s%d-%s", (int)(path_name(path) - path), path, DRAFT,
                                 (int)getpid(), path_name(path));
    litter_add(scope, output->draft);
    scope_defer(scope, close_stream, output);
    output->stream = fopen(output->draft, "w+be");
    if (!output->stream)
        cannot_write(scope, path);
    return output;
}

Output *output_create(Scope *scope, const char *path) {
    folder_prepare(scope, path_beside(scope, path, "."));
    return output_open(scope, path);
}

void output_stamp(Output *output, const char *before, const char *after) {
    fprintf(output->stream, "%s" STAMP_KEY, before);
    output->stamp = ftell(output->stream);
    fprintf(output->stream, "%0*d%s", STAMP_DIGITS, 0, after);
}

void output_check(Scope *scope, Output *output) {
    if (ferror(output->stream))
        cannot_write(scope, output->path);
}

static void flush(Scope *scope, const Output *output) {
    if (fflush(output->stream) != 0 || ferror(output->stream))
        cannot_write(scope, output->path);
}

void output_seal(Scope *scope, Output *output) {
    FILE *stream = output->stream;
    if (!stream)
        return;
    flush(scope, output);
    if (output->stamp) {
        uint64_t checksum = stamp_checksum(stream, output->stamp);
        fseek(stream, output->stamp, SEEK_SET);
        fprintf(stream, "%0*" PRIx64, STAMP_DIGITS, checksum);
        flush(scope, output);
        output->stamp = 0;
    }
    sync_file_range(fileno(stream), 0, 0, SYNC_FILE_RANGE_WRITE); // only a hint, so it may fail
}

void output_finish(Scope *scope, Output *output) {
    FILE *stream = output->stream;
    if (!stream)
        return;
    output_seal(scope, output);
    if (fsync(fileno(stream)) != 0)
        cannot_write(scope, output->path);
    output->stream = NULL;
    if (fclose(stream) != 0)
        cannot_write(scope, output->path);
}

// Nothing tells whether an unstamped body file was edited, so it is kept under another name.
static void set_aside(Scope *scope, const char *path) {
    const char *kept = scope_format(scope, "%s.old", path);
    for (int n = 2; access(kept, F_OK) == 0; n++)
        kept = scope_format(scope, "%s.old%d", path, n);
    if (rename(path, kept) != 0)
        cannot_write(scope, kept);
    note(scope, IN_FILE(path),
         "an earlier Sinew wrote this file, and it may have been edited; that is kept as %s", kept);
}

// The guard is passed again, since a file may have appeared during the work.
void output_commit(Scope *scope, Output *output) {
    output_finish(scope, output);
    if (guarded_author(scope, output->path) == AUTHOR_UNSTAMPED)
        set_aside(scope, output->path);
    if (rename(output->draft, output->path) != 0)
        cannot_write(scope, output->path);
}

void file_write(Scope *scope, const char *path, const void *data, size_t size) {
    Output *output = output_open(scope, path);
    fwrite(data, 1, size, output->stream);
    output_commit(scope, output);
}
