#include "tools/humanoid/humanoid_files.h"

enum { MOST_COPIED_NODES = 1000000 };

void humanoid_files_check(Scope *scope, const HumanoidFiles *files, const Model *model) {
    if (!files->wanted)
        return;
    int found = humanoid_create(model->skeleton).match_count;
    if (!found)
        fail(scope, IN_FILE(model->body->path),
             "no bone has a name that tells its place in a humanoid, such as pelvis, skull or humerus_r; "
             "rename them, or leave out --humanoid and --rig");
    if (found < HUMANOID_JOINTS)
        note(scope, NOWHERE,
             "'%s' has bones for %d of the humanoid's %d joints; the others stay as in standing",
             model->body->name, found, HUMANOID_JOINTS);
}

// Without a rig, everyone looks like the first.
static void write_gltf(const HumanoidFiles *files, const Reel *reel, Results *results) {
    Scope *scope = results->scope;
    const Rig *rig = files->rig ? files->rig : rig_of_model(scope, reel->clips->model);
    if ((double)rig->node_count * reel->clip_count > MOST_COPIED_NODES)
        fail(scope, IN_FILE(rig->path),
             "%d copies of this would have over %d nodes; use a simpler character, or fewer people",
             reel->clip_count, MOST_COPIED_NODES);
    rig_write(scope, rig, reel, results_add(results, "scene-humanoid.glb")->stream);
}

void humanoid_files_of_scene(const HumanoidFiles *files, const Scene *scene, Results *results) {
    if (!files->wanted)
        return;
    const Skeleton *skeleton = scene->model->skeleton;
    Humanoid humanoid = humanoid_create(skeleton);
    int count = scene_even_frames(scene);
    HumanoidPose *poses = NEW(results->scope, HumanoidPose, count);
    Rigid *moves = NEW(results->scope, Rigid, skeleton->bone_count);
    for (int f = 0; f < count; f++) {
        for (int b = 0; b < skeleton->bone_count; b++) {
            Frame move = frame_mul(scene_node(scene, f, b), frame_inverse(skeleton->rest_frames[b]));
            moves[b] = rigid_from_frame(&move);
        }
        humanoid_pose(&humanoid, moves, &poses[f]);
    }
    Clip clip = {scene->title, scene->model, 1, poses, 0, count};
    Reel reel = {scene->title, &clip, 1, count, scene->stride * CONTROL_PERIOD, false};
    write_gltf(files, &reel, results);
    if (files->with_bvh)
        clip_write_bvh(&clip, reel.period, results_add(results, "motion-humanoid.bvh")->stream);
}

void humanoid_files_of_film(const HumanoidFiles *files, const Film *film, Results *results, cJSON *summary) {
    Scope *scope = results->scope;
    Clip *clips = NULL;
    int count = 0;
    for (int t = 0; t < film->take_count; t++) {
        const Take *take = &film->takes[t];
        if (take->poses)
            *APPEND(scope, clips, count) =
                (Clip){take->name, take->model, take->scale, take->poses, take->first, take->count};
    }
    if (!count)
        return;
    write_gltf(files, &(Reel){film->title, clips, count, film->frame_count, film->period, true}, results);
    cJSON *list = files->with_bvh ? cJSON_AddArrayToObject(summary, "bvh") : NULL;
    for (int i = 0; list && i < count; i++) {
        const char *name = scope_format(scope, "motion-humanoid-%d.bvh", i + 1);
        Output *output = results_add(results, name);
        clip_write_bvh(&clips[i], film->period, output->stream);
        output_finish(scope, output); // or too many would be open
        cJSON *item = json_append(list);
        cJSON_AddStringToObject(item, "file", name);
        cJSON_AddStringToObject(item, "id", clips[i].name);
        cJSON_AddNumberToObject(item, "start", film->start + clips[i].first * film->period);
    }
}
