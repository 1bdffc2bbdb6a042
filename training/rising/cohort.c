#include "training/rising/cohort.h"

#include "control/state/state.h"
#include "training/rising/manoeuvre_search.h"
#include "training/rising/upsets.h"

#include <stdlib.h>

static const double SHAKING = 0.2; // spreads
static const double ALONG = 0.64;  // the cosine within which a fall is forward or backward

static Turn fall_for(const Situation *now) {
    Vec3 way =
        vec_unit(vec_add(now->capture, mat_unapply(&now->axes, vec_scale(vec_level(now->velocity), 0.2))));
    return fabs(way.x) < ALONG ? (Turn){SKILL_FALL_SIDEWAYS, way.z < 0}
                               : (Turn){way.x > 0 ? SKILL_FALL_FORWARD : SKILL_FALL_BACKWARD, false};
}

Skill skill_after(Skill done) {
    if (done == SKILL_STAND_UP || done == SKILL_LEAVE_SEAT)
        return SKILL_STAND;
    if (done == SKILL_PUSH_UP)
        return SKILL_KNEEL;
    return skill_sits(done) ? SKILL_LEAVE_SEAT : skill_is_fall(done) ? SKILL_SETTLE : done - 1;
}

Turn turn_after(const Stunt *stunt, Skill done) {
    Situation now = stunt_situation(stunt);
    Mat3 pelvis = situation_turn(&now, now.map->biped->pelvis);
    if (done == SKILL_STAND)
        return now.seat.height > 0 ? (Turn){SKILL_SIT_DOWN, false} : fall_for(&now);
    if (done == SKILL_SETTLE)
        return pelvis.x.y < -0.8 ? (Turn){SKILL_PUSH_UP, false} : (Turn){SKILL_ROLL_OVER, pelvis.z.y > 0};
    return (Turn){done == SKILL_PUSH_UP && stunt->recovery->hampered ? SKILL_CRAWL : skill_after(done),
                  false};
}

Stunt *stunt_before_seat(Scope *scope, const Character *character, double width, Random *random) {
    StuntScene scene = stunt_scene(random);
    double size = character->gait->biped->height;
    scene.seat = (Seat){size * (USUAL_SEAT + width * random_between(random, -0.05, 0.05)),
                        size * (0.09 + width * random_between(random, 0, 0.11))};
    Stunt *stunt = stunt_start(scope, character, &scene);
    stunt_stand(stunt, random_between(random, 0.2, 0.6));
    return stunt;
}

static Random member_random(const Cohort *cohort, int member, Skill skill) {
    return random_stream(cohort->seed, (uint64_t)member * SKILLS + skill);
}

static void keep(const Cohort *cohort, int member, const Stunt *stunt) {
    Bytes *state = &cohort->states[member];
    state->size = state_save(stunt->world, NULL);
    free(state->data);
    if (!(state->data = malloc(state->size)))
        fail_run(stunt->scope, NOWHERE, "out of memory");
    state_save(stunt->world, state->data);
}

static void release(void *resource) {
    const Cohort *cohort = resource;
    for (int member = 0; member < cohort->count; member++)
        free(cohort->states[member].data);
}

// Most take the fall that the supervisor chooses. The rest take the one for their direction, so that each
// fall keeps to its own.
static void start_member(void *context, Scope *scope, int member, void *result) {
    const Cohort *cohort = context;
    Random random = member_random(cohort, member, SKILL_STAND);
    Upset upset = toppling_or_tripping_upset(&random);
    Stunt *stunt = cohort->seated ? stunt_before_seat(scope, cohort->character, 1, &random)
                                  : upset_start(scope, cohort->character, &upset);
    if (!cohort->seated && !upset_play(stunt, &upset))
        return;
    const Recovery *recovery = stunt->recovery;
    *(Turn *)result = cohort->seated || member % 3 == 0
                          ? turn_after(stunt, SKILL_STAND)
                          : (Turn){recovery->skill, recovery->performer.mirrored};
    keep(cohort, member, stunt);
}

Cohort *cohort_create(Scope *scope, const Executor *executor, const Character *character, int count,
                      bool seated, uint64_t seed) {
    Cohort *cohort = NEW(scope, Cohort, 1);
    *cohort = (Cohort){executor_alone(executor), character, seed, seated, count, NEW(scope, Turn, count),
                       NEW(scope, Bytes, count)};
    scope_defer(scope, release, cohort);
    executor_run_scoped(&cohort->executor, &(ScopedJobs){WORK_SAMPLING, count, sizeof(Turn), cohort->next,
                                                         start_member, cohort});
    return cohort;
}

Turn turn_play(Stunt *stunt, Turn turn, double shaking, Random random, bool *succeeded) {
    const Repertoire *own = stunt->recovery->repertoire;
    Repertoire shaken = repertoire_shaken(stunt->scope, own, turn.skill, shaking, random);
    stunt->recovery->repertoire = &shaken;
    *succeeded = stunt_perform(stunt, turn.skill, turn.mirrored);
    stunt->recovery->repertoire = own;
    if (stunt->agent->simulation->diverged >= 0)
        return (Turn){0};
    return *succeeded || turn.skill >= SKILL_SETTLE ? turn_after(stunt, turn.skill)
                                                    : (Turn){SKILL_SETTLE, false};
}

typedef struct {
    const Cohort *cohort;
    Skill skill;
    const Turn *turns; // [count]
} Advance;

static void advance_member(void *context, Scope *scope, int member, void *result) {
    const Advance *advance = context;
    const Cohort *cohort = advance->cohort;
    Turn *turn = result;
    bool succeeded;
    if ((*turn = advance->turns[member]).skill != advance->skill)
        return;
    Stunt *stunt = stunt_resume(scope, cohort->character, cohort->states[member]);
    *turn = turn_play(stunt, *turn, SHAKING, member_random(cohort, member, turn->skill), &succeeded);
    keep(cohort, member, stunt);
}

void cohort_advance(Cohort *cohort, Skill skill) {
    Scope *scope = scope_child(cohort->executor.scope);
    Advance advance = {cohort, skill, COPY(scope, Turn, cohort->next, cohort->count)};
    executor_run_scoped(&cohort->executor, &(ScopedJobs){WORK_SAMPLING, cohort->count, sizeof(Turn),
                                                         cohort->next, advance_member, &advance});
    scope_destroy(scope);
}
