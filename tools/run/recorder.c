#include "tools/run/recorder.h"

#include "tools/run/ground_table.h"
#include "tools/scene/scene.h"

enum {
    MOTION,
    ACTIVATION,
    EFFECTORS,
    PLAN,
    PLANNED_MOTION,
    FORCE,
    CAPACITY,
    BONES,
    THINGS,
    REACTIONS,
    TABLES
};
enum { POSE_COLUMNS = 7 };

struct Recorder {
    Scope *scope;
    const Run *run;
    Results *results;
    TableWriter *tables[TABLES];
    double *row;
    ReactionSum unwritten; // of the last row so far
    Scene *scene;
    TissuePass *tissue;
    bool with_bvh;
};

static void name_pose_columns(Scope *scope, const char **columns, const Names *names) {
    static const char *const PARTS[POSE_COLUMNS] = {"x", "y", "z", "qx", "qy", "qz", "qw"};
    for (int i = 0; i < names->count * POSE_COLUMNS; i++)
        columns[i] = scope_format(scope, "%s.%s", names->names[i / POSE_COLUMNS], PARTS[i % POSE_COLUMNS]);
}

static void open_body_tables(Recorder *recorder, const Names *things) {
    const Run *run = recorder->run;
    Names bones = run->scenario->model->body->bone_names;
    bones.names++; // past the ground
    bones.count--;
    int count = POSE_COLUMNS * bones.count;
    const char **columns = NEW(recorder->scope, const char *, count + 3 + POSE_COLUMNS * things->count);
    if (run->scenario->record_bones) {
        name_pose_columns(recorder->scope, columns, &bones);
        for (int i = 0; i < 3; i++)
            columns[count + i] = WORDS("com.x", "com.y", "com.z")[i];
        recorder->tables[BONES] = table_open(recorder->results, "bones.csv", columns, count + 3);
    }
    if (run->environment->island->body_count > 1) {
        name_pose_columns(recorder->scope, columns, things);
        recorder->tables[THINGS] =
            table_open(recorder->results, "things.csv", columns, POSE_COLUMNS * things->count);
    }
    if (run->environment->floor) {
        recorder->tables[REACTIONS] = ground_table_open(recorder->results);
        scene_show_floor(recorder->scene, floor_frame(run->environment->floor));
    }
}

Recorder *recorder_open(Scope *scope, const Run *run, const char *folder, bool with_bvh) {
    const Skeleton *skeleton = run->scenario->model->skeleton;
    const Body *body = skeleton->body;
    int effectors = POSE_COLUMNS * body->effector_names.count, eyes = POSE_COLUMNS * body->eye_names.count;
    Results *results = results_open(scope, folder, RESULTS_RUN);
    Recorder *recorder = NEW(scope, Recorder, 1);
    *recorder = (Recorder){
        .scope = scope,
        .run = run,
        .results = results,
        .with_bvh = with_bvh,
        .row = NEW(scope, double,
                   effectors + eyes + POSE_COLUMNS * (skeleton->bone_count + run->scenario->prop_count))};
    const Scenario *scenario = run->scenario;
    const char **things = NEW(scope, const char *, scenario->prop_count);
    Collider *shapes = NEW(scope, Collider, scenario->prop_count);
    for (int i = 0; i < scenario->prop_count; i++) {
        things[i] = scenario->props[i].name;
        shapes[i] = scenario->props[i].shape;
    }
    recorder->scene =
        scene_create(scope, scenario->model, scenario->name, run->last_row + 1, things, scenario->prop_count);
    recorder->scene->thing_shapes = shapes;
    open_body_tables(recorder, &(Names){.names = things, .count = scenario->prop_count});
    if (scenario->tissue)
        recorder->tissue = tissue_pass_open(recorder->scene, scenario->tissue, results,
                                            (double)run->last_row * CONTROL_PERIOD);

    const char **columns = NEW(scope, const char *, skeleton->dof_count + effectors + eyes + 1);
    for (int d = 0; d < skeleton->dof_count; d++)
        columns[d] = skeleton_coordinate(skeleton, d)->name;
    TableWriter **tables = recorder->tables;
    tables[MOTION] = table_open(results, "motion.sto", columns, skeleton->dof_count);
    tables[ACTIVATION] =
        table_open(results, "activation.sto", body->muscle_names.names, body->muscle_names.count);
    tables[MOTION]->figures = 7;
    tables[ACTIVATION]->figures = 4;
    if (scenario->controller) {
        tables[PLANNED_MOTION] = table_open(results, "plan.sto", columns, skeleton->dof_count);
        tables[PLANNED_MOTION]->figures = 7;
    }
    if (scenario->record_forces) {
        tables[FORCE] = table_open(results, "force.sto", body->muscle_names.names, body->muscle_names.count);
        tables[FORCE]->figures = 6;
    }
    if (scenario->regimen.has_conditions) {
        tables[CAPACITY] =
            table_open(results, "capacity.sto", body->muscle_names.names, body->muscle_names.count);
        tables[CAPACITY]->figures = 4;
        scene_show_conditions(recorder->scene, regimen_list_groups(scope, &scenario->regimen));
    }
    name_pose_columns(scope, columns, &body->effector_names);
    name_pose_columns(scope, columns + effectors, &body->eye_names);
    tables[EFFECTORS] = table_open(results, "effectors.csv", columns, effectors + eyes);
    columns[effectors] = "tone";
    tables[PLAN] = table_open(results, "plan.csv", columns, run->agent->reflex ? effectors + 1 : 0);
    return recorder;
}

static double *put_pose(double *out, Vec3 point, Quat q) {
    const double values[POSE_COLUMNS] = {point.x, point.y, point.z, q.x, q.y, q.z, q.w};
    for (int i = 0; i < POSE_COLUMNS; i++)
        *out++ = values[i];
    return out;
}

static double *put_effectors(double *out, const Pose *pose) {
    for (int e = 0; e < pose->skeleton->body->effector_names.count; e++) {
        Goal goal = goal_at(pose, e);
        out = put_pose(out, goal.point, rotation_to_quat(goal.turn));
    }
    return out;
}

static void write_bones(Recorder *recorder, double time) {
    const Pose *pose = recorder->run->agent->simulation->pose;
    const Body *body = pose->skeleton->body;
    double *out = recorder->row, mass = body_mass(body);
    Vec3 centre = {0};
    for (int b = 1; b < body->bone_names.count; b++) {
        out = put_pose(out, pose->frames[b].origin, rotation_to_quat(pose->frames[b].rotation));
        centre = vec_step(centre, frame_apply(&pose->frames[b], body->bones[b].centre),
                          mass > 0 ? body->bones[b].mass / mass : 0);
    }
    for (int i = 0; i < 3; i++)
        out[i] = vec_at(centre, i);
    table_write(recorder->scope, recorder->tables[BONES], time, recorder->row);
}

// A row of reactions is whole only at the next row.
static void write_environment(Recorder *recorder, double time) {
    const Run *run = recorder->run;
    for (int i = 0; i < run->scenario->prop_count; i++)
        put_pose(&recorder->row[POSE_COLUMNS * i], run->things[i].position, run->things[i].turn);
    if (recorder->tables[THINGS])
        table_write(recorder->scope, recorder->tables[THINGS], time, recorder->row);
    if (recorder->tables[REACTIONS] && run->row)
        ground_table_write(recorder->scope, recorder->tables[REACTIONS],
                           (double)(run->row - 1) * CONTROL_PERIOD, &run->environment->last_row,
                           run->environment->floor);
    recorder->unwritten = run->environment->present_row.seconds > 0 ? run->environment->present_row
                                                                    : run->environment->last_row;
}

void recorder_add_row(Recorder *recorder) {
    Scope *scope = recorder->scope;
    const Agent *agent = recorder->run->agent;
    const Simulation *simulation = agent->simulation;
    const Pose *pose = simulation->pose;
    const Body *body = simulation->model->body;
    double time = run_time(recorder->run);
    table_write(scope, recorder->tables[MOTION], time, pose->q);
    table_write_floats(scope, recorder->tables[ACTIVATION], time, simulation->muscles->activation);
    if (recorder->tables[PLANNED_MOTION])
        table_write(scope, recorder->tables[PLANNED_MOTION], time, recorder->run->planned->q);
    if (recorder->tables[FORCE])
        table_write_floats(scope, recorder->tables[FORCE], time, simulation->muscles->force);
    const float *capacity =
        recorder->tables[CAPACITY] ? recorder->run->treatment->conditions->capacity : NULL;
    if (capacity)
        table_write_floats(scope, recorder->tables[CAPACITY], time, capacity);
    double *out = put_effectors(recorder->row, pose);
    for (int i = 0; i < body->eye_names.count; i++)
        out = put_pose(out, frame_apply(&pose->frames[body->eyes[i].bone], body->eyes[i].point),
                       rotation_to_quat(agent->gaze ? eyes_turn(agent->gaze->eyes, pose, i)
                                                    : pose_turn(pose, body->eyes[i].bone)));
    table_write(scope, recorder->tables[EFFECTORS], time, recorder->row);
    *put_effectors(recorder->row, recorder->run->planned) = agent->reflex ? agent->reflex->tone : 0;
    table_write(scope, recorder->tables[PLAN], time, recorder->row);
    if (recorder->tables[BONES])
        write_bones(recorder, time);
    write_environment(recorder, time);
    Spatial reactions[REACTION_PARTS];
    for (int part = 0; part < REACTION_PARTS; part++)
        reactions[part] = reaction_mean(&recorder->unwritten, part);
    scene_add(recorder->scene,
              &(Moment){.time = time,
                        .pose = pose,
                        .planned = agent->reflex ? recorder->run->planned : NULL,
                        .activation = simulation->muscles->activation,
                        .force = simulation->muscles->force,
                        .capacity = capacity,
                        .eyes = agent->gaze ? agent->gaze->eyes : NULL,
                        .things = recorder->run->things,
                        .reactions = reactions,
                        .gaze_target = agent->gaze && agent->gaze->looking ? &agent->gaze->target : NULL,
                        .tone = agent->reflex ? agent->reflex->tone : 0});
    if (recorder->tissue)
        tissue_pass_add(recorder->tissue, time, pose->q, simulation->muscles->force);
}

const TissuePass *recorder_tissue(const Recorder *recorder) {
    return recorder->tissue;
}

static void add_mark(Scene *scene, Mark mark) {
    *APPEND(scene->scope, scene->marks, scene->mark_count) = mark;
}

// A load lasts until its effector's next one.
static void mark_loads(const Run *run, Scene *scene, int effector) {
    double until = run->scenario->duration + CONTROL_PERIOD;
    for (int i = run->next_event - 1; i >= 0; i--) {
        const Event *event = &run->scenario->events[i];
        if (event->action != ACTION_HOLD || event->effector != effector)
            continue;
        if (event->amount > 0)
            add_mark(scene, (Mark){MARK_LOAD, effector, event->time, until, .mass = event->amount});
        until = event->time - CONTROL_PERIOD / 100;
    }
}

static void mark_events(const Run *run, Scene *scene) {
    for (int i = 0; i < run->outcome_count; i++) {
        const Event *event = &run->outcomes[i].event;
        if (event->action == ACTION_PUSH)
            add_mark(scene, (Mark){MARK_PUSH, event->effector, event->time, event->time + event->duration,
                                   .vector = event->vector, .bone = event->bone, .point = event->point});
        if (event->action == ACTION_REACH && event->thing < 0)
            add_mark(scene, (Mark){MARK_GOAL, event->effector, event->time, run->outcomes[i].ended,
                                   .vector = event->vector});
    }
    for (int i = 0; i < run->bump_count; i++) {
        const Bump *bump = &run->bumps[i];
        add_mark(scene, (Mark){MARK_TOUCH, bump->effector, bump->from, bump->to, .thing = bump->thing});
    }
    for (int e = 0; e < scene->model->body->effector_names.count; e++)
        mark_loads(run, scene, e);
}

void recorder_commit(Recorder *recorder) {
    Results *results = recorder->results;
    cJSON *summary = run_summary(recorder->scope, recorder->run);
    mark_events(recorder->run, recorder->scene);
    if (recorder->tissue)
        cJSON_AddItemToObject(summary, "tissue", tissue_pass_finish(recorder->tissue));
    if (recorder->tables[REACTIONS])
        ground_table_write(recorder->scope, recorder->tables[REACTIONS], run_time(recorder->run),
                           &recorder->unwritten, recorder->run->environment->floor);
    for (int i = 0; i < TABLES; i++)
        if (recorder->tables[i])
            table_finish(recorder->scope, recorder->tables[i]);
    scene_write_page(recorder->scene, results_add(results, "index.html")->stream);
    scene_write_gltf(recorder->scene, results_add(results, "scene.glb")->stream);
    if (recorder->with_bvh)
        scene_write_bvh(recorder->scene, results_add(results, "motion.bvh")->stream);
    json_write_summary(results, summary);
    results_commit(results);
}
