// What was stored for the first edition of a bundled body gets that edition.
#include "body/import/edition.h"
#include "tests/support/release.h"

static const char *const NOTE = "made for the first edition of";

static void put_scenario(const char *lines) {
    put("s.yaml", "format: 1\n%s\nduration: 0.2\n", lines);
}

static const char *hash_of_run(const char *folder) {
    return cJSON_GetStringValue(
        json_at(parse_json(slurp(path_join(scope, folder, "summary.json"))), "body_hash"));
}

static void check_notes_it(Result result) {
    assert_contains(result.err, NOTE);
    assert_int_equal(result.status, 0);
}

TEST(the_released_bodies_have_a_first_edition_with_its_nets) {
    assert_null(model_first_edition(scope, model_load(scope, "neck", NOWHERE)));
    for (const char *const *body = WORDS("arm", "upper-body", "human"); *body; body++) {
        const Model *present = model_load(scope, *body, NOWHERE),
                    *first = model_first_edition(scope, present);
        assert_true(first->hash != present->hash);
        assert_true(first->hash == model_load(scope, scope_format(scope, "%s-1", *body), NOWHERE)->hash);
        assert_null(model_first_edition(scope, first));
        assert_string_equal(path_stem(scope, controller_bundled(scope, present)), *body);
        assert_string_equal(path_stem(scope, controller_bundled(scope, first)),
                            scope_format(scope, "%s-1", *body));
    }
}

TEST(released_nets_get_the_first_edition_in_every_command) {
    unpack_release();
    const char *released = cJSON_GetStringValue(json_at(parse_json(slurp("arm.json")), "hash"));
    put("mine.yaml", "format: 1\ninclude: arm\n");
    for (const char *const *body = WORDS("arm", "mine.yaml"); *body; body++) {
        put_scenario(scope_format(scope, "body: %s\nnets: arm-nets", *body));
        check_notes_it(sinew("run s.yaml -o out"));
        assert_string_equal(hash_of_run("out"), released);
    }
    check_notes_it(sinew("samples arm -o some --nets arm-nets --count 4"));
    Result trained = sinew("train arm -o arm-nets --config small.yaml");
    check_notes_it(trained);
    assert_contains(trained.err, "finished already");
    sinew_model *model;
    assert_int_equal(
        sinew_model_load(
            &(sinew_model_def){.size = sizeof(sinew_model_def), .body = "arm", .nets = "arm-nets"}, &model),
        SINEW_OK);
    assert_true(model->model->hash == digest_value(released));
    sinew_model_destroy(model);
    assert_null(strstr(sinew("train arm -o arm-nets --config small.yaml --replace").err, NOTE));
    assert_true(nets_body_hash(scope, "arm-nets") == model_load(scope, "arm", NOWHERE)->hash);
}

TEST(a_surface_and_a_run_get_the_edition_that_made_them) {
    assert_int_equal(sinew("surface arm-1 -o arm.surface --tets 600 --samples 20").status, 0);
    put_scenario("body: arm\ntissue: {surface: arm.surface}");
    check_notes_it(sinew("run s.yaml -o out"));
    check_notes_it(sinew("skin out --surface arm.surface"));
}

TEST(nets_for_another_body_are_still_refused) {
    unpack_release();
    put_scenario("body: upper-body\nnets: arm-nets");
    Result result = sinew("run s.yaml -o out");
    assert_contains(result.err, "belong to another body");
    assert_int_equal(result.status, 2);
}

RUN_TESTS(CASE(the_released_bodies_have_a_first_edition_with_its_nets),
          CASE(released_nets_get_the_first_edition_in_every_command),
          CASE(a_surface_and_a_run_get_the_edition_that_made_them),
          CASE(nets_for_another_body_are_still_refused))
