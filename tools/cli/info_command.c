#include "body/import/load.h"
#include "tools/cli/soft_cli.h"
#include "tools/run/recorder.h"

static cJSON *list_texts(const char *const *texts, int count) {
    return count ? cJSON_CreateStringArray(texts, count) : cJSON_CreateArray();
}

static cJSON *describe(Scope *scope, const Model *model) {
    const Body *body = model->body;
    const Skeleton *skeleton = model->skeleton;
    const Pose *rest = pose_create(scope, skeleton);
    const char *obstacle = ode_obstacle(scope, model);
    cJSON *json = json_object(scope);
    cJSON_AddStringToObject(json, "name", body->name);
    cJSON_AddNumberToObject(json, "bones", skeleton->bone_count - 1);
    cJSON_AddNumberToObject(json, "dof", skeleton->dof_count);
    cJSON_AddNumberToObject(json, "muscles", body->muscle_names.count);
    json_add_figure(json, "mass", body_mass(body));
    cJSON *effectors = cJSON_AddObjectToObject(json, "effectors");
    for (int e = 0; e < body->effector_names.count; e++)
        cJSON_AddItemToObject(effectors, body->effectors[e].name,
                              json_vec3(pose_effector(rest, &body->effectors[e])));
    cJSON *eyes = cJSON_AddObjectToObject(json, "eyes");
    for (int i = 0; i < body->eye_names.count; i++)
        cJSON_AddItemToObject(eyes, body->eyes[i].name,
                              json_vec3(frame_apply(&rest->frames[body->eyes[i].bone], body->eyes[i].point)));
    cJSON_AddStringToObject(json, "engine", ENGINE_NAMES[engine_for(scope, model)]);
    json_add_figure(json, "timestep", timestep_for(body));
    if (obstacle)
        cJSON_AddStringToObject(json, "ode_obstacle", obstacle);
    cJSON_AddStringToObject(json, "hash", digest_text(scope, model->hash));
    cJSON_AddItemToObject(json, "ignored", list_texts(body->ignored, body->ignored_count));
    cJSON_AddItemToObject(json, "approximations", list_approximations(model));
    cJSON *coordinates = cJSON_AddArrayToObject(json, "coordinate_names");
    for (int d = 0; d < skeleton->dof_count; d++)
        cJSON_AddItemToArray(coordinates, cJSON_CreateString(skeleton_coordinate(skeleton, d)->name));
    cJSON_AddItemToObject(json, "synergy_names",
                          list_texts(body->synergy_names.names, body->synergy_names.count));
    cJSON_AddItemToObject(json, "bone_names",
                          list_texts(body->bone_names.names + 1, skeleton->bone_count - 1));
    cJSON_AddItemToObject(json, "muscle_names",
                          list_texts(body->muscle_names.names, body->muscle_names.count));
    return json;
}

static void print_list(const cJSON *json, const char *key, const char *title) {
    const cJSON *list = cJSON_GetObjectItem(json, key), *item;
    if (cJSON_GetArraySize(list))
        printf("%s:\n", title);
    cJSON_ArrayForEach(item, list) {
        if (cJSON_IsString(item))
            printf("  %s\n", item->valuestring);
        else
            printf("  %s at %.4f, %.4f, %.4f\n", item->string, item->child->valuedouble,
                   item->child->next->valuedouble, item->child->next->next->valuedouble);
    }
}

static void show_info(Scope *scope, const Arguments *arguments) {
    if (is_soft_body(scope, arguments->operands[0], NOWHERE)) {
        describe_soft_body(arguments);
        return;
    }
    const Model *model = model_load(scope, arguments->operands[0], NOWHERE);
    const cJSON *json = describe(scope, model);
    if (option_text(arguments, "json")) {
        puts(json_text(scope, json, true));
        return;
    }
    const char *obstacle = cJSON_GetStringValue(cJSON_GetObjectItem(json, "ode_obstacle"));
    printf("%s: %d bones, %d degrees of freedom, %d muscles, %.4g kg\n", model->body->name,
           model->skeleton->bone_count - 1, model->skeleton->dof_count, model->musculature->muscle_count,
           body_mass(model->body));
    printf("Engine: %s%s\n", cJSON_GetStringValue(cJSON_GetObjectItem(json, "engine")),
           obstacle ? scope_format(scope, " (ODE cannot hold it: %s)", obstacle) : "");
    print_list(json, "effectors", "Effectors");
    print_list(json, "eyes", "Eyes");
    print_list(json, "synergy_names", "Synergies");
    print_list(json, "approximations", "Approximations");
    print_list(json, "ignored", "Left out or approximated by the import");
}

const Command INFO_COMMAND = {
    .name = "info",
    .summary = "Describe a body, and what its import left out",
    .operands = {"BODY"},
    .options = {{"json", NULL, "print JSON, which also names every bone, coordinate and muscle"}},
    .details = BODY_HELP,
    .example = "sinew info neck --json",
    .run = show_info,
};
