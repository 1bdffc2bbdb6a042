#include "control/api/api.h"

static sinew_status load(const sinew_model_def *def, bool set_free, sinew_model **model) {
    *model = NULL;
    Scope *scope = scope_create();
    if (!scope)
        return api_refuse(SINEW_FAILED, "out of memory");
    if (CATCH(scope)) {
        sinew_status status = api_failure(scope);
        scope_destroy(scope);
        return status;
    }
    *model = set_free ? character_load_free(scope, def->body) : character_load(scope, def);
    return SINEW_OK;
}

sinew_status sinew_model_load(const sinew_model_def *def, sinew_model **model) {
    sinew_model_def settings;
    if (!api_read_def(&settings, sizeof settings, def) || !settings.body || !model)
        return api_refuse(
            SINEW_BAD_INPUT,
            "sinew_model_load needs a def with its size and body set, and a place for the model");
    return load(&settings, false, model);
}

sinew_status sinew_model_load_free(const char *body, sinew_model **model) {
    if (!body || !model)
        return api_refuse(SINEW_BAD_INPUT, "sinew_model_load_free needs a body, and a place for the model");
    return load(&(sinew_model_def){.body = body}, true, model);
}

void sinew_model_destroy(sinew_model *model) {
    scope_destroy(model ? model->scope : NULL);
}

int sinew_model_bone_count(const sinew_model *model) {
    return model ? model->model->skeleton->bone_count - 1 : 0;
}

const char *sinew_model_bone_name(const sinew_model *model, int bone) {
    return bone >= 0 && bone < sinew_model_bone_count(model) ? model->model->body->bones[bone + 1].name
                                                             : NULL;
}

int sinew_model_bone_parent(const sinew_model *model, int bone) {
    return bone >= 0 && bone < sinew_model_bone_count(model) ? model->model->body->bones[bone + 1].parent - 1
                                                             : -1;
}

int sinew_model_channel_size(const sinew_model *model, const char *channel) {
    int kind = character_channel(model, channel);
    return kind < 0 ? -1 : model->channels[kind].size;
}

const char *sinew_model_channel_name(const sinew_model *model, const char *channel, int index) {
    return index >= 0 && index < sinew_model_channel_size(model, channel)
               ? model->channels[character_channel(model, channel)].names[index]
               : NULL;
}
