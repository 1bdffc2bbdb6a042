// Tunes the bundled pedestrians to follow their roots, from the constants that they have. It prints the next
// nets/human/following.yaml. The arguments are the generations and the threads.
#include "base/text.h"
#include "base/workers.h"
#include "control/agent/pedestrian_body.h"
#include "training/gait/course.h"
#include "training/gait/gait_search.h"
#include "training/gait/gait_store.h"
#include "training/gait/street.h"

#include <stdlib.h>

enum { POPULATION = 16 };
static const double SEARCH_SIZE = 0.7, FIRST_RATE = 0.8, LAST_RATE = 0.25;
// The gait's own trials keep its strides like a person's, and its standing steady. They have this weight.
static const double COURSE_WEIGHT = 0.6;
static const TrialKind OTHER_TRIALS[] = {TRIAL_PACE, TRIAL_SHOVED_ALONG, TRIAL_HAZARD, TRIAL_SHOVED_ASIDE,
                                         TRIAL_SHUFFLE};

typedef struct {
    const Character *character, *stand_in;
    uint64_t seed;
    int turn;
    GaitTuning candidates[POPULATION];
    double streets[POPULATION], costs[POPULATION];
} Generation;

static void give_up(const Scope *scope) {
    fprintf(stderr, "%s\n", scope ? scope_error(scope) : "out of memory");
    abort();
}

static void try_candidate(void *context, int index, int worker) {
    (void)worker;
    Generation *generation = context;
    Scope *scope = scope_create();
    if (!scope || CATCH(scope))
        give_up(scope);
    Random random = random_stream(generation->seed, (uint64_t)generation->turn);
    GaitController gait = *generation->character->pedestrian->gait;
    gait.tuning = generation->candidates[index];
    double cost = 0;
    for (StreetKind kind = 0; kind < STREET_KINDS; kind++)
        cost += street_play(scope, generation->character, &gait.tuning, kind, (Random){random_bits(&random)});
    generation->streets[index] = cost;
    int turn = generation->turn / 2;
    GaitTrial trial = course_trial(
        gait.biped, generation->turn % 2 ? TRIAL_ORDINARY : OTHER_TRIALS[turn % COUNT(OTHER_TRIALS)],
        turn / COUNT(OTHER_TRIALS), usual_shoves(gait.biped, 0.7), random);
    generation->costs[index] =
        cost + COURSE_WEIGHT * trial_play(scope, generation->stand_in, &gait, &trial, NULL).cost;
    scope_destroy(scope);
}

static const GaitParameter *all_parameters(Scope *scope) {
    GaitParameter *all = NULL;
    int count = 0;
    for (int table = 0; table < 2; table++)
        for (const GaitParameter *p = table ? FOLLOWING_PARAMETERS : GAIT_PARAMETERS; p->name; p++)
            *APPEND(scope, all, count) = *p;
    *APPEND(scope, all, count) = (GaitParameter){0};
    return all;
}

// The two bodies have the same legs but nets of their own, so they take turns.
static GaitTuning tune(Scope *scope, int generations, int threads) {
    const Character *characters[2], *stand_ins[2];
    for (int i = 0; i < 2; i++) {
        characters[i] = character_load(scope, &(sinew_model_def){.body = i ? "walker" : "human"});
        stand_ins[i] = character_create(scope, characters[i]->pedestrian->gait->biped->model, NULL);
    }
    GaitTuning tuning = characters[0]->pedestrian->gait->tuning;
    GaitSearch search = gait_search_create(scope, &tuning, all_parameters(scope), POPULATION);
    uint64_t seed = hash_bytes(HASH_START, &tuning, sizeof tuning); // so that each run has trials of its own
    Workers *workers = workers_create(scope, threads);
    Generation *generation = NEW(scope, Generation, 1);
    for (int turn = 0; turn < generations; turn++) {
        *generation = (Generation){characters[turn / 2 % 2], stand_ins[turn / 2 % 2], seed, .turn = turn};
        gait_search_ask(&search, SEARCH_SIZE, random_stream(~seed, (uint64_t)turn), generation->candidates);
        workers_run(workers, POPULATION, try_candidate, generation);
        tuning = gait_search_tell(&search, generation->costs, SEARCH_SIZE,
                                  lerp(FIRST_RATE, LAST_RATE, (double)turn / generations));
        double streets = 0, costs = 0;
        for (int k = 0; k < POPULATION; k++) {
            streets += generation->streets[k] / POPULATION;
            costs += generation->costs[k] / POPULATION;
        }
        fprintf(stderr, "generation %d of %d costs %.1f, and %.1f of that in the street\n", turn + 1,
                generations, costs, streets);
    }
    return tuning;
}

int main(int count, char **words) {
    Scope *scope = scope_create();
    if (!scope || CATCH(scope))
        give_up(scope);
    GaitTuning tuning = tune(scope, count > 1 ? (int)strtol(words[1], NULL, 10) : 300,
                             count > 2 ? (int)strtol(words[2], NULL, 10) : 0);
    printf("# Written by `./dev following`. The bundled gait, as it is tuned for pedestrians who follow a "
           "root.\nformat: %d\n",
           GAIT_FORMAT);
    gait_write_parameters(stdout, "tuning", GAIT_PARAMETERS, &tuning);
    gait_write_parameters(stdout, "following", FOLLOWING_PARAMETERS, &tuning);
    scope_destroy(scope);
}
