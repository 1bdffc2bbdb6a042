// The keys `fat` and `skin` of a scenario's `tissue`.
#include "base/file.h"
#include "body/tissue/skin.h"

static const double MOST_FAT = 0.05;
const char *const AXIS_NAMES[] = {"x", "y", "z", "-x", "-y", "-z", NULL};

Mat3 skin_axes(int forward, int up) {
    Vec3 x = vec_scale(vec_axis(forward % 3), forward < 3 ? 1 : -1),
         y = vec_scale(vec_axis(up % 3), up < 3 ? 1 : -1);
    return mat_transpose((Mat3){x, y, vec_cross(x, y)});
}

static int read_axis(Scope *scope, const Yml *skin, const char *key, const char *otherwise) {
    const Yml *node = yml_find(skin, key);
    const char *word = node ? yml_text(node) : otherwise;
    return choose_word(scope, word + (*word == '+'), AXIS_NAMES, "axis", node ? node->place : NOWHERE);
}

// A mesh may stand beyond a joint's range, as a T-pose does.
static const double *read_pose(Scope *scope, const Skeleton *skeleton, const Yml *pose) {
    const Body *body = skeleton->body;
    double *q = COPY(scope, double, skeleton->rest, skeleton->dof_count);
    for (int i = 0; i < yml_map(pose); i++) {
        const Yml *item = &pose->items[i];
        int c = names_require(scope, &body->coordinate_names, item->key, "coordinate", item->place);
        if (!coordinate_is_free(&body->coordinates[c]))
            fail(scope, item->place, "'%s' is locked or follows another coordinate; leave it out", item->key);
        q[skeleton->dof_of[c]] =
            body->coordinates[c].slides ? yml_number(item, -10, 10) : DEGREE * yml_number(item, -180, 180);
    }
    return q;
}

static double read_fat(Scope *scope, const Yml *node) {
    double fat = node ? yml_number(node, 0, LARGEST) : USUAL_FAT;
    if (node && fat > MOST_FAT)
        fail(scope, node->place, "`fat` is a thickness in metres, up to %g; for 10 mm, write 0.01", MOST_FAT);
    return fat;
}

SkinSettings skin_settings_read(Scope *scope, const Model *model, const Yml *tissue) {
    SkinSettings settings = {
        .fat = read_fat(scope, yml_find(tissue, "fat")), .scale = 1, .axes = MAT3_IDENTITY, .fit = true};
    const Yml *skin = yml_find(tissue, "skin");
    if (!skin)
        return settings;
    if (skin->kind != YML_SCALAR)
        yml_allow(skin, WORDS("file", "scale", "forward", "up", "pose", "fit"));
    const Yml *file = skin->kind == YML_SCALAR ? skin : yml_require(skin, "file");
    settings.place = file->place;
    settings.file = path_beside(scope, file->place.file, yml_text(file));
    scope_add_input(scope, settings.file); // it is read only once the work has begun
    if (!file_exists(settings.file))
        fail(scope, file->place, "there is no file %s; give the mesh's path from %s", settings.file,
             file->place.file ? "this file's folder" : "the working folder");
    if (skin->kind == YML_SCALAR)
        return settings;
    int forward = read_axis(scope, skin, "forward", "x"), up = read_axis(scope, skin, "up", "y");
    if (forward % 3 == up % 3)
        fail(scope, skin->place, "`forward` is %s and `up` is %s; give two different axes",
             AXIS_NAMES[forward], AXIS_NAMES[up]);
    settings.axes = skin_axes(forward, up);
    settings.scale = yml_number_or(skin, "scale", 1e-6, 1e6, 1);
    settings.fit = yml_flag_or(skin, "fit", true);
    if (yml_find(skin, "pose"))
        settings.q = read_pose(scope, model->skeleton, yml_find(skin, "pose"));
    return settings;
}
