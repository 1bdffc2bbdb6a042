// The mean gait cycle of whatever walking a scene holds, beside people's. A heel is taken to strike when the
// foot is farthest ahead of the pelvis (Zeni, Richards and Higginson 2008), so no ground forces are needed.
#include "tools/scene/page.h"
#include "tools/subject/segments.h"
#include "training/gait/norms.h"

enum { JOINTS = 3 }; // hip, knee and ankle
// A foot must swing this many metres from behind to ahead, and the stride last between these many seconds.
static const double LEAST_SWING = 0.3, QUICKEST = 0.6, SLOWEST = 2.2;
static const double LEAST_KNEE = 20 * DEGREE; // through which it bends
static const double TYPICAL = 0.75;           // of the longest swing; shorter ones start, stop or turn

typedef struct {
    const Scene *scene;
    int pelvis, foot;
    int dofs[JOINTS];
    double signs[JOINTS]; // that make flexion and dorsiflexion positive
} StrideLeg;

typedef struct {
    int from, to; // frames
    double swing; // m
} Stride;

// Each joint's dof is the one that turns its bone most nearly about z. False if the leg lacks one.
static bool find_joints(const Build *build, const Pose *rest, int side, StrideLeg *leg) {
    const Skeleton *skeleton = rest->skeleton;
    for (int j = 0; j < JOINTS; j++) {
        int bone = build_bone(build, (SegmentKind[]){SEGMENT_THIGH, SEGMENT_SHANK, SEGMENT_FOOT}[j], side);
        double best = 0.7;
        leg->dofs[j] = -1;
        for (int m = 0; m < skeleton->mobility_count; m++) {
            double turn = rest->motions[m].angular.z;
            if (skeleton->mobilities[m].bone != bone || fabs(turn) <= best)
                continue;
            best = fabs(turn);
            leg->dofs[j] = skeleton->mobilities[m].dof;
            leg->signs[j] = copysign(1, j == 1 ? -turn : turn);
        }
        if (leg->dofs[j] < 0)
            return false;
        leg->foot = bone;
    }
    return true;
}

static double lead_at(const StrideLeg *leg, int frame) {
    Frame pelvis = scene_node(leg->scene, frame, leg->pelvis);
    Vec3 right =
        mat_apply(&pelvis.rotation,
                  mat_unapply(&leg->scene->model->skeleton->rest_frames[leg->pelvis].rotation, vec_axis(2)));
    return vec_dot(vec_sub(scene_node(leg->scene, frame, leg->foot).origin, pelvis.origin),
                   vec_cross(vec_axis(1), right));
}

static double angle_at(const StrideLeg *leg, int joint, int frame) {
    return leg->signs[joint] *
           leg->scene->coordinates[frame * leg->scene->model->skeleton->dof_count + leg->dofs[joint]];
}

static bool is_stride(const StrideLeg *leg, Stride stride) {
    double least = INFINITY, most = -INFINITY,
           time = leg->scene->times[stride.to] - leg->scene->times[stride.from];
    for (int f = stride.from; f < stride.to; f++) {
        least = fmin(least, angle_at(leg, 1, f));
        most = fmax(most, angle_at(leg, 1, f));
    }
    return time > QUICKEST && time < SLOWEST && most - least > LEAST_KNEE;
}

// A peak counts once the foot has gone back from it by a third of the least swing.
static Stride *find_strides(Scope *scope, const StrideLeg *leg, int *count) {
    Stride *strides = NULL;
    int last = -1, peak = 0;
    double behind = INFINITY;
    for (int f = 0; f < leg->scene->frame_count; f++) {
        double lead = lead_at(leg, f), highest = lead_at(leg, peak);
        if (lead < behind && highest - behind < LEAST_SWING * (last < 0 ? 0.1 : 1)) {
            behind = lead;
            peak = f;
        } else if (lead > highest) {
            peak = f;
        } else if (highest - lead > LEAST_SWING / 3 &&
                   highest - behind >= LEAST_SWING * (last < 0 ? 0.1 : 1)) {
            Stride stride = {last, peak, highest - behind};
            if (last >= 0 && is_stride(leg, stride))
                *APPEND(scope, strides, *count) = stride;
            last = peak;
            behind = lead;
            peak = f;
        }
    }
    return strides;
}

static void add_stride(const StrideLeg *leg, Stride stride, double sums[JOINTS][STRIDE_POINTS]) {
    const float *times = leg->scene->times;
    for (int point = 0, f = stride.from; point < STRIDE_POINTS; point++) {
        double time = lerp(times[stride.from], times[stride.to], (double)point / STRIDE_POINTS);
        while (times[f + 1] < time)
            f++;
        for (int j = 0; j < JOINTS; j++)
            sums[j][point] += lerp(angle_at(leg, j, f), angle_at(leg, j, f + 1),
                                   (time - times[f]) / (times[f + 1] - times[f]));
    }
}

static void add_curves(cJSON *json, double curves[JOINTS][STRIDE_POINTS], double scale) {
    cJSON *angles = cJSON_AddArrayToObject(json, "angles");
    for (int j = 0; j < JOINTS; j++) {
        for (int i = 0; i < STRIDE_POINTS; i++)
            curves[j][i] = round(10 * scale * curves[j][i] / DEGREE) / 10;
        cJSON_AddItemToArray(angles, cJSON_CreateDoubleArray(curves[j], STRIDE_POINTS));
    }
}

static void add_leg(Scope *scope, const StrideLeg *leg, const char *name, cJSON *list) {
    int count = 0, used = 0;
    const Stride *strides = find_strides(scope, leg, &count);
    double longest = 0, sums[JOINTS][STRIDE_POINTS] = {0};
    for (int i = 0; i < count; i++)
        longest = fmax(longest, strides[i].swing);
    for (int i = 0; i < count; i++)
        if (strides[i].swing >= TYPICAL * longest) {
            add_stride(leg, strides[i], sums);
            used++;
        }
    if (!used)
        return;
    cJSON *json = json_append(list);
    cJSON_AddStringToObject(json, "name", name);
    cJSON_AddNumberToObject(json, "count", used);
    add_curves(json, sums, 1.0 / used);
}

void page_add_strides(Scope *scope, const Scene *scene, cJSON *list) {
    Build build = build_find(scope, scene->model->skeleton);
    const Pose *rest = pose_create(scope, scene->model->skeleton);
    for (int side = 1; side >= -1; side -= 2) {
        StrideLeg leg = {scene, .pelvis = build_bone(&build, SEGMENT_PELVIS, 0)};
        if (scene->coordinates && leg.pelvis >= 0 && find_joints(&build, rest, side, &leg))
            add_leg(scope, &leg, side > 0 ? "right" : "left", list);
    }
    if (!list->child)
        return;
    double usual[JOINTS][STRIDE_POINTS];
    for (int j = 0; j < JOINTS; j++)
        usual_curve(CURVE_HIP + j, usual[j]);
    cJSON *json = json_append(list);
    cJSON_AddStringToObject(json, "name", "people");
    add_curves(json, usual, 1);
}
