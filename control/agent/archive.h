// Writes state to bytes, or reads it back, through one list of fields. Each field has its name and size
// before it, and numbers in the machine's byte order.
#pragma once

#include "control/agent/agent.h"

typedef struct {
    Scope *scope;
    bool loads;
    int format;      // of the saved world
    char *bytes;     // NULL to measure
    size_t size, at; // the first only for loading
} Archive;

// Loading fails if the next field is another.
void archive_bytes(Archive *archive, const char *name, void *data, size_t size);
#define ARCHIVE(archive, name, value) archive_bytes(archive, name, &(value), sizeof(value))
#define ARCHIVE_ARRAY(archive, name, values, count)                                                          \
    archive_bytes(archive, name, values, sizeof *(values) * (size_t)(count))
// Loading fails unless it is from 0 to below `limit`.
void archive_index(Archive *archive, const char *name, int *index, int limit);
// Of a course that follows no curve.
void archive_course(Archive *archive, Trajectory *course);
// The agent must have been made with the same model and settings, and follow no track.
void archive_agent(Archive *archive, Agent *agent);
void archive_eyes(Archive *archive, Eyes *eyes);
