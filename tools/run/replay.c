#include "tools/run/replay.h"

#include "body/import/edition.h"
#include "body/import/load.h"
#include "body/import/setup.h"
#include "control/agent/standing.h"
#include "tools/run/recorder.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

enum { LARGEST_SUMMARY_MB = 256 };

static void add_setup(cJSON *object, const Setup *setup) {
    cJSON *effectors = cJSON_AddObjectToObject(object, "effectors"),
          *locked = cJSON_AddArrayToObject(object, "locked");
    for (int i = 0; i < setup->effector_count; i++) {
        const NamedEffector *named = &setup->effectors[i];
        cJSON *effector = cJSON_AddObjectToObject(effectors, named->name);
        cJSON_AddStringToObject(effector, "bone", named->bone);
        cJSON_AddItemToObject(
            effector, "point",
            cJSON_CreateDoubleArray((const double[]){named->point.x, named->point.y, named->point.z}, 3));
    }
    for (int i = 0; i < setup->locked_count; i++)
        cJSON_AddItemToArray(locked, cJSON_CreateString(setup->locked[i]));
}

void summary_name_body(Scope *scope, cJSON *summary, const Model *model) {
    const char *path = model->body->path, *stem = path_stem(scope, path),
               *bundled = bundled_path(scope, "bodies", stem, ".yaml");
    char whole[PATH_MAX];
    cJSON_AddStringToObject(summary, "body_file",
                            bundled && !strcmp(bundled, path) ? stem
                            : realpath(path, whole)           ? whole
                                                              : path);
    cJSON_AddStringToObject(summary, "body_hash", digest_text(scope, model->hash));
    if (model->body->setup)
        add_setup(cJSON_AddObjectToObject(summary, "body_setup"), model->body->setup);
}

static const char *text_of(const cJSON *summary, const char *key) {
    return cJSON_GetStringValue(cJSON_GetObjectItem(summary, key));
}

// Older summaries have only the body's own name, which will do for the first edition of a bundled one.
static const Model *find_body(Scope *scope, const cJSON *summary, const char *path, const char *given) {
    const char *file = text_of(summary, "body_file"), *hash = text_of(summary, "body_hash");
    const char *name = given ? given : file ? file : text_of(summary, "body");
    if (!given && !(name && (bundled_path(scope, "bodies", name, ".yaml") || (file && file_exists(file)))))
        fail(scope, IN_FILE(path), "cannot find the run's body, '%s'; name its file with --body",
             name ? name : "");
    const cJSON *ground = cJSON_GetObjectItem(summary, "ground");
    double slope = cJSON_GetNumberValue(cJSON_GetObjectItem(ground, "slope"));
    Solid floor = ground_create(fabs(slope) < 90 ? DEGREE * slope : 0, NAN);
    const Setup *setup =
        cJSON_GetObjectItem(summary, "body_setup") // JSON is YAML too
            ? setup_read(scope, yml_require(yml_load(scope, path, SUMMARY_FORMAT, NOWHERE), "body_setup"))
            : NULL;
    bool stands = cJSON_GetObjectItem(summary, "gait"),
         set_free = !stands && cJSON_IsTrue(cJSON_GetObjectItem(ground, "set_free"));
    const Model *model =
        set_free ? model_load_free(scope, name, setup, &floor, NOWHERE) : model_load(scope, name, NOWHERE);
    if (setup && !set_free)
        model = model_set_up(scope, model, setup);
    if (stands)
        model = model_standing(scope, model, &floor);
    const Model *first = hash ? NULL : model_first_edition(scope, model);
    if (first)
        note_first_edition(scope, model, IN_FILE(path));
    model = first ? first : model_as_stored(scope, model, digest_value(hash ? hash : ""), IN_FILE(path));
    if (!hash || model_has_hash(model, digest_value(hash)))
        return model;
    if (!given)
        fail(scope, IN_FILE(path),
             "the body '%s' has changed since the run; run it again, or insist with --body", name);
    note(scope, IN_FILE(path), "warning: '%s' is not quite the body that made this run", name);
    return model;
}

static const Table *read_table(Scope *scope, const char *path, const char *const *names, int count,
                               double most, int **columns) {
    const Table *table = table_read(scope, path, NOWHERE);
    *columns = NEW(scope, int, count);
    for (int i = 0; i < count; i++) {
        int column = (*columns)[i] = table_column(scope, table, names[i], WORDS("value"));
        if (column < 0)
            fail(scope, (Place){path, table->header_line},
                 "there is no column '%s', so another body made this run; name that one with --body",
                 names[i]);
        for (int row = 0; row < table->rows; row++)
            if (fabs(table_at(table, row, column)) > most)
                fail(scope, (Place){path, table->lines[row]},
                     "'%s' is %g, which no run could give; mend the row", names[i],
                     table_at(table, row, column));
    }
    return table;
}

static void read_tables(Scope *scope, Replay *replay) {
    const Skeleton *skeleton = replay->model->skeleton;
    const Names *muscles = &skeleton->body->muscle_names;
    const char **names = NEW(scope, const char *, skeleton->dof_count),
               *forces = path_join(scope, replay->folder, "force.sto");
    for (int d = 0; d < skeleton->dof_count; d++)
        names[d] = skeleton_coordinate(skeleton, d)->name;
    const Table *motion = replay->motion =
        read_table(scope, path_join(scope, replay->folder, "motion.sto"), names, skeleton->dof_count, LONGEST,
                   &replay->motion_columns);
    if (motion->angles == ANGLES_DEGREES || motion->time[motion->rows - 1] - motion->time[0] > LONGEST_RUN)
        fail(scope, IN_FILE(motion->path),
             "a run's motion is in radians and lasts up to %g s; play other motions as a scenario's 'track'",
             LONGEST_RUN);
    replay->activation = read_table(scope, path_join(scope, replay->folder, "activation.sto"), muscles->names,
                                    muscles->count, 2, &replay->activation_columns);
    if (file_exists(forces))
        replay->force =
            read_table(scope, forces, muscles->names, muscles->count, LARGEST, &replay->force_columns);
}

Replay *replay_open(Scope *scope, const char *folder, const char *body) {
    const char *path = path_join(scope, folder, "summary.json");
    if (!file_exists(path) || !file_exists(path_join(scope, folder, "motion.sto")))
        fail(scope, NOWHERE, "'%s' is not a run's folder; make one with sinew run", folder);
    Replay *replay = NEW(scope, Replay, 1);
    replay->folder = folder;
    replay->summary =
        json_parse(scope, file_read_own(scope, path, MEGABYTES(LARGEST_SUMMARY_MB), NOWHERE).data);
    if (!cJSON_IsObject(replay->summary))
        fail(scope, IN_FILE(path), "the summary is damaged; run the scenario again");
    if (cJSON_GetNumberValue(cJSON_GetObjectItem(replay->summary, "format")) > SUMMARY_FORMAT)
        fail(scope, IN_FILE(path), "a newer Sinew made this run; upgrade");
    const Model *model = replay->model = find_body(scope, replay->summary, path, body);
    read_tables(scope, replay);
    replay->statics = statics_create(scope, model->musculature, 0);
    replay->q = NEW(scope, double, model->skeleton->dof_count);
    replay->speed = NEW(scope, double, model->skeleton->dof_count);
    replay->activations = NEW(scope, float, model->musculature->muscle_count);
    replay->forces = NEW(scope, float, model->musculature->muscle_count);
    return replay;
}

void replay_read(Replay *replay, int row) {
    const Table *motion = replay->motion;
    Statics *statics = replay->statics;
    int before = max_int(row - 1, 0), after = min_int(row + 1, motion->rows - 1),
        muscles = replay->model->musculature->muscle_count;
    replay->time = motion->time[row];
    for (int d = 0; d < replay->model->skeleton->dof_count; d++) {
        int column = replay->motion_columns[d];
        replay->q[d] = table_at(motion, row, column);
        replay->speed[d] = (table_at(motion, after, column) - table_at(motion, before, column)) /
                           fmax(motion->time[after] - motion->time[before], 1e-6);
    }
    TableMoment moment = table_moment(replay->activation, replay->time);
    for (int m = 0; m < muscles; m++) {
        statics->activations[m] =
            clamp(table_between(replay->activation, moment, replay->activation_columns[m]), 0, 1);
        replay->activations[m] = (float)statics->activations[m];
    }
    if (replay->force) {
        moment = table_moment(replay->force, replay->time);
    } else {
        statics_pose(statics, replay->q, replay->speed, NULL);
        statics_evaluate(statics);
    }
    for (int m = 0; m < muscles; m++)
        replay->forces[m] =
            (float)(replay->force ? table_between(replay->force, moment, replay->force_columns[m])
                                  : statics->states[m].force);
}

static Scene *try_page(Scope *trial, const Model *model, const char *path) {
    if (CATCH(trial))
        return NULL;
    return scene_read_page(trial, model, path);
}

Scene *replay_scene(Scope *scope, Replay *replay) {
    const char *page = path_join(scope, replay->folder, "index.html"),
               *title = text_of(replay->summary, "scenario");
    Scope *trial = scope_trial(scope);
    Scene *scene = try_page(trial, replay->model, page);
    if (scene) {
        scene->scope = scope;
        return scene;
    }
    note(scope, IN_FILE(page),
         "this page is missing or cannot be read, so the new one has no things, loads or gaze");
    scene = scene_create(scope, replay->model, title ? title : "", replay->motion->rows, NULL, 0);
    Pose *pose = pose_create(scope, replay->model->skeleton);
    for (int row = 0; row < replay->motion->rows; row++) {
        replay_read(replay, row);
        pose_set(pose, replay->q, NULL);
        scene_add(scene, &(Moment){.time = replay->time,
                                   .pose = pose,
                                   .activation = replay->activations,
                                   .force = replay->forces});
    }
    return scene;
}
