#include "tools/tank/tank_film.h"

#include "base/rigid.h"
#include "tools/film/soft_puppet.h"

// A beat needs many frames, so a long film is cut rather than thinned. A short one has twice the frames.
enum { ROWS_A_FRAME = 4, MOST_FINE_SKINS = 64 };
static const double FEW_FLOATS = 2e6;
static const double MORSEL_RADIUS = 0.04; // of the food's margin

struct TankFilm {
    const TankRun *run;
    Film *film;
    int rows_a_frame;
    long floats;      // in one frame
    int *takes;       // [the swimmers' count]
    int *thing_takes; // [thing_count]
    int morsel_takes[MOST_MORSELS];
    double morsel_times[MOST_MORSELS]; // s, when the one in each take appeared
};

// The shoals' puppets come first, then the things', and then the food's.
TankFilm *tank_film_open(const TankRun *run) {
    Scope *scope = run->scope;
    const TankScenario *scenario = run->scenario;
    const Feeding *feeding = &scenario->habitat->feeding;
    int shoals = scenario->shoal_count, things = scenario->thing_names.count;
    TankFilm *self = NEW(scope, TankFilm, 1);
    *self = (TankFilm){run, .takes = NEW(scope, int, run->swimmers->count),
                       .thing_takes = NEW(scope, int, things)};
    Puppet *puppets = NEW(scope, Puppet, shoals + things + 1);
    Collider morsel = collider_sphere(GROUND, vec3(0, 0, 0), fmax(MORSEL_RADIUS * feeding->margin, 0.005));
    for (int i = 0; i <= shoals + things; i++) {
        puppets[i] =
            i < shoals
                ? puppet_for_soft_body(scope, scenario->shoals[i].body, i,
                                       run->swimmers->count <= MOST_FINE_SKINS)
                : puppet_for_thing(scope, i < shoals + things ? &scenario->props[i - shoals].shape : &morsel);
        self->floats += puppet_width(&puppets[i]) * (long)(i < shoals            ? scenario->shoals[i].count
                                                           : i < shoals + things ? 1
                                                                                 : feeding->count);
    }
    for (int i = 0; i < run->swimmers->count; i++)
        self->takes[i] = -1;
    for (int i = 0; i < feeding->count; i++)
        self->morsel_takes[i] = -1;
    for (int i = 0; i < things; i++)
        self->thing_takes[i] = -1;
    self->rows_a_frame = (double)self->floats * (double)run->last_row < FEW_FLOATS * ROWS_A_FRAME
                             ? ROWS_A_FRAME / 2
                             : ROWS_A_FRAME;
    self->film = film_create(scope, puppets, shoals + things + 1, scenario->name, 0,
                             self->rows_a_frame * CONTROL_PERIOD, 0);
    self->film->tank = &scenario->habitat->tank;
    return self;
}

static void film_things(TankFilm *self) {
    const TankRun *run = self->run;
    const Habitat *habitat = &run->swimmers->habitat;
    int first = run->scenario->shoal_count, things = run->scenario->thing_names.count;
    for (int i = 0; i < things; i++) {
        Thing thing = environment_thing(run->world->environment, i, run->world->time);
        if (thing.present)
            puppet_put_thing(
                film_add(self->film, &self->thing_takes[i], first + i, run->scenario->thing_names.names[i]),
                thing.position, thing.turn);
    }
    for (int i = 0; i < habitat->feeding.count; i++) {
        const Morsel *morsel = &habitat->morsels[i];
        if (morsel->appears != self->morsel_times[i])
            self->morsel_takes[i] = -1;
        self->morsel_times[i] = morsel->appears;
        if (morsel->appears <= run->world->time)
            puppet_put_thing(film_add(self->film, &self->morsel_takes[i], first + things, "food"), morsel->at,
                             QUAT_IDENTITY);
    }
}

void tank_film_add_row(TankFilm *self) {
    const TankRun *run = self->run;
    if (run->row % self->rows_a_frame || !film_wants(self->film, run->row / self->rows_a_frame, self->floats))
        return;
    for (int i = 0; i < run->swimmers->count; i++) {
        const Swimmer *swimmer = &run->swimmers->list[i];
        if (swimmer->fate == SWIMMER_ALIVE)
            soft_puppet_pose(self->film->puppets[swimmer->shoal].soft, swimmer->bundle, swimmer->lane,
                             film_add(self->film, &self->takes[i], swimmer->shoal, run->names[i]));
    }
    film_things(self);
}

void tank_film_finish(TankFilm *self, Results *results, cJSON *story, cJSON *summary) {
    self->film->story = story;
    film_finish(self->film, results, summary, "swimmers.csv");
}

void soft_body_write_page(Scope *scope, const SoftBody *body, FILE *out) {
    Puppet puppet = puppet_for_soft_body(scope, body, 0, true);
    Film *film = film_create(scope, &puppet, 1, body->name, 0, CONTROL_PERIOD, 0);
    film->tank = NEW(scope, Vec3, 1);
    film_wants(film, 0, 0);
    soft_puppet_pose(puppet.soft, soft_bundle_create(scope, body, true), 0,
                     film_add(film, &(int){-1}, 0, body->name));
    story_set_sentence(
        film->story,
        scope_format(scope, "The body '%s' at rest, with %d masses and %d springs, of which %d are muscles.",
                     body->name, body->mass_count, body->spring_count, body->muscle_count));
    film_write_page(film, out);
}
