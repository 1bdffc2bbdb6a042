// What OpenSim's files mean, on models small enough to work out by hand.
#include "base/text.h"
#include "base/xml.h"
#include "tests/support/osim.h"

#define MILLARD "Millard2012EquilibriumMuscle"
#define DE_GROOTE "DeGrooteFregly2016Muscle"
#define RIGID "<ignore_tendon_compliance>true</ignore_tendon_compliance>"
#define GEARED "<LinearFunction name='function'><coefficients>0.5 0</coefficients></LinearFunction>"
#define SPRING                                                                                               \
    "<SpringGeneralizedForce "                                                                               \
    "name='s'><coordinate>q</coordinate><stiffness>4</stiffness><rest_length>0.5</rest_length></"            \
    "SpringGeneralizedForce>"
#define WEIGHT_MOMENT (2 * 9.80665 * 0.2)

static double torque(const char *body, double angle) {
    return held(body, angle, "--activation 0", "inverse_dynamics", "q_moment");
}

static double force(const char *tag, const char *settings, double activation) {
    put_osim((OsimParts){.forces = osim_muscle(tag, "m", settings)});
    const char *option = scope_format(scope, "--activation %g", activation);
    double found = held("m.osim", 0, option, "force", "m");
    for (const char *const *copy = WORDS("copy.osim", "copy.yaml"); *copy; copy++) {
        assert_int_equal(sinew("export m.osim -o %s", *copy).status, 0);
        assert_near(held(*copy, 0, option, "force", "m"), found, 1e-6);
    }
    return found;
}

TEST(a_limit_is_in_degrees_only_on_a_rotational_coordinate) {
    const char *limit =
        "<CoordinateLimitForce "
        "name='l'><coordinate>q</coordinate><lower_limit>-1</lower_limit><upper_limit>0.25</upper_limit>"
        "<upper_stiffness>3</upper_stiffness><transition>0.01</transition></CoordinateLimitForce>";
    const struct {
        const char *function;
        double ratio, unit;
    } cases[] = {{NULL, 1, DEGREE},
                 {GEARED, 0.5, 1},
                 {"<SimmSpline name='function'><x>-3 3</x><y>-3 3</y></SimmSpline>", 1, 1}};
    for (int i = 0; i < COUNT(cases); i++) {
        double ratio = cases[i].ratio,
               expected = 3 * (0.5 / cases[i].unit - 0.25) + ratio * WEIGHT_MOMENT * sin(0.5 * ratio);
        assert_near(torque(put_osim((OsimParts){.function = cases[i].function, .forces = limit}), 0.5),
                    expected, 1e-6);
        assert_int_equal(sinew("export m.osim -o copy.osim").status, 0);
        assert_contains(slurp("copy.osim"), "<upper_limit>0.25<");
        assert_near(torque("copy.osim", 0.5), expected, 1e-6);
    }
}

TEST(in_degrees_converts_only_rotational_coordinates) {
    const struct {
        const char *function, *option, *said;
        double value, radians;
    } cases[] = {{NULL, "", "", 0.4, 0.4 * DEGREE},
                 {GEARED, "", "Coupled are in radians", 0.4, 0.2},
                 {GEARED, "", "warning: OpenSim would read q as radians", 40, 20 * DEGREE},
                 {GEARED, "--angles degrees", "", 0.4, 0.2 * DEGREE}};
    for (int i = 0; i < COUNT(cases); i++) {
        put("ik.mot", "Coordinates\ninDegrees=yes\nendheader\ntime\tq\n0\t%g\n", cases[i].value);
        Result result = sinew("analyze %s ik.mot -o out --static %s",
                              put_osim((OsimParts){.function = cases[i].function}), cases[i].option);
        assert_contains(result.err, cases[i].said);
        assert_near(table_read(scope, "out/inverse_dynamics.sto", NOWHERE)->values[0],
                    (cases[i].function ? 0.5 : 1) * WEIGHT_MOMENT * sin(cases[i].radians), 1e-8);
    }
}

TEST(components_count_wherever_they_nest) {
    const char *inner = scope_format(scope, "%s" SPRING, osim_muscle(MILLARD, "inner", RIGID));
    const OsimParts places[] = {
        {.in_body = inner},
        {.in_body = scope_format(
             scope,
             "<PhysicalOffsetFrame "
             "name='f'><socket_parent>..</socket_parent><components>%s</components></PhysicalOffsetFrame>",
             inner)},
        {.in_model = scope_format(scope, "<components>%s</components>", inner)},
        {.in_model = scope_format(
             scope, "<components><ForceSet name='more'><objects>%s</objects></ForceSet></components>",
             inner)},
        {.forces = osim_muscle(MILLARD, "outer", scope_format(scope, "<components>%s</components>", inner))}};
    for (int i = 0; i < COUNT(places); i++) {
        assert_near(held(put_osim(places[i]), 0, "--activation 1", "force", "inner"), 100, 1e-3);
        assert_near(torque("m.osim", 0), -2, 1e-9);
    }
    put_osim((OsimParts){.in_body = "<Body name='weight'><mass>3</mass></Body><WeldJoint "
                                    "name='w'><socket_parent_frame>..</socket_parent_frame>"
                                    "<socket_child_frame>../weight</socket_child_frame></WeldJoint>"});
    assert_near(body_mass(body_load(scope, "m.osim", NOWHERE)), 5, 0);
}

// De Groote et al. 2016: the passive force is (exp(4 (l - 1) / strain) - offset) / (exp(4) - offset).
TEST(de_groote_muscles_have_their_own_curves) {
#define STRETCHED RIGID "<tendon_slack_length>0.17</tendon_slack_length>"
    double offset = exp(4 * (0.2 - 1) / 0.3);
    assert_near(force(DE_GROOTE, RIGID "<ignore_passive_fiber_force>true</ignore_passive_fiber_force>", 1),
                100, 0.01);
    assert_near(force(DE_GROOTE,
                      STRETCHED
                      "<passive_fiber_strain_at_one_norm_force>0.3</passive_fiber_strain_at_one_norm_force>",
                      0),
                100, 0.01);
    assert_near(force(DE_GROOTE,
                      RIGID
                      "<passive_fiber_strain_at_one_norm_force>0.3</passive_fiber_strain_at_one_norm_force>",
                      0),
                100 * (1 - offset) / (exp(4) - offset), 0.01);
    assert_near(
        force(DE_GROOTE, STRETCHED "<ignore_passive_fiber_force>true</ignore_passive_fiber_force>", 0), 0,
        1e-9);
    // Twice the width gives at 0.6 of the optimal length what the usual one does at 0.8.
#define ACTIVE RIGID "<ignore_passive_fiber_force>true</ignore_passive_fiber_force>"
    assert_near(force(DE_GROOTE,
                      ACTIVE "<tendon_slack_length>0.24</tendon_slack_length><active_force_width_scale>2</"
                             "active_force_width_scale>",
                      1),
                force(DE_GROOTE, ACTIVE "<tendon_slack_length>0.22</tendon_slack_length>", 1), 0.01);
}

TEST(undamped_fibres_on_an_elastic_tendon_keep_a_tenth_of_their_force) {
#define SHORT_FIBRES "<tendon_slack_length>0.258</tendon_slack_length>"
    assert_between(force(MILLARD, SHORT_FIBRES, 1), 0, 0.1);
    assert_between(
        force(MILLARD, "<tendon_slack_length>0.252</tendon_slack_length><fiber_damping>0</fiber_damping>", 1),
        10, 11);
}

TEST(a_schutte_muscle_follows_its_own_splines) {
    assert_near(force("RigidTendonMuscle",
                      "<SimmSpline name='active_force_length_curve'><x>0 2</x><y>0 0.8</y></SimmSpline>", 1),
                40, 0.1);
    assert_between(
        force("Schutte1993Muscle_Deprecated", "<max_contraction_velocity>0</max_contraction_velocity>", 1),
        90, 100);
}

// Against a weight's moment of 0.6 N·m, with a muscle of 3 N·m at its optimal length.
TEST(without_passive_forces_tendons_are_rigid_and_controls_bounded) {
    const char *muscle = osim_muscle(MILLARD, "m",
                                     "<TendonForceLengthCurve><strain_at_one_norm_force>0.5</"
                                     "strain_at_one_norm_force></TendonForceLengthCurve>");
    const char *load = "<SpringGeneralizedForce "
                       "name='s'><coordinate>q</coordinate><stiffness>0.6</stiffness><rest_length>-1</"
                       "rest_length></SpringGeneralizedForce>";
    put_osim((OsimParts){.forces = muscle, .in_body = load});
    assert_near(held("m.osim", 0, "--no-passive", "activation", "m"), 0.2, 1e-4);
    assert_between(held("m.osim", 0, "", "activation", "m"), 0.21, 1);
    // A motor as strong as the muscle takes half, or as much as its bound allows.
    for (int bounded = 0; bounded < 2; bounded++) {
        put_osim((OsimParts){
            .in_body = load,
            .forces = scope_format(
                scope,
                "%s<CoordinateActuator "
                "name='r'><coordinate>q</coordinate><optimal_force>3</optimal_force>%s</CoordinateActuator>",
                muscle, bounded ? "<max_control>0.04</max_control>" : "")});
        assert_int_equal(sinew("export m.osim -o copy.osim").status, 0);
        for (const char *const *body = WORDS("m.osim", "copy.osim"); *body; body++)
            assert_near(held(*body, 0, "--no-passive", "activation", "m"), bounded ? 0.16 : 0.1, 1e-4);
    }
}

TEST(springs_and_ligaments_pull_as_in_opensim) {
    const char *const cases[][2] = {
        {"PathSpring", "<resting_length>0.25</resting_length><stiffness>200</stiffness>"},
        {"Blankevoort1991Ligament", "<slack_length>0.25</slack_length><transition_strain>0.2</"
                                    "transition_strain><linear_stiffness>100</linear_stiffness>"},
        {"Ligament", "<resting_length>0.2</resting_length><pcsa_force>20</pcsa_force><LinearFunction "
                     "name='force_length_curve'><coefficients>1 -1</coefficients></LinearFunction>"}};
    for (int i = 0; i < COUNT(cases); i++)
        assert_near(torque(put_osim((OsimParts){.forces = osim_cord(cases[i][0], "c", cases[i][1])}), 0),
                    -10 * 0.03, 1e-4);
}

TEST(a_spring_is_folded_into_mujocos_joint) {
    put("b.yaml", "format: 1\nimport: %s\ncoordinates: {q: {stiffness: 1}}\n",
        put_osim((OsimParts){.forces = SPRING}));
    assert_int_equal(sinew("export b.yaml -o b.xml").status, 0);
    assert_contains(slurp("b.xml"), "stiffness=\"5\" springref=\"0.4\"");
}

TEST(an_axis_with_no_function_stays_still) {
    put_osim((OsimParts){.function = "", .forces = osim_muscle(MILLARD, "m", "")});
    assert_near(held("m.osim", 1, "", "length", "m"), 0.3, 1e-12);
    assert_contains(ignored_in("m.osim"), "it has no function");
}

TEST(a_massless_coordinate_is_measured_and_can_be_given_mass) {
    put_osim((OsimParts){.mass = "<mass>0</mass>", .forces = osim_muscle(MILLARD, "m", "")});
    assert_near(held("m.osim", 0, "", "moment_arm_q", "m"), 0.03, 1e-9);
    put("e.csv", "time,m\n0,0.1\n");
    Result result =
        sinew("run %s -o out", put("s.yaml", "format: 1\nbody: m.osim\nexcitations: e.csv\nduration: 0.1\n"));
    assert_int_equal(result.status, 2);
    assert_contains(result.err, "moves no mass");
    put("b.yaml", "format: 1\nimport: m.osim\nbones: {arm: {mass: 2, inertia: [0.03, 0.01, 0.03]}}\n");
    assert_near(torque("b.yaml", 1), WEIGHT_MOMENT * sin(1), 1e-8);
    assert_between(
        play("body: b.yaml\nexcitations: e.csv\nduration: 0.1")->actors->agent->simulation->pose->q[0], 0.001,
        0.1);
    assert_contains(
        sinew("info %s", put("b.yaml", "format: 1\nimport: m.osim\nbones: {arm: {at: [0, 1, 0]}}\n")).err,
        "only its mass");
}

TEST(text_that_opensim_lets_pass_is_read) {
    for (const char *const *text = WORDS(
             "<credits>M\xfcller</credits>", "<credits>Smith & Jones &c; R&amp;D</credits>",
             "<!-- a -- b -->", "<credits><![CDATA[a & b <!-- c]]></credits>", "<credits>a\x0b</credits>");
         *text; text++)
        assert_near(torque(put_osim((OsimParts){.in_model = *text}), 1), WEIGHT_MOMENT * sin(1), 1e-8);
    for (const char *const *name = WORDS("s\xf6leus", "s\xc3\xb6leus", "s&#246;leus"); *name; name++) {
        put_osim((OsimParts){.forces = osim_muscle(MILLARD, *name, "")});
        assert_string_equal(body_load(scope, "m.osim", NOWHERE)->muscles->name, "söleus");
    }
    assert_string_equal(xml_load(scope, put("c.xml", "<a><![CDATA[&<!--]]>&</a>"), NOWHERE)->text, "&<!--&");
}

RUN_TESTS(CASE(a_limit_is_in_degrees_only_on_a_rotational_coordinate),
          CASE(in_degrees_converts_only_rotational_coordinates), CASE(components_count_wherever_they_nest),
          CASE(de_groote_muscles_have_their_own_curves),
          CASE(undamped_fibres_on_an_elastic_tendon_keep_a_tenth_of_their_force),
          CASE(a_schutte_muscle_follows_its_own_splines),
          CASE(without_passive_forces_tendons_are_rigid_and_controls_bounded),
          CASE(springs_and_ligaments_pull_as_in_opensim), CASE(a_spring_is_folded_into_mujocos_joint),
          CASE(an_axis_with_no_function_stays_still),
          CASE(a_massless_coordinate_is_measured_and_can_be_given_mass),
          CASE(text_that_opensim_lets_pass_is_read))
