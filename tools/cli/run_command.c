#include "tools/cli/tissue_cli.h"
#include "tools/crowd/conversation.h"
#include "tools/run/recorder.h"

enum { MOST_LINES = 12 };

static void print_outcome(Scope *scope, const Scenario *scenario, const Outcome *outcome) {
    static const char *const VERDICTS[] = {"reached", "out of range", "missed", "interrupted", "deflected"};
    const Skeleton *skeleton = scenario->model->skeleton;
    const Event *event = &outcome->event;
    Vec3 v = vec_scale(event->vector, event->action == ACTION_HEAD ? 1 / DEGREE : 1);
    bool on_bone = event->action == ACTION_PUSH && event->effector < 0;
    const char *target = event->thing >= 0 ? scenario->props[event->thing].name
                         : on_bone         ? skeleton->body->bones[event->bone].name
                                           : scope_format(scope, "%g, %g, %g", v.x, v.y, v.z);
    double error = event->action == ACTION_LOOK_AT ? outcome->gaze_error : outcome->error;
    bool turns = event->effector >= 0 && skeleton->body->effectors[event->effector].gazes;
    if (event->key_count) {
        int worst = outcome_worst_key(skeleton, outcome);
        const Coordinate *coordinate = skeleton_coordinate(skeleton, event->keys[worst].dof);
        target = event->key_count == 1 ? coordinate->name
                                       : scope_format(scope, "%d coordinates", event->key_count);
        error = outcome->keys[worst].error;
        turns = !coordinate->slides;
    }
    fprintf(stderr, "  %6.2f s  %-7s %-24s %s%s %.2f%s", event->time, ACTION_NAMES[event->action], target,
            VERDICTS[outcome->status], event->action == ACTION_PUSH ? " by" : ", off by",
            error / report_unit(turns), turns ? "°" : " mm");
    if (outcome->flaw.kind)
        fprintf(stderr, "; %s", flaw_text(scope, skeleton, outcome->flaw));
    fputs(outcome->status == GOAL_REACHED && !outcome->in_range
              ? " (by the eyes: out of range for the head)\n"
              : "\n",
          stderr);
}

static void print_touches(const Run *run) {
    double hardest = 0;
    for (int i = 0; i < run->bump_count; i++)
        hardest = fmax(hardest, run->bumps[i].peak_force);
    if (run->bump_count)
        fprintf(stderr, "  %d touch%s, of up to %.1f N\n", run->bump_count, run->bump_count == 1 ? "" : "es",
                hardest);
}

static void print_overtravel(const Run *run) {
    const JointWatch *joints = run->joints;
    Flaw worst = {0};
    int count = 0;
    for (int d = 0; d < joints->skeleton->dof_count; d++) {
        if (!joint_overtravelled(joints, d))
            continue;
        count++;
        if (joints->overtravel[d].distance > worst.size)
            worst = (Flaw){FLAW_PAST_STOP, d, joints->overtravel[d].distance};
    }
    if (count)
        fprintf(stderr, "warning: at %.2f s, %s%s; the body is not valid there\n",
                joints->overtravel[worst.dof].time, flaw_text(run->scope, joints->skeleton, worst),
                count > 1 ? scope_format(run->scope, ", and %d more went far past theirs", count - 1) : "");
}

static void print_report(const Run *run, const TissuePass *tissue, const char *folder) {
    const Scenario *scenario = run->scenario;
    fprintf(stderr, "%s: %g s of '%s' on %s, %s, at %.3g × real time\n", scenario->name, run_time(run),
            scenario->model->body->name, ENGINE_NAMES[run->agent->simulation->engine_kind],
            scenario->controller
                ? scope_format(run->scope, "voluntary: %s", DRIVE_NAMES[scenario->settings.drive])
                : "open loop",
            agent_time(run->agent) / run->seconds_spent);
    int others = 0;
    for (int i = 0; i < run->outcome_count; i++)
        if (i < MOST_LINES)
            print_outcome(run->scope, scenario, &run->outcomes[i]);
        else
            others += run->outcomes[i].status == GOAL_OUT_OF_RANGE || run->outcomes[i].status == GOAL_MISSED;
    if (run->outcome_count > MOST_LINES)
        fprintf(stderr, "  and %d more, of which %d were missed or out of range\n",
                run->outcome_count - MOST_LINES, others);
    print_touches(run);
    print_overtravel(run);
    if (scenario->regimen.has_conditions)
        fprintf(
            stderr, "  conditions or drive on %s; see capacity.sto\n",
            list_names(run->scope, scenario->regimen.group_names.names, scenario->regimen.group_names.count));
    if (tissue)
        print_tissue(tissue);
    if (scenario->model->body->ignored_count)
        fputs("'ignored' in summary.json lists what the body's import left out or approximated.\n", stderr);
    if (scenario->model->body->eye_names.count && scenario->controller)
        fputs("The eyes are kinematic; muscles move the rest.\n", stderr);
    fprintf(stderr, "Results are in %s; open %s in a browser\n", folder,
            path_join(run->scope, folder, "index.html"));
}

static _Noreturn void report_divergence(const Run *run) {
    const Simulation *simulation = run_diverged(run);
    const Skeleton *skeleton = simulation->model->skeleton;
    if (run->environment->island->crowded)
        fail_run(run->scope, IN_FILE(run->scenario->path),
                 "at %.3f s more than %d contacts act at once. What came before is kept. Let fewer colliders "
                 "overlap",
                 simulation_time(simulation), run->environment->island->contacts->capacity);
    if (simulation != run->agent->simulation)
        fail_run(run->scope, IN_FILE(run->scenario->path),
                 "the run diverged at %.3f s, in the thing '%s'. What came before is kept. Try a smaller "
                 "'timestep', or more mass there",
                 simulation_time(simulation), skeleton->body->name);
    int mobility = 0;
    while (skeleton->mobilities[mobility].dof != simulation->diverged)
        mobility++;
    fail_run(run->scope, IN_FILE(run->scenario->path),
             "the run diverged at %.3f s, in the joint of '%s' (coordinate '%s'). What came before is kept. "
             "Try smaller forces, a smaller 'timestep', or more mass or damping there",
             simulation_time(simulation), skeleton->body->bones[skeleton->mobilities[mobility].bone].name,
             skeleton_coordinate(skeleton, simulation->diverged)->name);
}

static void run_scenario(Scope *scope, const Arguments *arguments) {
    const char *folder = option_text(arguments, "output");
    int engine = option_choice(arguments, "engine", ENGINE_NAMES, -1);
    if (is_conversation(scope, arguments->operands[0])) {
        if (engine == ENGINE_ODE || option_text(arguments, "bvh"))
            fail(scope, NOWHERE,
                 "a scenario with 'agents' runs on joint-space, and writes no BVH; remove the option");
        conversation_run(scope, arguments->operands[0], folder, progress_create(scope, 2));
        return;
    }
    Scenario *scenario = scenario_load(scope, arguments->operands[0]);
    if (engine >= 0)
        scenario->settings.engine = engine;
    Run *run = run_start(scope, scenario);
    Recorder *recorder = recorder_open(scope, run, folder, option_text(arguments, "bvh"));
    const Progress *progress = progress_create(scope, 2);
    do {
        recorder_add_row(recorder);
        progress->report(progress->context, "running", (double)run->row / (double)run->last_row);
    } while (run_advance(run));
    recorder_commit(recorder);
    print_notes(scope);
    print_report(run, recorder_tissue(recorder), folder);
    if (run_diverged(run))
        report_divergence(run);
}

const Command RUN_COMMAND = {
    .name = "run",
    .summary = "Simulate a scenario, and write its tables, summary and page",
    .operands = {"SCENARIO"},
    .options = {{"output", "DIR", "the run's folder"},
                ENGINE_OPTION,
                {"bvh", NULL, "also write the bones' motion as motion.bvh"}},
    .details = "SCENARIO is a .yaml file or a bundled name such as head-gaze.",
    .example = "sinew run head-gaze -o runs/head-gaze",
    .run = run_scenario,
};
