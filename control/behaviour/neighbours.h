// Finds who is near whom, in time that grows with the crowd and no faster.
#pragma once

#include "base/scope.h"
#include "base/vec.h"

#include <stdint.h>

// The usual reach, in metres. All within it are found, unless a cell is packed beyond any real crowd.
#define NEIGHBOURHOOD 4.0
enum { MOST_IN_CELL = 128, MOST_NEIGHBOURS = 9 * MOST_IN_CELL };

// What others can see of someone.
typedef struct {
    uint64_t id;       // 0 for nobody
    uint64_t watching; // an id, or 0
    Vec3 eyes, velocity;
    double floor; // m, the height that they stand at
    bool speaking;
    float smiling; // from 0 to 1, of its own accord
} Presence;

typedef struct {
    Presence *people;    // the caller fills them
    int capacity;        // a power of two
    int *firsts;         // [capacity]: the first person in each bucket, or -1
    int *next;           // [capacity]: the next in the same bucket, or -1
    int64_t (*cells)[2]; // [capacity]: each person's
    double reach;        // m
} Neighbours;

Neighbours neighbours_create(Scope *scope, int capacity);
void neighbours_sort(Neighbours *neighbours, int count);
// Lists the others within its reach, and returns how many there are.
int neighbours_find(const Neighbours *neighbours, int person, int found[MOST_NEIGHBOURS]);
