// Writes state to bytes, or reads it back, through one list of fields. Each field has its name's hash and its
// size before it, and numbers in the machine's byte order.
#pragma once

#include "base/scope.h"

typedef struct {
    Scope *scope;
    bool loads;
    int format;  // of the saved world; the names in format 1 are not checked
    char *bytes; // NULL to measure
    size_t size; // only for loading
    size_t at;
    size_t packed; // bytes left of a struct that format 1 saved as one field
} Archive;

// Loading fails if the next field is another.
void archive_bytes(Archive *archive, const char *name, void *data, size_t size);
#define ARCHIVE(archive, name, value) archive_bytes(archive, name, &(value), sizeof(value))
#define ARCHIVE_ARRAY(archive, name, values, count)                                                          \
    archive_bytes(archive, name, values, sizeof *(values) * (size_t)(count))
// Loading fails unless it is from `least` to below `limit`.
void archive_within(Archive *archive, const char *name, int *value, int least, int limit);
void archive_flag(Archive *archive, const char *name, bool *flag);
// In format 1, the fields that follow were one of this size.
void archive_packed(Archive *archive, const char *name, size_t size);
// Loading passes over a field of an earlier format, whatever its size.
void archive_skip(Archive *archive, const char *name);
_Noreturn void archive_refuse(const Archive *archive, const char *name);

static inline void archive_index(Archive *archive, const char *name, int *index, int limit) {
    archive_within(archive, name, index, 0, limit);
}
#define ARCHIVE_ENUM(archive, name, value, limit)                                                            \
    do {                                                                                                     \
        int as_index = (int)(value);                                                                         \
        archive_index(archive, name, &as_index, limit);                                                      \
        (value) = as_index;                                                                                  \
    } while (0)
