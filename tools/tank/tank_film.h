// The page and the glTF of soft bodies.
#pragma once

#include "tools/film/film.h"
#include "tools/tank/tank_run.h"

typedef struct TankFilm TankFilm;

TankFilm *tank_film_open(const TankRun *run);
void tank_film_add_row(TankFilm *self);
// It adds to the summary how much it holds.
void tank_film_finish(TankFilm *self, Results *results, cJSON *story, cJSON *summary);

// The body at rest.
void soft_body_write_page(Scope *scope, const SoftBody *body, FILE *out);
