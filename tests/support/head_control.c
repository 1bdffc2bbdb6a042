// The figures that a trained neck must meet. They are printed, and docs/validation.md quotes them.
#include "tests/support/support.h"

enum { TARGETS = 12 };

typedef struct {
    double mean, worst, wobble;
} Held;

// Errors 3 s after each command, and the most that the head turns in the last half second.
static Held hold_random_targets(const char *body_lines, Vec3 box, const char *control) {
    Random random = random_stream(7, 0);
    const char *events = "";
    for (int i = 0; i < TARGETS; i++) {
        double yaw = random_between(&random, -box.x, box.x), pitch = random_between(&random, -box.y, box.y);
        events = scope_format(scope, "%s- {at: %d, head: {yaw: %f, pitch: %f, roll: %f}}\n", events, 3 * i,
                              yaw, pitch, random_between(&random, -box.z, box.z));
    }
    Run *run =
        run_start(scope, scenario_load(scope, put("held.yaml",
                                                  "format: 1\n%s\nduration: %d\ncontrol: {%s}\nevents:\n%s",
                                                  body_lines, 3 * TARGETS, control, events)));
    Held held = {0};
    for (Goal settled = {0}; run_advance(run);) {
        if (run->row % 300 == 250)
            settled = goal_at(run->actors->agent->simulation->pose, 0);
        if (run->row % 300 > 250)
            held.wobble =
                fmax(held.wobble,
                     vec_length(goal_error(&settled, run->actors->agent->simulation->pose, 0)) / DEGREE);
    }
    assert_int_equal(run->actors->outcome_count, TARGETS);
    for (int i = 0; i < TARGETS; i++) {
        held.mean += run->actors->outcomes[i].error / DEGREE / TARGETS;
        held.worst = fmax(held.worst, run->actors->outcomes[i].error / DEGREE);
    }
    return held;
}

static double deflection(const char *body_lines, int tone) {
    return play("%s\nduration: 3\nevents:\n- {at: 0, tone: %d}\n- {at: 2, push: {force: [0, 0, 30], for: "
                "0.1}}",
                body_lines, tone)
               ->actors->outcomes[0]
               .error /
           DEGREE;
}

static double worst_tracking(const char *body_lines) {
    static const char *const MOVES[] = {"yaw: 30", "pitch: 25, yaw: -15", "yaw: -20, pitch: -20, roll: 10"};
    double worst = 0;
    for (int i = 0; i < COUNT(MOVES); i++) {
        const Outcome *move =
            play("%s\nduration: 2\nevents: [{at: 1, head: {%s}, over: 0.4}]", body_lines, MOVES[i])
                ->actors->outcomes;
        assert_int_equal(move->tracked_rows, 40);
        worst = fmax(worst, sqrt(move->tracking / move->tracked_rows) / DEGREE);
    }
    return worst;
}

void check_head_control(const char *body_lines, Vec3 box) {
    Held full = hold_random_targets(body_lines, box, ""),
         nets = hold_random_targets(body_lines, box, "correction: false");
    Held none = hold_random_targets(body_lines, box, "correction: false, voluntary: none");
    double tracking = worst_tracking(body_lines), relaxed = deflection(body_lines, 0),
           braced = deflection(body_lines, 1);
    print_message("held %.2f mean, %.2f worst, %.2f wobble; uncorrected %.2f against %.2f; tracking %.2f; "
                  "pushed %.2f and %.2f\n",
                  full.mean, full.worst, full.wobble, nets.mean, none.mean, tracking, relaxed, braced);
    assert_between(full.mean, 0, 0.5);
    assert_between(full.worst, 0, 1.5);
    assert_between(full.wobble, 0, 0.5);
    assert_between(nets.mean, 0, none.mean / 5);
    assert_between(tracking, 0, 1.5);
    assert_between(braced, 0, 0.6 * relaxed);
}
