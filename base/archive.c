#include "base/archive.h"

#include "base/text.h"

#include <stdint.h>
#include <string.h>

void archive_refuse(const Archive *archive, const char *name) {
    fail(archive->scope, NOWHERE,
         "the saved world does not fit these models, at '%s'; restore it with those that it was saved with",
         name);
}

static void archive_header(Archive *archive, const char *name, size_t size) {
    uint32_t header[] = {(uint32_t)hash_bytes(HASH_START, name, strlen(name)), (uint32_t)size}, found[2];
    if (archive->loads) {
        if (archive->size - archive->at < sizeof header + size)
            archive_refuse(archive, name);
        memcpy(found, archive->bytes + archive->at, sizeof found);
        if (found[1] != header[1] || (found[0] != header[0] && archive->format > 1))
            archive_refuse(archive, name);
    } else if (archive->bytes) {
        memcpy(archive->bytes + archive->at, header, sizeof header);
    }
    archive->at += sizeof header;
}

void archive_packed(Archive *archive, const char *name, size_t size) {
    if (archive->format > 1)
        return;
    archive_header(archive, name, size);
    archive->packed = size;
}

void archive_bytes(Archive *archive, const char *name, void *data, size_t size) {
    if (archive->packed)
        archive->packed -= size;
    else
        archive_header(archive, name, size);
    if (archive->bytes && size)
        memcpy(archive->loads ? data : archive->bytes + archive->at,
               archive->loads ? archive->bytes + archive->at : data, size);
    archive->at += size;
}

void archive_within(Archive *archive, const char *name, int *value, int least, int limit) {
    int32_t stored = *value;
    ARCHIVE(archive, name, stored);
    if (archive->loads && (stored < least || stored >= limit))
        archive_refuse(archive, name);
    *value = stored;
}

void archive_flag(Archive *archive, const char *name, bool *flag) {
    ARCHIVE_ENUM(archive, name, *flag, 2);
}

void archive_skip(Archive *archive, const char *name) {
    uint32_t header[2] = {0};
    if (archive->size - archive->at >= sizeof header)
        memcpy(header, archive->bytes + archive->at, sizeof header);
    archive_header(archive, name, header[1]);
    archive->at += header[1];
}
