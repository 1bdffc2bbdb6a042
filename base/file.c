#include "base/file.h"

#include "base/text.h"

#include <dlfcn.h>
#include <errno.h>
#include <limits.h>
#include <link.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

const char *file_error(int code) {
    return strerror_l(code, text_locale());
}

bool file_exists(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISREG(status.st_mode);
}

bool folder_exists(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

static void close_file(void *file) {
    fclose(file);
}

FILE *file_open(Scope *scope, const char *path, size_t limit, Place named_at, size_t *size) {
    struct stat status;
    if (stat(path, &status) != 0)
        fail(scope, named_at, "cannot read '%s': %s; check the path", path, file_error(errno));
    if (!S_ISREG(status.st_mode))
        fail(scope, named_at, "'%s' is not an ordinary file; name one", path);
    *size = (size_t)status.st_size;
    if (*size > limit)
        fail(scope, IN_FILE(path),
             "the file is larger than the limit of %zu MB for its kind; split or thin it", limit >> 20);
    FILE *file = fopen(path, "rbe");
    if (!file)
        fail(scope, named_at, "cannot read '%s': %s; check its permissions", path, file_error(errno));
    scope_defer(scope, close_file, file);
    return file;
}

Bytes file_read_own(Scope *scope, const char *path, size_t limit, Place named_at) {
    Scope *scratch = scope_child(scope);
    Bytes bytes;
    FILE *file = file_open(scratch, path, limit, named_at, &bytes.size);
    bytes.data = NEW(scope, char, bytes.size + 1);
    if (fread(bytes.data, 1, bytes.size, file) != bytes.size)
        fail_run(scope, IN_FILE(path), "the file could not be read to its end; try again");
    scope_destroy(scratch);
    return bytes;
}

Bytes file_read(Scope *scope, const char *path, size_t limit, Place named_at) {
    scope_add_input(scope, path);
    return file_read_own(scope, path, limit, named_at);
}

const char *path_join(Scope *scope, const char *folder, const char *name) {
    return scope_format(scope, "%s%s%s", folder, text_ends(folder, "/") ? "" : "/", name);
}

const char *path_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

const char *path_stem(Scope *scope, const char *path) {
    const char *name = path_name(path), *dot = strrchr(name, '.');
    return scope_text(scope, name, dot && dot != name ? (size_t)(dot - name) : strlen(name));
}

const char *path_beside(Scope *scope, const char *file, const char *named) {
    int folder = !file || *named == '/' ? 0 : (int)(path_name(file) - file);
    char *path = scope_format(scope, "%.*s%s", folder, folder ? file : "", named);
    for (char *c = strchr(path + folder, '\\'); c; c = strchr(c, '\\'))
        *c = '/';
    return path;
}

const char *path_bundled(Scope *scope, const char *relative) {
    static const char anchor = 0;
    Dl_info symbol;
    struct link_map *binary = NULL;
    dladdr1(&anchor, &symbol, (void **)&binary, RTLD_DL_LINKMAP);
    char prefix[PATH_MAX];
    if (!realpath(binary && *binary->l_name ? binary->l_name : "/proc/self/exe", prefix))
        fail_run(scope, NOWHERE, "cannot find where Sinew is installed: %s", file_error(errno));
    *strrchr(prefix, '/') = 0;
    const char *named = secure_getenv("SINEW_DATA");
    if (named && *named)
        return path_join(scope, named, relative);
    // The second is for a library in such a folder as lib/x86_64-linux-gnu, and the last two for a static
    // one.
    const char *folders[] = {path_beside(scope, prefix, "share/sinew"),
                             scope_format(scope, "%s/../../share/sinew", prefix), "/usr/local/share/sinew",
                             "/usr/share/sinew"};
    for (int i = 0; i < COUNT(folders); i++)
        if (folder_exists(folders[i]))
            return path_join(scope, folders[i], relative);
    return path_join(scope, *folders, relative);
}
