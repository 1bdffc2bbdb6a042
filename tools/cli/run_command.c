#include "body/import/load.h"
#include "tools/cli/humanoid_cli.h"
#include "tools/cli/soft_cli.h"
#include "tools/cli/tissue_cli.h"
#include "tools/run/narration.h"
#include "tools/run/recorder.h"

enum { MOST_LINES = 12 };

static void print_outcome(const Actor *actor, const Outcome *outcome) {
    Scope *scope = actor->run->scope;
    fprintf(stderr, "  %6.2f s  %-7s %-24s %s\n", outcome->event.time, ACTION_NAMES[outcome->event.action],
            outcome_target(scope, actor, outcome), outcome_verdict(scope, actor, outcome));
}

static void print_touches(const Actor *actor) {
    double hardest = 0;
    for (int i = 0; i < actor->bump_count; i++)
        hardest = fmax(hardest, actor->bumps[i].peak_force);
    if (actor->bump_count)
        fprintf(stderr, "  %d touch%s, of up to %.1f N\n", actor->bump_count,
                actor->bump_count == 1 ? "" : "es", hardest);
}

static void print_overtravel(const Actor *actor) {
    const JointWatch *joints = actor->joints;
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
                joints->overtravel[worst.dof].time, flaw_text(actor->run->scope, joints->skeleton, worst),
                count > 1 ? scope_format(actor->run->scope, ", and %d more went far past theirs", count - 1)
                          : "");
}

static void print_walk(const Actor *actor, const WalkOutcome *walk) {
    Vec3 order = walk->event.vector;
    fprintf(stderr, "  %6.2f s  %-7s %-24s %s\n", walk->event.time, ACTION_NAMES[ACTION_WALK],
            scope_format(actor->run->scope, "%g m/s, heading %g", order.x, order.y / DEGREE),
            walk_text(actor->run->scope, actor->walks, walk));
}

static void print_order(const Actor *actor, const PostureOrder *order) {
    fprintf(stderr, "  %6.2f s  %-7s %-24s %s\n", order->event.time, ACTION_NAMES[order->event.action],
            order->event.thing < 0 ? "" : actor->run->scenario->props[order->event.thing].shape.name,
            order_text(actor->run->scope, order));
}

static bool went_wrong(const Actor *actor, GoalList list, int i) {
    if (list == OF_WALKS)
        return actor->walks->list[i].status == WALK_MISSED;
    if (list == OF_ORDERS)
        return actor->falls->orders[i].status == ORDER_OUT_OF_RANGE ||
               actor->falls->orders[i].status == ORDER_MISSED;
    return actor->outcomes[i].status == GOAL_OUT_OF_RANGE || actor->outcomes[i].status == GOAL_MISSED;
}

static void print_goals(const Actor *actor) {
    int taken[GOAL_LISTS] = {0}, count = 0, others = 0;
    for (GoalList list; (list = goal_list_next(actor, taken)) < GOAL_LISTS; taken[list]++, count++) {
        if (count >= MOST_LINES)
            others += went_wrong(actor, list, taken[list]);
        else if (list == OF_WALKS)
            print_walk(actor, &actor->walks->list[taken[list]]);
        else if (list == OF_ORDERS)
            print_order(actor, &actor->falls->orders[taken[list]]);
        else
            print_outcome(actor, &actor->outcomes[taken[list]]);
    }
    if (count > MOST_LINES)
        fprintf(stderr, "  and %d more, of which %d were missed or out of range\n", count - MOST_LINES,
                others);
}

static void print_falls(const Actor *actor) {
    const Falls *falls = actor->falls;
    const Body *body = actor->script->model->body;
    Scope *scope = actor->run->scope;
    for (const Fall *fall = falls->list; fall < falls->list + falls->count; fall++) {
        fprintf(stderr, "%sthe body %s\n", isinf(fall->rose_at) ? "warning: " : "  ",
                fall_text(scope, falls, fall));
        if (body_head(body) >= 0)
            fprintf(stderr, "  its head landed at %.2f m/s; 'falls' in summary.json has every part\n",
                    impacts_on(&(Impacts){.list = fall->impacts}, body, body->effectors[body_head(body)].bone)
                        .speed);
    }
    if (falls->spell_count && falls->recovery->repertoire->borrowed)
        fprintf(
            stderr,
            "  its skills of falling and rising are a bundled body's; for its own, run 'sinew train BODY -o "
            "DIR --skill rise' and add 'nets: DIR'\n");
}

static void print_actor(const Actor *actor) {
    const Script *script = actor->script;
    if (script->name &&
        (actor->outcome_count || actor->bump_count || actor->walks || script->regimen.has_conditions))
        fprintf(stderr, "%s:\n", script->name);
    print_goals(actor);
    if (actor->walks)
        fprintf(stderr, "  %d step%s\n", actor->walks->steps, actor->walks->steps == 1 ? "" : "s");
    if (actor->walks)
        print_falls(actor);
    print_touches(actor);
    print_overtravel(actor);
    if (script->regimen.has_conditions)
        fprintf(stderr, "  conditions or drive on %s; see capacity.sto\n",
                list_names(actor->run->scope, script->regimen.group_names.names,
                           script->regimen.group_names.count));
}

static void print_heading(const Run *run) {
    const Scenario *scenario = run->scenario;
    const Script *script = scenario->scripts;
    const char *what =
        script->name ? scope_format(run->scope, "%d agent%s", scenario->script_count,
                                    scenario->script_count == 1 ? "" : "s")
                     : scope_format(run->scope, "'%s' on %s, %s%s", script->model->body->name,
                                    ENGINE_NAMES[run->actors->agent->simulation->engine_kind],
                                    script->settings.open_loop ? "open loop" : "voluntary: ",
                                    script->settings.open_loop ? "" : DRIVE_NAMES[script->settings.drive]);
    fprintf(stderr, "%s: %g s of %s, at %.3g × real time\n", scenario->name, run_time(run), what,
            run->world->time / run->seconds_spent);
}

static void print_report(const Run *run, const TissuePass *tissue, const char *folder) {
    bool ignores = false, has_eyes = false, all_full = true;
    print_heading(run);
    for (const Actor *actor = run->actors; actor < actors_end(run); actor++) {
        const Script *script = actor->script;
        ignores |= script->model->body->ignored_count > 0;
        has_eyes |= script->model->body->eye_names.count && script->controller && !script->model->body->face;
        all_full &= script->detail == SINEW_DETAIL_FULL;
        if (script->detail == SINEW_DETAIL_FULL)
            print_actor(actor);
    }
    if (tissue)
        print_tissue(tissue);
    if (ignores)
        fputs("'ignored' in summary.json lists what the body's import left out or approximated.\n", stderr);
    if (!all_full)
        fputs("The eyes are kinematic, as is all that has no muscles at an agent's level of detail.\n",
              stderr);
    else if (has_eyes)
        fputs("The eyes are kinematic; muscles move the rest.\n", stderr);
    if (run->faces)
        fputs("In a face, the lids' plates and the swelling of cheeks and lips are prescribed from the "
              "muscles' forces.\n",
              stderr);
    fprintf(stderr, "Results are in %s; open %s in a browser\n", folder,
            path_join(run->scope, folder, "index.html"));
}

static _Noreturn void report_divergence(const Run *run) {
    const Simulation *simulation = run_diverged(run);
    const Skeleton *skeleton = simulation->model->skeleton;
    const Actor *actor = run_actor_of(run, simulation);
    Place place = IN_FILE(run->scenario->path);
    if (simulation->crowded)
        fail_run(run->scope, place,
                 "at %.3f s more than %d contacts act at once. What came before is kept. Let fewer colliders "
                 "overlap",
                 simulation_time(simulation), simulation->island->contacts->capacity);
    if (!actor)
        fail_run(run->scope, place,
                 "the run diverged at %.3f s, in the thing '%s'. What came before is kept. Try a smaller "
                 "'timestep', or more mass there",
                 simulation_time(simulation), skeleton->body->name);
    int mobility = 0;
    while (skeleton->mobilities[mobility].dof != simulation->diverged)
        mobility++;
    const char *name = actor->script->name;
    fail_run(run->scope, place,
             "%s diverged at %.3f s, in the joint of '%s' (coordinate '%s'). %s Try smaller forces, a "
             "smaller 'timestep', or more mass or damping there",
             name ? scope_format(run->scope, "'%s'", name) : "the run", simulation_time(simulation),
             skeleton->body->bones[skeleton->mobilities[mobility].bone].name,
             skeleton_coordinate(skeleton, simulation->diverged)->name,
             name ? "It is frozen from then on." : "What came before is kept.");
}

static void run_scenario(Scope *scope, const Arguments *arguments) {
    const char *folder = option_text(arguments, "output");
    int engine = option_choice(arguments, "engine", ENGINE_NAMES, -1);
    const char *path = find_input(scope, "scenarios", arguments->operands[0], NOWHERE);
    const Yml *root = yml_load(scope, path, SCENARIO_FORMAT, NOWHERE);
    if (is_tank_scenario(root)) {
        run_swimmers(arguments, path, root);
        return;
    }
    Scenario *scenario = scenario_read(scope, path, root);
    HumanoidFiles files = option_humanoid(arguments, scenario->agent_names.count);
    for (int i = 0; i < scenario->script_count && engine >= 0; i++)
        scenario->scripts[i].settings.engine = engine;
    Run *run = run_start(scope, scenario);
    Recorder *recorder = recorder_open(scope, run, folder, files);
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
                {"bvh", NULL, "also write the bones' motion as motion.bvh, and the humanoid's as BVH too"},
                HUMANOID_OPTIONS},
    .details = "SCENARIO is a .yaml file or a bundled name such as head-gaze.",
    .example = "sinew run head-gaze -o runs/head-gaze",
    .run = run_scenario,
};
