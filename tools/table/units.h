// The units that tables state, and the headings that state them.
#pragma once

#include "base/scope.h"

typedef enum {
    QUANTITY_UNSTATED,
    QUANTITY_UNKNOWN,
    QUANTITY_TIME,
    QUANTITY_FRAMES,
    QUANTITY_LENGTH,
    QUANTITY_ANGLE,
    QUANTITY_FORCE,
    QUANTITY_MOMENT,
    QUANTITY_RATIO,
    QUANTITY_VOLTAGE
} Quantity;

typedef struct {
    const char *text; // as written
    Quantity quantity;
    double size; // in SI units; 0 if it is unstated or unknown
} Unit;

// Letter case, brackets and the sign in a product such as N·mm do not matter. A blank or a dash states none.
Unit unit_named(const char *text);

typedef enum {
    SOURCE_NONE,
    SOURCE_LAST_WORD, // as in x_mm, but it may belong to the name, as in glut_min
    SOURCE_BRACKETS,  // or a slash: x (mm), x [mm], x/mm
    SOURCE_ROW        // a row of units, or the cells themselves
} UnitSource;

typedef struct {
    const char *text; // as written
    const char *name; // without what could be a unit
    Unit unit;
    UnitSource source;
} Heading;

Heading heading_parse(Scope *scope, const char *text);
// Gives the heading its cell in a row of units.
void heading_add_unit(Scope *scope, Heading *heading, const char *cell);
// The SI size of the column's unit, or `otherwise` if it states none. Fails unless it measures `quantity`.
double heading_size(Scope *scope, const Heading *heading, Quantity quantity, double otherwise, Place place);
