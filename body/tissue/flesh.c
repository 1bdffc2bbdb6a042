#include "body/tissue/flesh.h"

#include "body/tissue/bellies.h"
#include "body/tissue/skin.h"

// Keeps of each belly its longest stretch under the skin.
static void trim_bellies(Flesh *flesh, const Interior *interior) {
    int kept = 0;
    for (int b = 0; b < flesh->belly_count; b++) {
        Belly whole = flesh->bellies[b], best = {0};
        for (int i = 0, run = 0; i < whole.count; i++) {
            run = interior_holds(interior, whole.points[i].at) ? run + 1 : 0;
            if (run > best.count)
                best = (Belly){whole.muscle, whole.points + i + 1 - run, run};
        }
        if (best.count >= 2)
            flesh->bellies[kept++] = best;
    }
    flesh->belly_count = kept;
}

// Draws in toward its path any part of a muscle's surface that stands out of the skin.
static void tuck_in(const Interior *interior, const Belly *belly, Vec3 *vertices, int count) {
    for (int v = 0; v < count; v++) {
        Vec3 centre = belly->points[v / (count / belly->count)].at;
        for (int tries = 0; tries < 20 && !interior_holds(interior, vec_lerp(centre, vertices[v], 1.1));
             tries++)
            vertices[v] = vec_lerp(centre, vertices[v], 0.8);
    }
}

static void add_surfaces(Scope *scope, Flesh *flesh, const Interior *interior) {
    int labelled = 0;
    for (const Belly *belly = flesh->bellies; belly < flesh->bellies + flesh->belly_count; belly++) {
        belly_add_surface(scope, &flesh->muscles, belly);
        tuck_in(interior, belly, flesh->muscles.vertices + labelled, flesh->muscles.vertex_count - labelled);
        while (labelled < flesh->muscles.vertex_count)
            *APPEND(scope, flesh->muscle_of, labelled) = belly->muscle;
    }
}

Flesh *flesh_create(Scope *scope, const Model *model, const SkinSettings *settings) {
    const Skeleton *skeleton = model->skeleton;
    Scope *scratch = scope_child(scope);
    Segments segments = segments_find(scratch, skeleton);
    Pose *bind = spread_pose(scope, skeleton, &segments);
    if (settings->q)
        pose_set(bind, settings->q, NULL);
    Flesh *flesh = NEW(scope, Flesh, 1);
    *flesh = (Flesh){.model = model,
                     .bind = bind,
                     .bellies = NEW(scope, Belly, model->body->muscle_names.count),
                     .belly_count = model->body->muscle_names.count,
                     .bones = bone_meshes(scope, skeleton),
                     .covered = NEW(scope, bool, skeleton->bone_count)};
    for (int m = 0; m < flesh->belly_count; m++)
        flesh->bellies[m] = belly_create(scope, model, bind, m);
    flesh->skin = skin_generate(scope, flesh, &segments, settings->fat);
    const Interior *interior = interior_create(scratch, &flesh->skin);
    for (int b = 0; b < skeleton->bone_count; b++)
        for (int v = 0; v < flesh->bones[b].vertex_count && !flesh->covered[b]; v += 7)
            flesh->covered[b] =
                interior_holds(interior, frame_apply(&bind->frames[b], flesh->bones[b].vertices[v]));
    trim_bellies(flesh, interior);
    add_surfaces(scope, flesh, interior);
    scope_destroy(scratch);
    return flesh;
}
