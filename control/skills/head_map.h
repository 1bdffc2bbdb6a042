// A neck's postures, tabulated by the head's yaw and pitch. Reading it is a thousand times as quick as
// inverse kinematics, so a crowd can aim its heads all the time.
#pragma once

#include "control/voluntary/controller.h"

// A row has the head's yaw, pitch and roll as far as it gets, the place between the eyes, and then the neck's
// dofs.
enum { MAP_CENTRE = 3, MAP_DOFS = 6, MOST_MAP_WIDTH = MAP_DOFS + 500 };
#define MAP_ROLL (12 * DEGREE) // the most to either side

typedef struct {
    int *dofs; // [dof_count]
    int dof_count;
    int base_bone; // that the neck stands on; the ground if that never moves
    int width;
    double *rows; // [yaws][pitches][width]
    double *roll; // [width]: the change for a radian of roll
} HeadMap;

// NULL if the body has no head that a neck moves.
HeadMap *head_map_create(Scope *scope, const Model *model, const Workspace *workspace);
// Fills the first `count` values of a row, from yaw, pitch and roll and their rates.
void head_map_read(const HeadMap *map, const Jet angles[3], int count, Jet *row);
