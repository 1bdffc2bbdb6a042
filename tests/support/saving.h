// Tables saved in the many ways that people save them.
#pragma once

#include "tests/support/support.h"

typedef struct {
    const char *name;
    const char *unit; // NULL for none
    double size;      // of the unit, in SI units
} SavedColumn;

// Writes the SI `values` ([rows][count]) with a random encoding, separator, quoting, place for the units,
// titles, row names and line ends. Returns the file's name.
const char *save_at_random(Random *random, const SavedColumn *columns, int count, const double *values,
                           int rows);
// Writes UTF-8 text in an encoding that iconv knows.
const char *put_encoded(const char *name, const char *text, const char *encoding);
// The message with which `read` refuses the file, or else one that says it did not.
const char *refusal(void (*read)(Scope *, const char *), const char *path);
// The notes that have gathered, one a line.
const char *take_notes(void);
