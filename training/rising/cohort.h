// Bodies that go through the manoeuvres together, so that each manoeuvre is tuned on the states that those
// before it leave.
#pragma once

#include "training/executor/executor.h"
#include "training/rising/stunt.h"

// The manoeuvre that tuning gives a body next.
typedef struct {
    Skill skill; // SKILL_STAND if there is none
    bool mirrored;
} Turn;

typedef struct {
    Executor executor; // with no journal and no other ranks, since states are too large to keep or to send
    const Character *character;
    uint64_t seed;
    bool seated; // whether they stand before seats, and else are toppled
    int count;
    Turn *next;    // [count]
    Bytes *states; // [count]
} Cohort;

Cohort *cohort_create(Scope *scope, const Executor *executor, const Character *character, int count,
                      bool seated, uint64_t seed);
// Those whose turn it is play this manoeuvre, as the character now has it but a little shaken.
void cohort_advance(Cohort *cohort, Skill skill);

// The next on the way to standing, from an open floor.
Skill skill_after(Skill done);
// The usual way from a fall to standing, or from standing to a seat and back. `done` is SKILL_STAND at first.
Turn turn_after(const Stunt *stunt, Skill done);
// Plays a turn, with its manoeuvre shaken by so many spreads, and returns the next. After a failure to get
// any nearer to standing, that is to settle.
Turn turn_play(Stunt *stunt, Turn turn, double shaking, Random random, bool *succeeded);
// Before a seat that is drawn at random. With a `width` of 1, it is one that a body should manage.
Stunt *stunt_before_seat(Scope *scope, const Character *character, double width, Random *random);
