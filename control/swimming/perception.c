#include "control/swimming/perception.h"

// At one glance it takes in so many of each shoal, in turns, besides all its near neighbours.
enum { SPAN_OF_ATTENTION = 32 };
static const double FELT = 1.5, PERSONAL_SPACE = 1.1; // lengths
static const double DETOUR = 6;                       // lengths
static const double STARVING = 0.9;                   // of hunger
static const double LOYALTY = 0.5;                    // the factor of the distance of what it has in focus

typedef struct {
    const Waters *waters;
    const Swimmer *swimmer;
    const Appearance *self;
    const SoftBody *body;
    int index;
    Percept percept;
} Viewer;

bool swimmer_sees(const Waters *waters, const SoftBody *body, const Appearance *self, Vec3 point) {
    Vec3 offset = vec_sub(point, self->centre);
    double distance = vec_length(offset);
    return distance < FELT * body->length ||
           (distance < body->sight * body->length &&
            vec_dot(offset, self->forward) >= distance * cos(body->field / 2) &&
            !habitat_hides(waters->habitat, self->centre, point));
}

static void consider(const Viewer *viewer, Nearest *nearest, int index, Vec3 point, Intention use) {
    const Mind *mind = &viewer->swimmer->mind;
    double distance = vec_distance(point, viewer->self->centre) / viewer->body->length *
                      (mind->intention == use && mind->focus == index ? LOYALTY : 1);
    if (distance < nearest->distance && swimmer_sees(viewer->waters, viewer->body, viewer->self, point))
        *nearest = (Nearest){index, distance};
}

// A fish in a school starts only after what lies a little way ahead, unless it is starving.
static bool is_worth_it(const Viewer *viewer, Vec3 point, Intention use) {
    const Mind *mind = &viewer->swimmer->mind;
    Vec3 offset = vec_scale(vec_sub(point, viewer->self->centre), 1 / viewer->body->length);
    return mind->intention != INTENT_SCHOOL || (use == INTENT_FORAGE && mind->hunger > STARVING) ||
           (vec_length(offset) < DETOUR && vec_dot(offset, viewer->self->forward) > 0.7 * vec_length(offset));
}

// The nearer count for more in the heading, and all alike in the offset, so that parts of a school join.
static void see_schoolmate(Viewer *viewer, const Appearance *other) {
    Percept *percept = &viewer->percept;
    if (!swimmer_sees(viewer->waters, viewer->body, viewer->self, other->centre))
        return;
    Vec3 offset = vec_scale(vec_sub(other->centre, viewer->self->centre), 1 / viewer->body->length);
    percept->school_heading = vec_step(percept->school_heading, other->forward, 1 / (1 + vec_length(offset)));
    percept->school_offset = vec_add(percept->school_offset, offset);
    percept->schoolmates++;
}

static void see_swimmer(Viewer *viewer, int shoal, int index) {
    const Appearance *other = &viewer->waters->appearances[index];
    int own = viewer->swimmer->shoal;
    const Habits *habits = viewer->waters->shoals[own].habits, *theirs = viewer->waters->shoals[shoal].habits;
    if (!other->present || index == viewer->index)
        return;
    if (theirs && theirs->hunts[own])
        consider(viewer, &viewer->percept.predator, index, other->centre, INTENTIONS);
    if (habits->hunts[shoal])
        consider(viewer, &viewer->percept.prey, index, other->centre, INTENT_HUNT);
    if (shoal == own && other->receptive && is_male(index) != is_male(viewer->index) &&
        is_worth_it(viewer, other->centre, INTENT_COURT))
        consider(viewer, &viewer->percept.partner, index, other->centre, INTENT_COURT);
    if (shoal == own && habits->schools)
        see_schoolmate(viewer, other);
}

static void see_shoal(Viewer *viewer, int index) {
    const Shoal *shoal = &viewer->waters->shoals[index];
    const Mind *mind = &viewer->swimmer->mind;
    long start = (viewer->waters->glance * SPAN_OF_ATTENTION + viewer->index) % shoal->count;
    for (int i = 0; i < min_int(shoal->count, SPAN_OF_ATTENTION); i++)
        see_swimmer(viewer, index, shoal->first + (int)((start + i) % shoal->count));
    if (shoal->count > SPAN_OF_ATTENTION &&
        (mind->intention == INTENT_HUNT || mind->intention == INTENT_COURT) && mind->focus >= shoal->first &&
        mind->focus < shoal->first + shoal->count)
        see_swimmer(viewer, index, mind->focus);
}

static void feel_neighbours(Viewer *viewer) {
    const Shoal *own = &viewer->waters->shoals[viewer->swimmer->shoal];
    int found[MOST_NEIGHBOURS], count = neighbours_find(viewer->waters->neighbours, viewer->index, found);
    for (int i = 0; i < count; i++) {
        const Appearance *other = &viewer->waters->appearances[found[i]];
        Vec3 away = vec_sub(viewer->self->centre, other->centre);
        viewer->percept.crowding =
            vec_step(viewer->percept.crowding, vec_unit(away),
                     smoothstep(PERSONAL_SPACE * viewer->body->length, 0, vec_length(away)));
        if (own->habits->schools && own->count > SPAN_OF_ATTENTION && found[i] >= own->first &&
            found[i] < own->first + own->count)
            see_schoolmate(viewer, other);
    }
}

Percept swimmer_perceive(const Waters *waters, const Swimmer *swimmer, int index) {
    const Shoal *own = &waters->shoals[swimmer->shoal];
    const Nearest none = {-1, INFINITY};
    Viewer viewer = {waters,    swimmer, &waters->appearances[index],
                     own->body, index,   {none, none, none, none, .schoolmates = 0}};
    for (int s = 0; s < waters->shoal_count; s++)
        see_shoal(&viewer, s);
    feel_neighbours(&viewer);
    for (int i = 0; own->habits->forages && i < waters->habitat->feeding.count; i++)
        if (waters->habitat->morsels[i].appears <= waters->time &&
            is_worth_it(&viewer, waters->habitat->morsels[i].at, INTENT_FORAGE))
            consider(&viewer, &viewer.percept.morsel, i, waters->habitat->morsels[i].at, INTENT_FORAGE);
    viewer.percept.school_heading = vec_unit(viewer.percept.school_heading);
    viewer.percept.school_offset =
        vec_scale(viewer.percept.school_offset, 1.0 / max_int(viewer.percept.schoolmates, 1));
    return viewer.percept;
}
