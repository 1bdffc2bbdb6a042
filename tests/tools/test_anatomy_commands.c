// Names for groups of muscles, `sinew anatomy` and `sinew assemble`.
#include "tests/support/anatomy.h"
#include "tools/ontology/answer.h"
#include "tools/ontology/order.h"
#include "tools/ontology/prose.h"

static const Groups *groups_of(const char *body) {
    return groups_create(scope, model_load(scope, body, NOWHERE));
}

static const char *found(const Groups *groups, const char *phrase) {
    Group group = groups_find(groups, phrase);
    const char *names = NULL;
    for (int i = 0; i < group.count; i++)
        add_clause(scope, &names, "", " ", groups->body->muscles[group.muscles[i]].name);
    return names ? names : "";
}

static const char *refusal(const char *body, const char *phrase) {
    Scope *trial = scope_trial(scope);
    if (!CATCH(trial))
        groups_require(groups_create(trial, model_load(trial, body, NOWHERE)), phrase, NOWHERE);
    assert_int_equal(scope_fault(trial), FAULT_INPUT);
    return scope_error(trial);
}

TEST(phrases_name_the_muscles_of_human) {
    const Groups *human = groups_of("human");
    for (const char *const *name =
             WORDS("R_Biceps", "right biceps brachii", "RBiceps", "RT BICEPS BR.", "bicep_r", "BB (R)", "RBB",
                   "m. biceps brachii, right side", "EMG R Biceps [mV]");
         *name; name++)
        assert_string_equal(found(human, *name), "biceps_long_r biceps_short_r");
    for (const char *const *name = WORDS("tib ant", "TA", "both tibialis anterior", "TibialisAnterior");
         *name; name++)
        assert_string_equal(found(human, *name), "tibialis_anterior_r tibialis_anterior_l");
    for (const char *const *name = WORDS("left quads", "left knee extension", "L knee extensors"); *name;
         name++)
        assert_string_equal(found(human, *name),
                            "rectus_femoris_l vastus_intermedius_l vastus_lateralis_l vastus_medialis_l");
    assert_contains(found(human, "left elbow muscles"), "brachioradialis_l triceps_long_l");
    assert_string_equal(found(human, "L Gastroc Med"), "gastrocnemius_medial_l");
    assert_string_equal(found(human, "long head of the left triceps"), "triceps_long_l");
    assert_string_equal(found(human, "Soleus_Medial_R"), "soleus_medial_r");
    assert_string_equal(found(human, "soleus_medial"), "soleus_medial_r soleus_medial_l");
    assert_contains(found(human, "neck rotation to the left"), "sternomastoid_r cleidomastoid_r");
    assert_contains(found(human, "neck rotation to the left"),
                    "splenius_capitis_medial_l splenius_capitis_lateral_l");
    for (const char *const *name = WORDS("", "left", "time", "flexion", "GM", "hip rotation"); *name; name++)
        assert_string_equal(found(human, *name), "");
}

TEST(phrases_that_name_nothing_get_a_cause) {
    assert_contains(refusal("arm", "bicpes"), "did you mean 'biceps brachii'");
    assert_contains(refusal("arm", "quads"), "'arm' has no muscle that is known to belong to 'quadriceps'");
    assert_contains(refusal("arm", "left biceps"), "'left biceps brachii'");
    assert_contains(refusal("arm", "arm flexion"), "could mean 'shoulder flexion' or 'elbow flexion'");
}

TEST(phrases_name_the_muscles_of_opensim_models) {
    const Groups *arm = groups_of(shared("models/arm26/arm26.osim"));
    assert_string_equal(found(arm, "right elbow flexion"), "BIClong BICshort BRA");
    assert_string_equal(found(arm, "left elbow flexion"), "");
    const Groups *coarse = groups_of(shared("models/gait10_v30000/gait10_v30000.osim"));
    assert_string_equal(found(coarse, "right knee flexion"), "hamstrings_r bifemsh_r gastroc_r");
    const Groups *legs = groups_of(shared("models/gait2392/gait2392.osim"));
    assert_string_equal(found(legs, "right hamstrings"), "semimem_r semiten_r bifemlh_r bifemsh_r");
    for (int m = 0; m < legs->body->muscle_names.count; m++)
        assert_non_null(legs->fascicles[m].entity);
}

// As "subject key: a, b; key: c; ".
static const char *answered(const Groups *human, const char *text) {
    Question question = question_read(human->ontology, text);
    Answers answers = answer_question(human, &question);
    const char *all = "";
    for (int a = 0; a < answers.count; a++) {
        const Answer *answer = &answers.items[a];
        all = scope_format(scope, "%s%s ", all, answer->subject);
        for (int f = 0; f < answer->count; f++)
            all = scope_format(scope, "%s%s: %s; ", all, answer->facts[f].key,
                               list_names(scope, answer->facts[f].values, answer->facts[f].count));
    }
    return all;
}

TEST(questions_are_answered) {
    static const char *const CASES[][2] = {
        {"what flexes the knee", "agonists: gracilis, sartorius, biceps femoris, semitendinosus, "
                                 "semimembranosus, popliteus, gastrocnemius, plantaris;"},
        {"Which muscles straighten my elbow?", "agonists: triceps brachii, anconeus;"},
        {"What inserts on the femur?", "femur insertion_of: psoas major, iliacus, gluteus maximus,"},
        {"what arises from the thigh bone", "femur origin_of: vastus lateralis,"},
        {"what does the biceps do", "biceps brachii involved_in: elbow flexion, forearm supination,"},
        {"where does the soleus attach", "soleus origin: tibia, fibula; inserted_on: calcaneus;"},
        {"parts of the quadriceps",
         "muscles: rectus femoris, vastus lateralis, vastus intermedius, vastus medialis;"},
        {"antagonists of the brachialis", "in elbow flexion antagonists: triceps brachii, anconeus;"},
        {"what opposes pronation?", "antagonists: biceps brachii, supinator;"},
        {"synergists of the supinator", "synergists: biceps brachii;"},
        {"what turns the head to the left", "right sternocleidomastoid, left splenius capitis"},
        {"what rotates the hip", "hip external rotation agonists: gluteus maximus"},
        {"what stabilizes the shoulder",
         "stabilisers: supraspinatus, infraspinatus, teres minor, subscapularis"},
        {"what moves the talus", "ankle dorsiflexion agonists: tibialis anterior"},
        {"bones of the forearm", "bones: ulna, radius;"},
        {"what's the kneecap?",
         "patella is_a: sesamoid bone; part_of: lower limb; synonyms: kneecap; fma: 24485;"},
        {"does the soleus flex the knee", "involved_in: ankle plantar flexion;"},
        {"multifidus_l1_s1_r", "lumbar multifidus is_a: muscle part; part_of: multifidus;"},
        {"list the functions", "elbow functions: elbow flexion, elbow extension;"}};
    const Groups *human = groups_of("human");
    for (int i = 0; i < COUNT(CASES); i++)
        assert_contains(answered(human, CASES[i][0]), CASES[i][1]);
}

TEST(the_anatomy_command_prints_and_suggests) {
    assert_contains(sinew("anatomy").out, "knee\n  functions: knee flexion, knee extension,");
    const cJSON *json = parse_json(sinew("anatomy where does the soleus insert --json").out);
    assert_string_equal(json_at(json, "answers/0/inserted_on/0")->valuestring, "calcaneus");
    Result unknown = sinew("anatomy what inserts on the femer");
    assert_int_equal(unknown.status, 2);
    assert_contains(unknown.err, "did you mean 'femur'");
    assert_contains(sinew("info ontology").err,
                    "one of: arm, eel, fish, head, human, neck, upper-body, walker\n");
}

static const char *ordered(const Ontology *ontology, const char *const *texts) {
    int count = 0;
    while (texts[count])
        count++;
    Movements movements = order_read(ontology, texts, count);
    const char *names = NULL;
    for (int i = 0; i < movements.count; i++)
        add_clause(scope, &names, "", ", ", movement_name(scope, movements.items[i]));
    return names;
}

TEST(functions_are_read_as_typed) {
    const Ontology *o = ontology_load(scope);
    assert_string_equal(ordered(o, WORDS("Knee-Flexion", "right knee flexion", "bend the knee")),
                        "right knee flexion");
    assert_string_equal(ordered(o, WORDS("pronation", "left", "ankle", "plantar", "flexion")),
                        "right forearm pronation, left ankle plantar flexion");
    assert_string_equal(ordered(o, WORDS("left and right elbow_flexion, left neck flexion")),
                        "right elbow flexion, left elbow flexion, neck flexion");
    assert_string_equal(ordered(o, WORDS("both neck rotation")),
                        "neck rotation to the right, neck rotation to the left");
    assert_string_equal(ordered(o, WORDS("hip rotation")),
                        "right hip internal rotation, right hip external rotation");
}

// Its muscles have the lengths that they have in `human`, and its joints bear the same loads.
static void check_cut_from_human(const Model *part, const char *pose) {
    const Model *human = model_load(scope, "human", NOWHERE);
    Statics *ours = statics_create(scope, part->musculature, 0),
            *whole = statics_create(scope, human->musculature, 0);
    statics_pose(ours, pose_from(part, pose), NULL, NULL);
    statics_pose(whole, pose_from(human, pose), NULL, NULL);
    for (int m = 0; m < part->body->muscle_names.count; m++)
        assert_near(ours->lengths[m],
                    whole->lengths[names_exact(&human->body->muscle_names, part->body->muscles[m].name)],
                    1e-6);
    for (int d = 0; d < part->skeleton->dof_count; d++)
        assert_near(ours->needed[d],
                    whole->needed[dof_named(human, skeleton_coordinate(part->skeleton, d)->name)], 1e-4);
}

TEST(an_assembled_body_is_cut_from_human_and_explained) {
    Result result = sinew("assemble knee_flexion hip_abduction left_wrist_flexion -o bodies/part.yaml");
    assert_int_equal(result.status, 0);
    assert_contains(result.err, "antagonists: rectus femoris, vastus intermedius");
    const char *text = slurp("bodies/part.yaml");
    assert_contains(text, "  vastus_medialis_r:  # antagonist in right knee flexion\n");
    assert_contains(text, "  iliacus_medial_r:  # stabiliser in right hip abduction\n");
    assert_contains(text, "  tibia_r:  # free for right knee flexion\n");
    assert_contains(text, "  talus_r:  # carried by tibia_r, for its weight\n");
    assert_contains(text, "  pelvis:  # fixed; it anchors psoas");
    const Model *part = model_load(scope, "bodies/part.yaml", NOWHERE);
    assert_int_equal(part->skeleton->dof_count, 7);
    assert_int_equal(part->body->coupled_stop_count, 1);
    assert_int_equal(names_exact(&part->body->bone_names, "femur_l"), -1);
    assert_string_equal(list_names(scope, part->body->effector_names.names, part->body->effector_names.count),
                        "right_foot, left_hand");
    check_cut_from_human(part, "hip_flexion_r 50 hip_adduction_r -15 knee_flexion_r 70 wrist_flexion_l 30");
    for (const char *const *file = WORDS("part.osim", "part.xml"); *file; file++)
        assert_int_equal(sinew("export bodies/part.yaml -o %s", *file).status, 0);
}

TEST(assemble_refuses_what_it_does_not_know) {
    static const char *const CASES[][2] = {
        {"knee flexoin -o b.yaml", "'knee flexoin'; did you mean 'knee flexion'"},
        {"soleus -o b.yaml", "did you mean 'ankle plantar flexion'"},
        {"leg_flexion -o b.yaml", "could mean 'hip flexion' or 'knee flexion'"},
        {"pronation -o b.osim", "end it in .yaml"}};
    for (int i = 0; i < COUNT(CASES); i++) {
        Result result = sinew("assemble %s", CASES[i][0]);
        assert_int_equal(result.status, 2);
        assert_contains(result.err, CASES[i][1]);
    }
    assert_false(file_exists("b.yaml"));
}

RUN_TESTS(CASE(phrases_name_the_muscles_of_human), CASE(phrases_that_name_nothing_get_a_cause),
          CASE(phrases_name_the_muscles_of_opensim_models), CASE(questions_are_answered),
          CASE(the_anatomy_command_prints_and_suggests), CASE(functions_are_read_as_typed),
          CASE(an_assembled_body_is_cut_from_human_and_explained),
          CASE(assemble_refuses_what_it_does_not_know))
