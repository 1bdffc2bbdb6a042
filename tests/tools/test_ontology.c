// The ontology against the model that it describes.
#include "tests/support/anatomy.h"
#include "tests/support/functions.h"
#include "tools/ontology/assembly.h"
#include "tools/ontology/lexicon.h"

// A listed muscle's moment arm is at least this, and none of its strands pulls the other way by more.
static const double LEAST_ARM = 0.0005, MOST_CONTRARY_ARM = 0.005;
// A muscle that gives this share of the greatest moment is a strong mover.
static const double STRONG_SHARE = 0.1;

// Where the model and the ontology part. The test fails if one of these comes to agree, too.
static const char *const *const KNOWN = WORDS(
    // Sheets that act as listed, but have strands that do not.
    "external oblique: trunk flexion", "internal oblique: trunk flexion",
    "external intercostals: inspiration", "interosseous internal intercostals: expiration",
    "sternocostal part of pectoralis major: scapular depression",
    // Side effects, mostly of large muscles, for which they are not known.
    "sternocostal part of pectoralis major: shoulder flexion", "middle deltoid: shoulder flexion",
    "middle deltoid: shoulder external rotation", "subscapularis: shoulder extension",
    "long head of biceps brachii: shoulder internal rotation", "supraspinatus: shoulder horizontal abduction",
    "adductor magnus: hip extension", "soleus: foot inversion", "middle trapezius: scapular elevation",
    "clavicular part of pectoralis major: scapular elevation", "serratus anterior: scapular depression",
    // Faults of the model, which docs/anatomy.md lists.
    "serratus anterior: expiration", "long head of triceps brachii: shoulder horizontal adduction",
    "psoas major: hip internal rotation", "iliacus: hip internal rotation",
    "vastus medialis: knee internal rotation", "vastus lateralis: knee external rotation");

static const Model *human;
static const Groups *groups;

static void load(void) {
    human = model_load(scope, "human", NOWHERE);
    groups = groups_create(scope, human);
}

static bool lies_in(const char *bone, Entities entities) {
    bool found = false;
    for (int i = 0; i < entities.count; i++)
        found |= bone_models(scope, bone, entities.items[i]);
    return found;
}

TEST(it_covers_every_bone_joint_and_muscle) {
    load();
    const Body *body = human->body;
    Entities bones = ontology_all(groups->ontology, ENTITY_BONE), moved = {0},
             functions = ontology_all(groups->ontology, ENTITY_FUNCTION);
    for (int f = 0; f < functions.count; f++) {
        entity_gather(scope, entity_one(functions.items[f], AT_JOINT), JOINT_MOVES, &moved);
        assert_ptr_equal(entity_one(entity_one(functions.items[f], OPPOSITE), OPPOSITE), functions.items[f]);
    }
    for (int b = 1; b < body->bone_names.count; b++)
        if (!lies_in(body->bones[b].name, body->bones[b].axis_count ? moved : bones))
            fail(scope, NOWHERE, "%s, or its joint, is missing", body->bones[b].name);
    for (int m = 0; m < body->muscle_names.count; m++) {
        const Entity *entity = groups->fascicles[m].entity;
        if (!entity || !muscle_has_rest(entity) || !muscle_functions(groups->ontology, entity).count)
            fail(scope, NOWHERE, "%s is missing, or does nothing", body->muscles[m].name);
    }
    Entities muscles = ontology_all(groups->ontology, ENTITY_MUSCLE);
    for (int i = 0; i < muscles.count; i++) {
        int count = 0;
        for (int m = 0; m < body->muscle_names.count; m++)
            count += entity_within(groups->fascicles[m].entity, muscles.items[i]);
        if (!count)
            fail(scope, NOWHERE, "the model has no %s", muscles.items[i]->name);
    }
}

TEST(every_name_leads_to_its_entity) {
    const Ontology *ontology = ontology_load(scope);
    Names ids = {0};
    for (const Entity *entity = ontology->entities; entity < ontology->entities + ontology->names.count;
         entity++) {
        const Yml *synonyms = yml_find(entity->node, "synonyms"), *id = yml_find(entity->node, "fma");
        for (int i = -1; i < yml_list(synonyms); i++) {
            const char *name = i < 0 ? entity->name : synonyms->items[i].text;
            Phrase phrase = phrase_read(scope, name);
            Entities found = lexicon_match(ontology, &phrase, ANY_KIND);
            if (phrase.count && (!entities_have(found, entity) || (i < 0 && found.count > 1)))
                fail(scope, NOWHERE, "'%s' leads to %s", name, entities_or(scope, found));
        }
        if (id)
            names_add(scope, &ids, id->text, "FMA id", id->place);
    }
}

TEST(paths_run_from_origin_to_insertion) {
    load();
    int faults = 0;
    for (int m = 0; m < human->body->muscle_names.count; m++) {
        const Muscle *muscle = &human->body->muscles[m];
        const char *first = human->body->bones[muscle->path.points[0].bone].name,
                   *last = human->body->bones[muscle->path.points[muscle->path.point_count - 1].bone].name;
        Entities origin = muscle_attachments(scope, groups->fascicles[m].entity, ORIGIN),
                 insertion = muscle_attachments(scope, groups->fascicles[m].entity, INSERTED_ON);
        if (!(lies_in(first, origin) && lies_in(last, insertion)) &&
            !(lies_in(last, origin) && lies_in(first, insertion))) {
            print_message("%s runs from %s to %s\n", muscle->name, first, last);
            faults++;
        }
    }
    assert_int_equal(faults, 0);
}

static bool reaches(const Entity *muscle, const Entity *bone) {
    for (int m = 0; m < human->body->muscle_names.count; m++) {
        const Path *path = &human->body->muscles[m].path;
        for (int i = 0; i < path->point_count && entity_within(groups->fascicles[m].entity, muscle); i++)
            if (bone_models(scope, human->body->bones[path->points[i].bone].name, bone))
                return true;
    }
    return false;
}

// But for vertebrae and ribs, where a few strands stand for a run of slips.
TEST(every_insertion_is_reached_by_a_path) {
    load();
    Entities muscles = ontology_all(groups->ontology, ENTITY_MUSCLE);
    for (int m = 0; m < muscles.count; m++)
        for (int i = 0; i < muscles.items[m]->related[INSERTED_ON].count; i++) {
            const Entity *bone = muscles.items[m]->related[INSERTED_ON].items[i];
            // The model's transversus has only the slips from the ribs.
            bool spared = entity_is(bone, "vertebra") || entity_is(bone, "rib") ||
                          !strcmp(muscles.items[m]->name, "transversus abdominis");
            if (!spared && !reaches(muscles.items[m], bone))
                fail(scope, NOWHERE, "%s does not reach the %s", muscles.items[m]->name, bone->name);
        }
}

// A shrug lifts the scapula without turning it, so its own joint undoes the clavicle's turn.
static void keep_scapula_level(double *travel) {
    double turn = travel[dof_named(human, "clavicle_elevation_r")];
    travel[dof_named(human, "scapula_upward_rotation_r")] = -0.8 * turn;
    travel[dof_named(human, "scapula_tilt_r")] = 0.6 * turn;
}

// Each muscle's moment arm for the movement: the mean of that at rest and in the middle of the movement's and
// its opposite's range. Some movements are only spoken of in another posture.
static double *movement_arms(Statics *statics, Movement movement) {
    const char *name = movement.function->name;
    bool sided = function_has_direction(movement.function);
    Movement opposite = {entity_one(movement.function, OPPOSITE), sided ? SIDE_LEFT : movement.side};
    double *ahead = movement_travel(human, movement), *back = movement_travel(human, opposite);
    double *q = pose_from(human, strstr(name, "horizontal")                         ? "shoulder_flexion_r 90"
                                 : strstr(name, "knee") && strstr(name, "rotation") ? "knee_flexion_r 70"
                                                                                    : "");
    const Musculature *musculature = human->musculature;
    double *arms = NEW(scope, double, musculature->muscle_count), span = 0, widest = 0;
    for (int d = 0; d < human->skeleton->dof_count; d++) {
        span += fabs(ahead[d] - back[d]);
        widest = fmax(widest, fabs(ahead[d] - back[d]));
    }
    span = strstr(name, "piration") ? widest : span; // ribs turn side by side, and vertebrae one upon another
    if (strstr(name, "elevation") || strstr(name, "depression")) {
        keep_scapula_level(ahead);
        keep_scapula_level(back);
    }
    for (int pose = 0; pose < 2; pose++) {
        statics_pose(statics, q, NULL, NULL);
        for (int m = 0; m < musculature->muscle_count; m++)
            for (int i = musculature->arm_start[m]; i < musculature->arm_start[m + 1]; i++) {
                int d = musculature->arm_dof[i];
                arms[m] += statics_arm(statics, m, d) * (ahead[d] - back[d]) / span / 2;
            }
        for (int d = 0; d < human->skeleton->dof_count; d++)
            q[d] += (ahead[d] + back[d]) / 2;
    }
    return arms;
}

typedef struct {
    double force, moment, least_arm;
} Pull;

static Pull pull_of(const Entity *muscle, Side side, const double *arms) {
    Pull pull = {.least_arm = INFINITY};
    for (int m = 0; m < human->body->muscle_names.count; m++)
        if (groups->fascicles[m].entity == muscle && groups->fascicles[m].side == side) {
            pull.force += human->body->muscles[m].force;
            pull.moment += human->body->muscles[m].force * arms[m];
            pull.least_arm = fmin(pull.least_arm, arms[m]);
        }
    return pull;
}

TEST(involved_in_agrees_with_the_moment_arms) {
    load();
    Statics *statics = statics_create(scope, human->musculature, 0);
    Entities functions = ontology_all(groups->ontology, ENTITY_FUNCTION),
             muscles = ontology_all(groups->ontology, ENTITY_MUSCLE);
    int faults = 0, listed = 0;
    for (int f = 0; f < functions.count; f++) {
        Movement movement = movement_of(functions.items[f], SIDE_RIGHT);
        const double *arms = movement_arms(statics, movement);
        double greatest = 0;
        for (int m = 0; m < human->body->muscle_names.count; m++)
            greatest += human->body->muscles[m].force * fmax(0, arms[m]);
        for (int i = 0; i < 2 * muscles.count; i++) {
            const Entity *muscle = muscles.items[i / 2];
            Side side = i % 2 ? SIDE_LEFT : SIDE_RIGHT;
            Pull pull = pull_of(muscle, side, arms);
            if (pull.force == 0 || (side == SIDE_LEFT && !function_has_direction(movement.function)))
                continue;
            bool serves = muscle_serves(muscle, side, movement.function, movement.side);
            double share = pull.moment / greatest * (movement.side == SIDE_BOTH ? 2 : 1);
            bool agrees = serves ? pull.least_arm > -MOST_CONTRARY_ARM : share < STRONG_SHARE;
            const char *pair = scope_format(scope, "%s: %s", muscle->name, movement.function->name);
            listed += serves;
            if (agrees == word_among(pair, KNOWN) || (serves && pull.moment / pull.force <= LEAST_ARM)) {
                print_message("%s (%s%s): arm %.1f mm, least %.1f mm, %.0f%% of the moment\n", pair,
                              side_prefix(side), serves ? "listed" : "not listed",
                              1e3 * pull.moment / pull.force, 1e3 * pull.least_arm, 100 * share);
                faults++;
            }
        }
    }
    print_message("%d pairs of muscle and function are listed\n", listed);
    assert_int_equal(faults, 0);
}

RUN_TESTS(CASE(it_covers_every_bone_joint_and_muscle), CASE(every_name_leads_to_its_entity),
          CASE(paths_run_from_origin_to_insertion), CASE(every_insertion_is_reached_by_a_path),
          CASE(involved_in_agrees_with_the_moment_arms))
