// Weights are heat that spreads over the skin from the nearest bone.
#include "body/tissue/skinning.h"

#include "body/tissue/closed_mesh.h"
#include "body/tissue/nearest.h"

enum { SWEEPS = 60, KEPT = 8 };
// In metres: between the points that stand for a bone, and the least width of a blend.
static const double SPACING = 0.008, LEAST_BLEND = 0.012;

// The few largest weights of a vertex, heaviest first.
typedef struct {
    int bones[KEPT];
    float weights[KEPT];
} Heat;

// Bones that are fixed to one another count as the first of them.
static int mover_of(const Skeleton *skeleton, int bone) {
    int mobility = skeleton->links[bone].last_mobility;
    return mobility < 0 ? GROUND : skeleton->mobilities[mobility].bone;
}

// Looks from under the skin, so that a bone across a gap is not taken for the nearest.
static void find_sources(Scope *scope, const Flesh *flesh, int *sources, double *depths) {
    const Skeleton *skeleton = flesh->model->skeleton;
    Vec3 *points = NULL, *normals = mesh_normals(scope, &flesh->skin);
    int *owners = NULL, total = 0, owned = 0;
    for (int b = 0; b < skeleton->bone_count; b++) {
        int count = 0;
        const Vec3 *own = flesh->covered[b] ? mesh_scatter(scope, &flesh->bones[b], &flesh->bind->frames[b],
                                                           SPACING, &count)
                                            : NULL;
        for (int i = 0; i < count; i++) {
            *APPEND(scope, points, total) = own[i];
            *APPEND(scope, owners, owned) = mover_of(skeleton, b);
        }
    }
    const Nearest *nearest = nearest_create(scope, points, NULL, total);
    for (int v = 0; v < flesh->skin.vertex_count && total; v++) {
        Vec3 at = flesh->skin.vertices[v], any = {0};
        depths[v] = vec_distance(at, points[nearest_find(nearest, at, any, INFINITY)]);
        sources[v] = owners[nearest_find(nearest, vec_step(at, normals[v], -0.7 * depths[v]), any, INFINITY)];
    }
}

// Adds to `sums`, which has a value a bone, and lists each bone that it is the first to touch.
static void add_heat(float *sums, int *listed, int *count, int bone, float amount) {
    if (amount <= 0)
        return;
    if (sums[bone] == 0)
        listed[(*count)++] = bone;
    sums[bone] += amount;
}

// Empties `sums`.
static Heat hottest(float *sums, const int *listed, int count) {
    Heat heat = {0};
    float total = 0;
    for (int i = 0; i < count; i++) {
        float weight = sums[listed[i]];
        sums[listed[i]] = 0;
        total += weight;
        if (weight <= heat.weights[KEPT - 1] || weight < 1e-4f * total)
            continue;
        int k = KEPT - 1;
        for (; k > 0 && heat.weights[k - 1] < weight; k--) {
            heat.weights[k] = heat.weights[k - 1];
            heat.bones[k] = heat.bones[k - 1];
        }
        heat.weights[k] = weight;
        heat.bones[k] = listed[i];
    }
    for (int k = 0; k < KEPT; k++)
        heat.weights[k] /= total;
    return heat;
}

// Each loses the weight of the first that is left out, so that a bone fades away before it is dropped.
static SkinWeights heaviest(const Heat *heat) {
    SkinWeights kept = {0};
    float cut = 0.999f * heat->weights[SKIN_BONES], total = 0;
    for (int k = 0; k < SKIN_BONES; k++)
        total += heat->weights[k] - cut;
    for (int k = 0; k < SKIN_BONES; k++) {
        kept.bones[k] = heat->bones[k];
        kept.weights[k] = (heat->weights[k] - cut) / total;
    }
    return kept;
}

Skinning *skinning_create(Scope *scope, const Flesh *flesh) {
    const Mesh *skin = &flesh->skin;
    int count = skin->vertex_count, bones = flesh->model->skeleton->bone_count;
    Skinning *skinning = NEW(scope, Skinning, 1);
    *skinning = (Skinning){flesh, NEW(scope, SkinWeights, count)};
    Scope *scratch = scope_child(scope);
    int *sources = NEW(scratch, int, count), *listed = NEW(scratch, int, bones);
    double *depths = NEW(scratch, double, count);
    float *sums = NEW(scratch, float, bones), *pulls = NEW(scratch, float, count);
    Heat *heat = NEW(scratch, Heat, count);
    Fans fans = mesh_fans(scratch, skin);
    find_sources(scratch, flesh, sources, depths);
    for (int v = 0; v < count; v++) {
        heat[v] = (Heat){{sources[v]}, {1}};
        pulls[v] = 1e-9f;
        EACH_WEDGE(w, &fans, v) {
            pulls[v] += (float)square(vec_distance(skin->vertices[v], skin->vertices[w->next]) /
                                      (LEAST_BLEND + 0.7 * depths[v])) /
                        4;
        }
    }
    for (int sweep = 0; sweep < SWEEPS; sweep++)
        for (int i = 0; i < count; i++) {
            int v = sweep % 2 ? i : count - 1 - i, touched = 0;
            add_heat(sums, listed, &touched, sources[v], pulls[v]);
            EACH_WEDGE(w, &fans, v) {
                for (int k = 0; k < KEPT && heat[w->next].weights[k] > 0; k++)
                    add_heat(sums, listed, &touched, heat[w->next].bones[k], heat[w->next].weights[k]);
            }
            heat[v] = hottest(sums, listed, touched);
        }
    for (int v = 0; v < count; v++)
        skinning->weights[v] = heaviest(&heat[v]);
    scope_destroy(scratch);
    return skinning;
}

void skinning_moves(const Skinning *skinning, const Pose *pose, Frame *moves) {
    for (int b = 0; b < pose->skeleton->bone_count; b++)
        moves[b] = frame_mul(pose->frames[b], frame_inverse(skinning->flesh->bind->frames[b]));
}

Frame skinning_blend(const Skinning *skinning, const Frame *moves, int vertex) {
    const SkinWeights *w = &skinning->weights[vertex];
    Frame sum = {0};
    for (int k = 0; k < SKIN_BONES && w->weights[k] > 0; k++) {
        const Frame *move = &moves[w->bones[k]];
        sum.rotation.x = vec_step(sum.rotation.x, move->rotation.x, w->weights[k]);
        sum.rotation.y = vec_step(sum.rotation.y, move->rotation.y, w->weights[k]);
        sum.rotation.z = vec_step(sum.rotation.z, move->rotation.z, w->weights[k]);
        sum.origin = vec_step(sum.origin, move->origin, w->weights[k]);
    }
    return sum;
}

void skinning_apply(const Skinning *skinning, const Frame *moves, Vec3 *vertices) {
    const Mesh *skin = &skinning->flesh->skin;
    for (int v = 0; v < skin->vertex_count; v++) {
        Frame blend = skinning_blend(skinning, moves, v);
        vertices[v] = frame_apply(&blend, skin->vertices[v]);
    }
}
