// Which column of a crowd's table holds what.
#pragma once

#include "tools/table/rows.h"

// A row of Vadere's is a footstep, and has an end too. Viswalk may give x, y and z in one cell, PLACE.
typedef enum {
    FIELD_PERSON,
    FIELD_TIME,
    FIELD_FRAME,
    FIELD_X,
    FIELD_Y,
    FIELD_PLACE,
    FIELD_END_TIME,
    FIELD_END_X,
    FIELD_END_Y,
    FIELD_Z,
    FIELD_HEIGHT, // of the person
    FIELDS
} Field;

typedef struct {
    int at[FIELDS];           // the column, or -1
    Heading headings[FIELDS]; // of those that have a column
} Columns;

Columns columns_find(const Heading *headings, int count);
// From a list such as "frame,id,x,y", as --columns takes it.
Columns columns_parse(Scope *scope, const char *list);
// What has no column but needs one, such as "id"; NULL if nothing.
const char *columns_lack(const Columns *columns);
// Whether the names are Vadere's or Viswalk's, which write metres.
bool columns_in_metres(const Columns *columns);
// FIELD_TIME if it has a column, else FIELD_FRAME.
Field columns_clock(const Columns *columns);

// For rows without a header: the frames a second at which they are ETH's `obsmat`, which is in metres; or
// else 0. It leaves the rows at their start.
double obsmat_frame_rate(Rows *rows);
#define OBSMAT_COLUMNS "frame,id,x,-,y"
// For rows without a header: `id frame x y` or `frame id x y`, if the first rows settle which. Otherwise it
// fails. `speed_unit` is the m/s in one of the file's units a frame. It leaves the rows at their start.
Columns columns_infer(Rows *rows, double speed_unit);
