#include "training/rising/rise_training.h"

#include "base/text.h"
#include "control/agent/standing.h"
#include "training/rising/region_fit.h"
#include "training/rising/rise_report.h"
#include "training/rising/rise_store.h"

#include <string.h>

RiseRecipe rise_recipe_for(Effort effort) {
    static const int ROUNDS[] = {[EFFORT_QUICK] = 1, [EFFORT_STANDARD] = 6, [EFFORT_OVERNIGHT] = 40};
    return (RiseRecipe){ROUNDS[effort], .length = 1};
}

const Yml *rise_recipe_read(Scope *scope, RiseRecipe *recipe, const char *path) {
    const Yml *root = yml_load(scope, path, RECIPE_FORMAT, NOWHERE);
    yml_allow(root, WORDS("format", "rounds", "length", "conditions"));
    if (yml_find(root, "rounds"))
        recipe->rounds = (int)yml_integer(yml_find(root, "rounds"), 0, MOST_ROUNDS);
    recipe->length = yml_number_or(root, "length", 0.01, 20, 1);
    return yml_find(root, "conditions");
}

typedef struct {
    Journalled *journalled;
    const RiseRecipe *recipe;
    Repertoire *repertoire; // the character's, which follows the latest
    const Character *character;
    const RegionNets *latest_nets, *best_nets; // NULL if there are no rounds to fit them in
    RiseProgress *progress;
    bool stored;
} Session;

static bool is_finished(const Session *session) {
    return session->progress->round >= max_int(session->recipe->rounds, 1);
}

static bool beats_incumbent(const Session *session) {
    return session->progress->round &&
           session->progress->best.exam.score < session->journalled->incumbent.score;
}

// Another training's result stays until this one's is better or finished.
static void publish(Session *session) {
    const Training *training = session->journalled->training;
    RiseProgress *progress = session->progress;
    session->stored = is_finished(session) || beats_incumbent(session);
    if (!session->journalled->writes || !session->stored)
        return;
    Repertoire best = learned_repertoire(&progress->best, session->repertoire->map,
                                         session->best_nets ? session->best_nets : session->repertoire->nets);
    Character character = *session->character;
    Accuracy accuracies[SKILLS];
    character.repertoire = &best;
    for (Skill skill = 0; skill < SKILLS; skill++)
        accuracies[skill] = progress->best.classifiers[skill].accuracy;
    rise_report_write(training->scope, training->folder, &character, progress);
    rise_store(training->scope, training->folder, training->model, &best, accuracies,
               journalled_lines(session->journalled, is_finished(session), progress->best_round,
                                progress->best.exam.score));
}

static void end_round(Session *session) {
    RiseProgress *progress = session->progress;
    progress->scores[progress->round++] = progress->latest.exam.score;
    if (!progress->best_round || progress->latest.exam.score < progress->best.exam.score) {
        progress->best_round = progress->round;
        progress->best = progress->latest;
        for (BodyRegion r = 0; r < BODY_REGIONS && session->best_nets; r++)
            if (session->best_nets->regions[r].net)
                net_set_weights(session->best_nets->regions[r].net,
                                session->latest_nets->regions[r].net->weights);
    }
    publish(session);
}

// The progress and then the weights of all the nets, which the journal has as one record.
typedef struct {
    Bytes parts[1 + 2 * BODY_REGIONS], record;
    int count;
} RiseMilestone;

static RiseMilestone milestone_of(Scope *scope, const Session *session) {
    RiseMilestone milestone = {{{(char *)session->progress, sizeof *session->progress}}, .count = 1};
    for (int i = 0; i < 2 * BODY_REGIONS && session->latest_nets; i++) {
        const Net *net = (i % 2 ? session->best_nets : session->latest_nets)->regions[i / 2].net;
        if (net)
            milestone.parts[milestone.count++] =
                (Bytes){(char *)net->weights, sizeof(float) * (size_t)net->weight_count};
    }
    for (int i = 0; i < milestone.count; i++)
        milestone.record.size += milestone.parts[i].size;
    milestone.record.data = NEW(scope, char, milestone.record.size);
    return milestone;
}

// The journal starts with the last milestone, and has only the jobs since.
static void mark_milestone(const Session *session, const RiseMilestone *milestone) {
    Journal *journal = session->journalled->executor.journal;
    char *at = milestone->record.data;
    for (const Bytes *part = milestone->parts; part < milestone->parts + milestone->count; at += part++->size)
        memcpy(at, part->data, part->size);
    if (!journal)
        return;
    journal_begin(journal, session->journalled->digest);
    journal_write(journal, milestone->record.data, milestone->record.size, 1);
    journal_flush(journal);
}

static void return_to(const RiseMilestone *milestone) {
    const char *at = milestone->record.data;
    for (const Bytes *part = milestone->parts; part < milestone->parts + milestone->count; at += part++->size)
        memcpy(part->data, at, part->size);
}

static void run_rounds(void *context) {
    Session *session = context;
    const Executor *executor = &session->journalled->executor;
    RiseProgress *progress = session->progress;
    const RiseMilestone milestone = milestone_of(executor->scope, session);
    learned_from(&progress->latest, session->repertoire);
    if (!executor->journal ||
        !journal_read(executor->journal, milestone.record.data, milestone.record.size, 1))
        mark_milestone(session, &milestone);
    cluster_share(&executor->cluster, milestone.record.data, milestone.record.size, 0);
    return_to(&milestone);
    *session->repertoire =
        learned_repertoire(&progress->latest, session->repertoire->map,
                           progress->round ? session->latest_nets : session->repertoire->nets);
    session->stored = beats_incumbent(session);
    for (;;) {
        session->journalled->round = progress->round;
        rise_round_play(&(RiseRound){session->journalled, session->character, session->repertoire,
                                     session->latest_nets, &progress->latest, session->recipe->length});
        end_round(session);
        if (is_finished(session))
            return;
        mark_milestone(session, &milestone);
        note(executor->scope, NOWHERE, "round %d of %d: %s", progress->round, session->recipe->rounds,
             rise_exam_text(executor->scope, &progress->latest.exam));
    }
}

// The folder's own nets and gait serve only if they are this body's.
static void find_start(Session *session) {
    const Training *training = session->journalled->training;
    Scope *scope = training->scope;
    const Model *model = training->model;
    if (!stands_with_upper_body(model))
        fail(scope, IN_FILE(model->body->path),
             "this body cannot rise: it needs 'feet', 'colliders' and hands, and to be held at the pelvis as "
             "`walker` is");
    const Biped *biped = biped_create(scope, model_standing(scope, model, NULL), false);
    session->repertoire = repertoire_bundled(scope, body_map_create(scope, biped), model);
    if (session->recipe->rounds) {
        const RegionNets *start = session->repertoire->nets
                                      ? session->repertoire->nets
                                      : repertoire_nets_like(scope, session->repertoire->map);
        session->latest_nets =
            region_nets_begin(scope, session->repertoire->map, start, (Random){training->recipe.seed});
        session->best_nets =
            region_nets_begin(scope, session->repertoire->map, session->latest_nets, (Random){0});
    }
    NetsFolder nets = {NULL, model->body->path, NOWHERE}, gait = nets;
    nets.path = model_has_hash(model, stored_body_hash(scope, training->folder, "manifest.yaml"))
                    ? training->folder
                    : NULL;
    gait.path =
        model_has_hash(model, stored_body_hash(scope, training->folder, GAIT_FILE)) ? training->folder : NULL;
    Character *character = character_standing(scope, model, controller_from(scope, model, nets),
                                              gait_from(scope, biped, model, gait), session->repertoire);
    character->conditions = session->recipe->conditions;
    session->character = character;
}

// All that the results depend on.
static uint64_t digest_of(const Session *session) {
    const Training *training = session->journalled->training;
    const Character *character = session->character;
    const uint64_t parts[] = {training->model->hash, training->recipe.seed, (uint64_t)session->recipe->rounds,
                              character->digest};
    uint64_t digest =
        hash_bytes(hash_bytes(HASH_START, parts, sizeof parts), &session->recipe->length, sizeof(double));
    digest = hash_bytes(digest, &character->gait->tuning, sizeof character->gait->tuning);
    digest = hash_bytes(digest, session->repertoire->manoeuvres, sizeof session->repertoire->manoeuvres);
    for (int g = 0; g < MUSCLE_GROUPS; g++)
        digest = digest_net(digest, character->gait->nets[g].net);
    for (const Precondition *p = session->repertoire->preconditions;
         p < session->repertoire->preconditions + SKILLS; p++)
        digest = hash_bytes(digest, p->coefficients, sizeof(float) * (size_t)p->count);
    const RegionNets *nets = session->latest_nets ? session->latest_nets : session->repertoire->nets;
    for (BodyRegion r = 0; r < BODY_REGIONS && nets; r++)
        digest = digest_net(digest, nets->regions[r].net);
    if (character->conditions)
        digest = hash_bytes(digest, character->conditions,
                            sizeof(Condition) * (size_t)training->model->musculature->muscle_count);
    return digest_colliders(digest, character->model->body);
}

static void load_incumbent(void *context, Scope *scope) {
    const Session *session = context;
    const Training *training = session->journalled->training;
    repertoire_load(scope, session->repertoire->map, training->model, training->folder, "", NOWHERE);
}

RiseTrained train_rising(const Training *training, const RiseRecipe *recipe) {
    Scope *scope = training->scope;
    Session *session = NEW(scope, Session, 1);
    *session = (Session){journalled_create(training, model_identity(training->model), recipe->rounds), recipe,
                         .progress = NEW(scope, RiseProgress, 1)};
    classifiers_prepare();
    find_start(session);
    session->journalled->digest = digest_of(session);
    Ending ending = journalled_run(session->journalled,
                                   &(SkillTraining){&RISE_SKILL, load_incumbent, run_rounds, session});
    return ending == TRAINING_WAS_FINISHED ? (RiseTrained){ending, .stored = true}
                                           : (RiseTrained){ending, session->progress, session->stored};
}
