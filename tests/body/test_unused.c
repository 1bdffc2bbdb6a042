// An import lists all that it does not use.
#include "base/text.h"
#include "base/xml.h"
#include "tests/support/osim.h"

#include <glob.h>

TEST(only_what_is_unused_and_not_at_its_default_is_listed) {
    const char *usual =
        "<default_activation>0.050</default_activation><Appearance><opacity>0.5</opacity></Appearance>";
    put_osim((OsimParts){.forces = osim_muscle("Thelen2003Muscle", "m", usual),
                         .in_coordinate = "<clamped>false</clamped>"});
    assert_string_equal(ignored_in("m.osim"), "");
    put_osim(
        (OsimParts){.forces = osim_muscle("Thelen2003Muscle", "m", "<fatigue_factor>0.3</fatigue_factor>"),
                    .in_body = "<Rocket name='r'><thrust>9</thrust></Rocket>",
                    .in_coordinate = "<default_speed_value>2</default_speed_value>"});
    put("e.csv", "time,m\n0,0.1\n");
    assert_int_equal(
        sinew("run %s -o out", put("s.yaml", "format: 1\nbody: m.osim\nexcitations: e.csv\nduration: 0.1\n"))
            .status,
        0);
    for (const char *const *part =
             WORDS("fatigue_factor", "in Thelen2003Muscle m", "Rocket 'r'", "default_speed_value");
         *part; part++) {
        assert_contains(ignored_in("m.osim"), *part);
        assert_contains(sinew("info m.osim").out, *part);
        assert_contains(slurp("out/summary.json"), *part);
    }
    assert_contains(sinew("export m.osim -o copy.yaml").err, "'sinew info' lists it");
}

static bool lists(const Body *body, const char *part) {
    for (int i = 0; i < body->ignored_count; i++)
        if (strstr(body->ignored[i], part))
            return true;
    return false;
}

// Gives the first component of each kind a property that no reader knows. Returns how many there were.
static int check_components(const char *path) {
    const char *text = slurp(path);
    const char *const *kinds =
        WORDS("Model", "Body", "CustomJoint", "PinJoint", "WeldJoint", "Coordinate", "TransformAxis",
              "Thelen2003Muscle", "Millard2012EquilibriumMuscle", "DeGrooteFregly2016Muscle", "PathPoint",
              "ConditionalPathPoint", "MovingPathPoint", "PathWrap", "WrapCylinder", "WrapEllipsoid",
              "BushingForce", "CoordinateLimitForce", "CoordinateCouplerConstraint", "CoordinateActuator",
              "HuntCrossleyForce", "ContactSphere", "PointConstraint", "ScapulothoracicJoint");
    const char *after_defaults = strstr(text, "</defaults>"), *changed = text;
    int added = 0;
    for (const char *const *kind = kinds; *kind; kind++) {
        const char *at = strstr(after_defaults && kind != kinds ? strstr(changed, "</defaults>") : changed,
                                scope_format(scope, "</%s>", *kind));
        if (at)
            changed = scope_format(scope, "%.*s<novel_%d_>3</novel_%d_>%s", (int)(at - changed), changed,
                                   added, added, at);
        added += at != NULL;
    }
    const Body *body = body_load(scope, put("changed.osim", "%s", changed), NOWHERE);
    for (int i = 0; i < added; i++)
        assert_contains(lists(body, scope_format(scope, "novel_%d_", i))
                            ? "listed"
                            : scope_format(scope, "%d of %s", i, path),
                        "listed");
    return added;
}

// Each force is in the body or in the list.
static void check_forces(const char *path) {
    const Body *body = body_load(scope, path, NOWHERE);
    const Xml *set = xml_child(xml_child(xml_load(scope, path, NOWHERE), "Model"), "ForceSet");
    int stops = 0, bushings = 0;
    for (const Xml *force = xml_first(xml_child(set, "objects")); force; force = force->next) {
        const char *name = xml_attribute(force, "name", "");
        if (names_exact(&body->muscle_names, name) >= 0 || names_exact(&body->ligament_names, name) >= 0 ||
            names_exact(&body->collider_groups, name) >= 0 ||
            lists(body, scope_format(scope, "%s '%s'", force->tag, name)))
            continue;
        bushings += xml_is(force, "BushingForce");
        stops += !xml_is(force, "BushingForce");
    }
    assert_int_equal(stops, body->stop_count);
    assert_int_equal(bushings, body->bushing_count);
}

TEST(nothing_in_a_shared_model_is_dropped_in_silence) {
    glob_t files;
    assert_int_equal(
        glob(path_join(scope, shared("models"), "../{models,gait}/*/*.osim"), GLOB_BRACE, NULL, &files), 0);
    const char **paths = NEW(scope, const char *, files.gl_pathc + 1);
    for (size_t i = 0; i < files.gl_pathc; i++)
        paths[i] = scope_format(scope, "%s", files.gl_pathv[i]);
    globfree(&files);
    for (; *paths; paths++) {
        assert_between(check_components(*paths), 5, 25);
        check_forces(*paths);
    }
}

RUN_TESTS(CASE(only_what_is_unused_and_not_at_its_default_is_listed),
          CASE(nothing_in_a_shared_model_is_dropped_in_silence))
