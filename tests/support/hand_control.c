#include "tests/support/hand_control.h"

HandErrors reach_points(const char *lines, const char *const *hands, const Vec3 *points, int count) {
    const char *events = "";
    int turns = hands[1] ? 2 : 1;
    for (int i = 0; i < count; i++)
        events = scope_format(scope, "%s- {at: %d, reach: {effector: %s, to: [%f, %f, %f]}}\n", events, 3 * i,
                              hands[i % turns], points[i].x, points[i].y, points[i].z);
    const Scenario *scenario = scenario_load(
        scope, put("reach.yaml", "format: 1\n%s\nduration: %d\nevents:\n%s", lines, 3 * count, events));
    const Body *body = scenario->scripts->model->body;
    HandErrors errors = {0};
    for (Run *run = run_start(scope, scenario); run->row < run->last_row;) {
        assert_true(run_advance(run));
        if (run->row % 300)
            continue;
        int i = (int)(run->row / 300) - 1;
        const Effector *hand = &body->effectors[names_exact(&body->effector_names, hands[i % turns])];
        double error =
            1e3 * vec_distance(points[i], pose_effector(run->actors->agent->simulation->pose, hand));
        errors = (HandErrors){errors.mean + error / count, fmax(errors.worst, error)};
    }
    return errors;
}

void check_nets_matter(const char *lines, const char *const *hands, const Vec3 *points, int count) {
    HandErrors nets =
        reach_points(scope_format(scope, "%s\ncontrol: {correction: false}", lines), hands, points, count);
    HandErrors none =
        reach_points(scope_format(scope, "%s\ncontrol: {correction: false, voluntary: none}", lines), hands,
                     points, count);
    print_message("uncorrected %.1f mm against %.1f\n", nets.mean, none.mean);
    assert_between(nets.mean, 0, none.mean / 5);
}
