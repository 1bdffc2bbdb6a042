// One round of training a body to fall and rise: fit the nets, tune each manoeuvre on the states that the
// earlier ones leave, learn the preconditions from rollouts, and take the test.
#pragma once

#include "training/rising/classifier.h"
#include "training/rising/rise_exam.h"
#include "training/session/journalled.h"

// It has no pointers, so a journal can hold it.
typedef struct {
    Manoeuvre manoeuvres[SKILLS];
    Classifier classifiers[SKILLS];
    RiseExam exam;
} Learned;

// With no exam, and no accuracies.
void learned_from(Learned *learned, const Repertoire *repertoire);
// It points into `learned`.
Repertoire learned_repertoire(Learned *learned, const BodyMap *map, const RegionNets *nets);

typedef struct {
    Journalled *journalled; // which has the round's number, and takes its progress
    const Character *character;
    Repertoire *repertoire; // the character's, which follows `learned`
    const RegionNets *nets; // that are fitted, and are then the repertoire's; NULL if nothing is to be tuned
    Learned *learned;
    double length; // as a share of the usual
} RiseRound;

void rise_round_play(const RiseRound *round);
