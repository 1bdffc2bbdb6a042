// The results of the jobs since a training's last milestone, in the order in which they were done. It only
// saves time: what is missing or damaged is worked out again.
#pragma once

#include "base/scope.h"

#include <stdint.h>

typedef struct Journal Journal;

Journal *journal_open(Scope *scope, const char *path);
// Goes back to the start. Only records that were written under the same key are read.
void journal_begin(Journal *journal, uint64_t key);
// Reads the next record, if it holds up to `most` results of this size. Returns how many.
int journal_read(Journal *journal, void *results, size_t size, int most);
// Drops whatever has not been read, and adds a record.
void journal_write(Journal *journal, const void *results, size_t size, int count);
// Brings it safely to disk.
void journal_flush(Journal *journal);
