// The arrays of a VTK XML file: as text or base64, inline or appended, plain or compressed with zlib.
#pragma once

#include "base/file.h"
#include "base/xml.h"

typedef struct {
    const Xml *root;
    Bytes appended; // what follows the mark `_` in <AppendedData>
    bool raw;       // whether that is bytes, and not base64
} Vtp;

Vtp vtp_load(Scope *scope, const char *path, size_t limit);
// The numbers of a <DataArray>.
double *vtp_numbers(const Vtp *vtp, const Xml *array, int *count);
