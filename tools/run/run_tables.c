#include "tools/run/run_tables.h"

#include "body/muscle/metabolism.h"
#include "tools/run/table_row.h"

static void put_channel(TableRow *row, const Actor *actor, ChannelKind kind) {
    const Channel *channel = &actor->script->character->channels[kind];
    agent_read(actor->agent, kind, row->scratch);
    for (int i = 0; i < channel->size; i++)
        row_put(row, channel->names[i], NULL, row->scratch[i]);
}

static void fill_motion(TableRow *row, const Actor *actor) {
    put_channel(row, actor, CHANNEL_Q);
}

static void fill_activation(TableRow *row, const Actor *actor) {
    put_channel(row, actor, CHANNEL_ACTIVATION);
}

// With conditions, forces cannot be found again from the activations.
static void fill_force(TableRow *row, const Actor *actor) {
    if (actor->run->scenario->record_forces || actor->script->regimen.has_conditions)
        put_channel(row, actor, CHANNEL_FORCE);
}

static void fill_capacity(TableRow *row, const Actor *actor) {
    if (actor->script->regimen.has_conditions)
        put_channel(row, actor, CHANNEL_CAPACITY);
}

static void fill_energy(TableRow *row, const Actor *actor) {
    const Names *names = &actor->script->model->body->muscle_names;
    for (int m = 0; m < names->count && actor->run->scenario->record_energy && actor->planned; m++)
        row_put(row, names->names[m], NULL, muscles_metabolic_rate(actor->agent->simulation->muscles, m));
}

// Several agents' eyes are in gaze.csv.
static void fill_effectors(TableRow *row, const Actor *actor) {
    const Agent *agent = actor->agent;
    const Body *body = actor->script->model->body;
    put_channel(row, actor, CHANNEL_EFFECTORS);
    for (int i = 0; i < body->eye_names.count && !row->agent; i++) {
        const Pose *pose = agent->simulation->pose;
        const Eye *eye = &body->eyes[i];
        row_put_pose(
            row, eye->name, frame_apply(&pose->frames[eye->bone], eye->point),
            rotation_to_quat(agent->eyes ? eyes_turn(agent->eyes, pose, i) : pose_turn(pose, eye->bone)));
    }
}

static void fill_planned_motion(TableRow *row, const Actor *actor) {
    const Skeleton *skeleton = actor->script->model->skeleton;
    for (int d = 0; d < skeleton->dof_count && actor->planned && actor->agent->reflex; d++)
        row_put(row, skeleton_coordinate(skeleton, d)->name, NULL, actor->planned->q[d]);
}

static void fill_planned_effectors(TableRow *row, const Actor *actor) {
    const Body *body = actor->script->model->body;
    const Frame *axes = &actor->agent->trunk.frame;
    if (!actor->planned || !actor->agent->reflex)
        return;
    for (int e = 0; e < body->effector_names.count; e++) {
        Goal goal = goal_at(actor->planned, e);
        row_put_pose(row, body->effectors[e].name, frame_apply(axes, goal.point),
                     rotation_to_quat(mat_mul(axes->rotation, goal.turn)));
    }
    row_put(row, "tone", NULL, actor->agent->reflex->tone);
}

static void fill_bones(TableRow *row, const Actor *actor) {
    if (!actor->run->scenario->record_bones)
        return;
    const Body *body = actor->script->model->body;
    Rigid moves[MOST_BONES + 1];
    agent_pose(actor->agent, moves);
    double mass = body_mass(body);
    Vec3 centre = {0};
    for (int b = 1; b < body->bone_names.count; b++) {
        Rigid place = rigid_mul(moves[b], actor->script->character->figure.rest[b]);
        row_put_pose(row, body->bones[b].name, place.shift, quat_positive(place.turn));
        centre = vec_step(centre, rigid_apply(place, body->bones[b].centre),
                          mass > 0 ? body->bones[b].mass / mass : 0);
    }
    row_put_point(row, "com", centre);
}

static void fill_landmarks(TableRow *row, const Actor *actor) {
    const AgentFace *face = faces_find(actor->run->faces, actor->agent);
    for (int l = 0; face && l < FACE_LANDMARKS; l++)
        row_put_point(row, LANDMARK_NAMES[l], face->landmarks[l]);
}

static void fill_eye_muscles(TableRow *row, const Actor *actor) {
    const Eyes *eyes = actor->planned ? actor->agent->eyes : NULL;
    for (int i = 0; eyes && eyes->balls && i < EYE_MUSCLES * eyes->body->eye_names.count; i++) {
        const Simulation *ball = eyes->balls[i / EYE_MUSCLES].simulation;
        row_put(row, eyes->body->eyes[i / EYE_MUSCLES].name, ball->model->body->muscles[i % EYE_MUSCLES].name,
                ball->muscles->activation[i % EYE_MUSCLES]);
    }
}

static void fill_things(TableRow *row, const Actor *actor) {
    const Run *run = actor->run;
    const Environment *environment = run->world->environment;
    if (actor != run->actors || !environment->island ||
        environment->island->body_count == environment->agent_count)
        return;
    row->agent = NULL;
    for (int i = 0; i < run->scenario->prop_count; i++)
        row_put_pose(row, run->scenario->props[i].shape.name, run->things[i].position, run->things[i].turn);
}

// In OpenSim's layout: each foot's force and centre of pressure; each foot's free torque; and the force on
// the rest.
static void fill_reactions(TableRow *row, const Actor *actor) {
    static const char *const NAMES[] = {"force_r_v", "force_r_p", "force_l_v",    "force_l_p",
                                        "torque_r_", "torque_l_", "force_other_v"};
    if (!actor->reactions.floor)
        return;
    const ReactionSum *sum = row->is_last ? reactions_latest(&actor->reactions) : &actor->reactions.previous;
    Frame plane = geom_frame(actor->reactions.floor);
    Vec3 vectors[COUNT(NAMES)];
    for (int foot = 0; foot < 2; foot++) {
        Spatial wrench = reaction_mean(sum, foot);
        vectors[2 * foot] = wrench.linear;
        vectors[2 * foot + 1] = centre_of_pressure(wrench, &plane);
        vectors[4 + foot] = wrench_about(wrench, vectors[2 * foot + 1]).angular;
    }
    vectors[6] = reaction_mean(sum, ON_THE_REST).linear;
    for (int i = 0; i < 3 * COUNT(NAMES); i++)
        row_put(row, row->values ? NULL : scope_format(row->scope, "ground_%s%c", NAMES[i / 3], "xyz"[i % 3]),
                NULL, vec_at(vectors[i / 3], i % 3));
}

// The ground's forces come last, since a row of them is whole only at the next row.
static const struct {
    const char *file;
    void (*fill)(TableRow *row, const Actor *actor);
    int figures; // 0 for the usual
    bool always; // else it is left out if it has no columns
} TABLES[] = {{"motion.sto", fill_motion, 7, true},
              {"activation.sto", fill_activation, 4, true},
              {"effectors.csv", fill_effectors, 0, true},
              {"plan.csv", fill_planned_effectors, 0, true},
              {"plan.sto", fill_planned_motion, 7, false},
              {"force.sto", fill_force, 6, false},
              {"capacity.sto", fill_capacity, 4, false},
              {"bones.csv", fill_bones, 0, false},
              {"metabolic_power.sto", fill_energy, 5, false},
              {"things.csv", fill_things, 0, false},
              {"landmarks.csv", fill_landmarks, 0, false},
              {"eye_activation.sto", fill_eye_muscles, 4, false},
              {"ground_reactions.mot", fill_reactions, 7, false}};
enum { REACTIONS = COUNT(TABLES) - 1 };

struct RunTables {
    const Run *run;
    TableWriter *writers[COUNT(TABLES)]; // or NULL
    double *values;                      // room for any row
    double *scratch;
};

static TableRow fill(const RunTables *tables, int table, bool is_last) {
    const Run *run = tables->run;
    TableRow row = {
        .scope = run->scope, .values = tables->values, .scratch = tables->scratch, .is_last = is_last};
    for (const Actor *actor = run->actors; actor < actors_end(run); actor++) {
        row.agent = actor->script->name;
        TABLES[table].fill(&row, actor);
    }
    return row;
}

RunTables *run_tables_open(const Run *run, Results *results) {
    int widest = 0;
    for (const Actor *actor = run->actors; actor < actors_end(run); actor++)
        for (int kind = 0; kind < CHANNELS; kind++)
            widest = max_int(widest, actor->script->character->channels[kind].size);
    RunTables *tables = NEW(run->scope, RunTables, 1);
    *tables = (RunTables){.run = run, .scratch = NEW(run->scope, double, widest)};
    for (int t = 0; t < COUNT(TABLES); t++) {
        TableRow row = fill(tables, t, false);
        if (!row.count && !TABLES[t].always)
            continue;
        tables->writers[t] = table_open(results, TABLES[t].file, row.names, row.count);
        if (TABLES[t].figures)
            tables->writers[t]->figures = TABLES[t].figures;
        widest = max_int(widest, row.count);
    }
    tables->values = NEW(run->scope, double, widest);
    return tables;
}

static void write_row(const RunTables *tables, int table, long row, bool is_last) {
    if (tables->writers[table] && row >= 0)
        table_write(tables->run->scope, tables->writers[table], (double)row * CONTROL_PERIOD,
                    fill(tables, table, is_last).values);
}

void run_tables_add_row(RunTables *tables) {
    for (int t = 0; t < COUNT(TABLES); t++)
        write_row(tables, t, tables->run->row - (t == REACTIONS), false);
}

void run_tables_finish(RunTables *tables) {
    write_row(tables, REACTIONS, tables->run->row, true);
    for (int t = 0; t < COUNT(TABLES); t++)
        if (tables->writers[t])
            table_finish(tables->run->scope, tables->writers[t]);
}
