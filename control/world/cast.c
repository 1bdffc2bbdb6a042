#include "control/world/cast.h"

#include "base/text.h"
#include "body/import/load.h"

// A walker's arms: the coordinates, how far they swing, and how far they stay bent.
static const struct {
    const char *name;
    double swing, bend;
} SWINGS[SWING_JOINTS] = {{"shoulder_flexion_r", 14 * DEGREE, -2 * DEGREE},
                          {"shoulder_flexion_l", -14 * DEGREE, -2 * DEGREE},
                          {"elbow_flexion_r", 9 * DEGREE, 16 * DEGREE},
                          {"elbow_flexion_l", -9 * DEGREE, 16 * DEGREE}};
static const double MATCHED_WITHIN = 0.005; // metres

Jet swing_angle(int joint, Jet swing, double vigour) {
    double size = SWINGS[joint].swing;
    return (Jet){SWINGS[joint].bend * vigour + size * swing.value, size * swing.slope,
                 size * swing.second_derivative};
}

static Level level_for(Scope *scope, const Model *whole, const Model *model, const Controller *controller) {
    Level level = {model,
                   controller,
                   head_map_create(scope, model, &controller->workspace),
                   NEW(scope, int, model->skeleton->dof_count),
                   NEW(scope, int, model->musculature->muscle_count),
                   {0}};
    for (int d = 0; d < model->skeleton->dof_count; d++) {
        const char *name = skeleton_coordinate(model->skeleton, d)->name;
        if ((level.dofs[d] = skeleton_free_dof(whole->skeleton, name)) < 0)
            fail(scope, IN_FILE(model->body->path),
                 "this cannot stand in for '%s', which has no free coordinate '%s'; give a part of that body",
                 whole->body->name, name);
    }
    for (int m = 0; m < model->musculature->muscle_count; m++)
        level.muscles[m] = names_exact(&whole->body->muscle_names, model->body->muscles[m].name);
    for (int i = 0; i < SWING_JOINTS; i++)
        level.swing_dofs[i] = skeleton_free_dof(model->skeleton, SWINGS[i].name);
    return level;
}

static Level load_level(Scope *scope, const Model *whole, const char *body, const char *nets) {
    const Model *model = model_load(scope, body, NOWHERE);
    nets = nets ? nets : controller_bundled(scope, model);
    whole = whole ? whole : model;
    for (int b = 1; b < model->skeleton->bone_count; b++) {
        int same = names_exact(&whole->body->bone_names, model->body->bones[b].name);
        if (same >= 0 && vec_distance(model->skeleton->rest_frames[b].origin,
                                      whole->skeleton->rest_frames[same].origin) > MATCHED_WITHIN)
            fail(scope, IN_FILE(model->body->path),
                 "this cannot stand in for '%s', whose '%s' is elsewhere; give a part of that body",
                 whole->body->name, model->body->bones[b].name);
    }
    return level_for(scope, whole, model,
                     nets ? controller_load(scope, model, nets, body, NOWHERE)
                          : controller_untrained(scope, model));
}

static uint64_t digest_of(uint64_t hash, const Level *level) {
    if (!level->model)
        return hash;
    hash = hash_bytes(hash, &level->model->hash, sizeof level->model->hash);
    for (int i = 0; i < level->controller->region_count * NET_KINDS; i++)
        hash = hash_bytes(hash, level->controller->regions[i / NET_KINDS].nets[i % NET_KINDS]->weights,
                          sizeof(float));
    return hash;
}

static void name_values(Scope *scope, Channel *channel, const char *owner, const char *const *parts) {
    for (; *parts; parts++)
        *APPEND(scope, channel->names, channel->size) =
            owner ? scope_format(scope, "%s.%s", owner, *parts) : *parts;
}

static void list_channels(Scope *scope, Cast *cast) {
    static const char *const NAMES[] = {"q",         "speed",  "excitation", "activation", "force",
                                        "effectors", "head",   "gaze",       "target",     "root",
                                        "tone",      "detail", "time"};
    static const char *const POSE[] = {"x", "y", "z", "qx", "qy", "qz", "qw", NULL},
                             *const POINT[] = {"x", "y", "z", NULL},
                             *const ROOT[] = {"x", "y", "z", "heading", NULL};
    const Body *body = cast->model->body;
    for (ChannelKind kind = 0; kind < CHANNELS; kind++) {
        Channel *channel = &cast->channels[kind];
        channel->name = NAMES[kind];
        for (int d = 0; d < cast->model->skeleton->dof_count && kind <= CHANNEL_SPEED; d++)
            name_values(scope, channel, NULL, WORDS(skeleton_coordinate(cast->model->skeleton, d)->name));
        for (int m = 0; m < body->muscle_names.count && kind >= CHANNEL_EXCITATION && kind <= CHANNEL_FORCE;
             m++)
            name_values(scope, channel, NULL, WORDS(body->muscles[m].name));
        for (int e = 0; e < body->effector_names.count && kind == CHANNEL_EFFECTORS; e++)
            name_values(scope, channel, body->effectors[e].name, POSE);
        if (kind >= CHANNEL_HEAD && kind <= CHANNEL_TARGET && cast->head >= 0)
            name_values(scope, channel, NULL, kind == CHANNEL_HEAD ? POSE : POINT);
        if (kind >= CHANNEL_ROOT)
            name_values(scope, channel, NULL, kind == CHANNEL_ROOT ? ROOT : WORDS(NAMES[kind]));
    }
}

int cast_channel(const Cast *cast, const char *name) {
    for (int kind = 0; kind < CHANNELS && cast && name; kind++)
        if (text_same(cast->channels[kind].name, name))
            return kind;
    return -1;
}

// A body that is no more than a neck, or an upper body, serves as its own stand-in.
static void find_stand_ins(Scope *scope, Cast *cast, const sinew_model_def *def) {
    const Model *model = cast->model;
    const Level *full = &cast->levels[SINEW_DETAIL_FULL];
    bool bundled = controller_bundled(scope, model), hands = model->limbs->hands,
         legs = cast->figure.has_legs;
    const char *neck = def->neck ? def->neck : bundled && hands && full->head_map ? "neck" : NULL;
    const char *upper = def->upper_body ? def->upper_body : bundled && legs ? "upper-body" : NULL;
    cast->levels[SINEW_DETAIL_NECK] = neck ? load_level(scope, model, neck, NULL)
                                      : full->head_map && !hands && !legs ? *full
                                                                          : (Level){0};
    cast->levels[SINEW_DETAIL_UPPER_BODY] = upper            ? load_level(scope, model, upper, NULL)
                                            : hands && !legs ? *full
                                                             : (Level){0};
}

// The neck and the swinging arms move at every level.
static bool *find_bends(Scope *scope, const Cast *cast, const Level *level) {
    const Skeleton *skeleton = cast->model->skeleton;
    const Level *full = &cast->levels[SINEW_DETAIL_FULL];
    bool *moves = NEW(scope, bool, skeleton->dof_count), *bends = NEW(scope, bool, skeleton->bone_count);
    for (int d = 0; level->model && d < level->model->skeleton->dof_count; d++)
        moves[level->dofs[d]] = true;
    for (int i = 0; full->head_map && i < full->head_map->dof_count; i++)
        moves[full->head_map->dofs[i]] = true;
    for (int i = 0; i < SWING_JOINTS; i++)
        if (full->swing_dofs[i] >= 0)
            moves[full->swing_dofs[i]] = true;
    for (int m = 0; m < skeleton->mobility_count; m++)
        bends[skeleton->mobilities[m].bone] |= moves[skeleton->mobilities[m].dof];
    return bends;
}

Cast *cast_load(Scope *scope, const sinew_model_def *def) {
    Level full = load_level(scope, NULL, def->body, def->nets);
    const Model *model = full.model;
    Cast *cast = NEW(scope, Cast, 1);
    *cast = (Cast){.scope = scope,
                   .model = model,
                   .digest = HASH_START,
                   .levels = {full},
                   .head = body_head(model->body)};
    if (cast->head >= 0)
        cast->eyes = head_in(pose_create(scope, model->skeleton)).centre;
    cast->eye_range = model->body->eye_names.count ? model->body->eyes->range : 0;
    cast->figure = figure_create(scope, model->skeleton);
    find_stand_ins(scope, cast, def);
    for (int detail = 0; detail < DETAILS; detail++) {
        cast->digest = digest_of(cast->digest, &cast->levels[detail]);
        cast->bends[detail] = find_bends(scope, cast, &cast->levels[detail]);
    }
    list_channels(scope, cast);
    return cast;
}
