// The columns of a table that give an effector's motion: a hand's x, y and z, or a head's yaw, pitch and
// roll. Each may have the effector's name and a dot before it.
#pragma once

#include "base/yml.h"
#include "body/model/body.h"
#include "tools/table/table.h"

// The effector that `named` names, or if that is NULL the one that the columns fit; -1 if they fit none.
int effector_of_table(Scope *scope, const Body *body, const Table *table, const Yml *named);
// Fills three columns of a value a row, in metres or radians. `angles` overrides the table's own unit.
void effector_values(Scope *scope, const Effector *effector, Table *table, AngleUnit angles,
                     double *values[3]);
