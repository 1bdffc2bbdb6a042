#include "base/text.h"
#include "base/xml.h"
#include "tests/support/anatomy.h"

// A shoulder with a coupled stop, and an elbow whose first axis is locked at a right angle.
static const char *put_limb(const char *wraps) {
    return put("limb.yaml",
               "format: 1\n"
               "timestep: 0.002\n"
               "bones:\n"
               "  upper:\n"
               "    {at: [0, 1, 0], mass: 2, inertia: [0.02, 0.01, 0.02], joint: {\n"
               "      swing: {axis: z, range: [-45, 90], stop: false},\n"
               "      spread: {axis: x, range: [-30, 60], stop: false}}}\n"
               "  lower:\n"
               "    {parent: upper, at: [0, -0.3, 0], mass: 1, inertia: [0.01, 0.01, 0.01], joint: {\n"
               "      reach: {axis: x, slides: true, range: [-0.1, 0.1]},\n"
               "      twist: {axis: y, rest: 90, locked: true},\n"
               "      bend: {axis: z, range: [0, 120]}}}\n"
               "stops: {shoulder: {coordinates: [swing, spread]}}\n"
               "synergies: {curl: {range: [0, 40], posture_cost: 3, moves: {bend: 2, reach: 0.001}}}\n"
               "effectors: {hand: {bone: lower, point: [0, -0.3, 0], radius: 0.04}}\n"
               "wraps:\n"
               "  head: {bone: upper, sphere: 0.03}\n"
               "  trochlea: {bone: upper, at: [0, -0.3, 0], cylinder: 0.02, side: -x}\n"
               "muscles:\n"
               "  extensor: {force: 100, fibre_length: 0.1, wraps: [%s],\n"
               "    path: [[ground, -0.02, 1.1, 0], [upper, -0.02, -0.1, 0], [lower, 0, -0.1, 0]]}\n",
               wraps);
}
#define ONE_WRAP_A_STRETCH "{wrap: head, to: 2}, {wrap: trochlea, from: 2}"

static const Model *exported(const char *body, const char *file) {
    assert_int_equal(sinew("export %s -o %s", body, file).status, 0);
    return model_load(scope, file, NOWHERE);
}

// The first element with this tag and name, at any depth.
static const Xml *find(const Xml *element, const char *tag, const char *name) {
    if (xml_is(element, tag) && text_same(xml_attribute(element, "name", ""), name))
        return element;
    const Xml *found = NULL;
    for (const Xml *child = xml_first(element); child && !found; child = child->next)
        found = find(child, tag, name);
    return found;
}

static void assert_numbers(const Xml *element, const char *attribute, int count, const double *expected) {
    assert_non_null(element);
    char *rest = scope_format(scope, "%s", xml_attribute(element, attribute, ""));
    for (int i = 0; i < count; i++) {
        const char *word = strtok_r(rest, " ", &rest);
        double value = NAN;
        assert_true(word && text_number(word, &value));
        assert_near(value, expected[i], 1e-12);
    }
}

TEST(yaml_keeps_the_hash_and_the_timestep) {
    for (const char *const *body = WORDS(put_limb(ONE_WRAP_A_STRETCH), "arm", "upper-body", "human"); *body;
         body++) {
        const Model *model = model_load(scope, *body, NOWHERE), *copy = exported(*body, "copy.yaml");
        assert_true(copy->hash == model->hash);
        assert_near(copy->body->timestep, model->body->timestep, 0);
    }
}

TEST(osim_turns_a_coupled_stop_into_limits) {
    assert_contains(sinew("export %s -o limb.osim", put_limb(ONE_WRAP_A_STRETCH)).err, "coupled stops");
    const Body *body = body_load(scope, "limb.osim", NOWHERE);
    assert_int_equal(body->stop_count, 4);
    assert_string_equal(body->coordinates[body->stops[3].coordinate].name, "spread");
    assert_near(body->stops[3].low, -30 * DEGREE, 1e-12);
    assert_near(body->stops[3].high, 60 * DEGREE, 1e-12);
}

TEST(mjcf_has_the_limits_the_locked_angle_and_the_wraps) {
    assert_contains(sinew("export %s -o limb.xml", put_limb(ONE_WRAP_A_STRETCH)).err, "coupled stops");
    const Xml *root = xml_load(scope, "limb.xml", NOWHERE);
    assert_numbers(find(root, "option", ""), "timestep", 1, (double[]){0.002});
    assert_numbers(find(root, "joint", "swing"), "range", 2, (double[]){-M_PI / 4, M_PI / 2});
    assert_null(find(root, "joint", "twist"));
    assert_numbers(find(root, "body", "lower"), "quat", 4, (double[]){M_SQRT1_2, 0, M_SQRT1_2, 0});
    // The axis before the locked one does not turn with the bone, and the one after it does.
    assert_numbers(find(root, "joint", "reach"), "axis", 3, (double[]){0, 0, 1});
    assert_numbers(find(root, "joint", "bend"), "axis", 3, (double[]){0, 0, 1});
    assert_numbers(find(root, "geom", "head"), "contype", 1, (double[]){0});
    assert_numbers(find(root, "site", "trochlea-side"), "pos", 3, (double[]){-0.04, -0.3, 0});
    assert_contains(slurp("limb.xml"), "<geom geom=\"head\"/><site site=\"extensor-P2\"/>"
                                       "<geom geom=\"trochlea\" sidesite=\"trochlea-side\"/>");
}

TEST(mjcf_refuses_two_wraps_on_a_stretch) {
    assert_contains(sinew("export %s -o limb.xml", put_limb("head, trochlea")).err,
                    "two objects between two points");
    assert_false(file_exists("limb.xml"));
}

TEST(the_bundled_bodies_export_to_both_peers) {
    for (const char *const *body = WORDS("arm", "upper-body", "human"); *body; body++) {
        const Body *ours = body_load(scope, *body, NOWHERE);
        int muscles = ours->muscle_names.count;
        assert_int_equal(exported(*body, "copy.osim")->body->muscle_names.count, muscles);
        assert_int_equal(sinew("export %s -o copy.xml", *body).status, 0);
        assert_non_null(
            find(xml_load(scope, "copy.xml", NOWHERE), "muscle", ours->muscles[muscles - 1].name));
    }
}

RUN_TESTS(CASE(yaml_keeps_the_hash_and_the_timestep), CASE(osim_turns_a_coupled_stop_into_limits),
          CASE(mjcf_has_the_limits_the_locked_angle_and_the_wraps), CASE(mjcf_refuses_two_wraps_on_a_stretch),
          CASE(the_bundled_bodies_export_to_both_peers))
