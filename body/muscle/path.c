#include "body/muscle/path.h"

bool path_is_plain(const Path *path) {
    for (int p = 0; p < path->point_count; p++)
        if (path->points[p].moves || path->points[p].condition >= 0)
            return false;
    return !path->wrap_count;
}

static bool point_counts(const PathPoint *point, const Pose *pose) {
    if (point->condition < 0)
        return true;
    double value = pose->coordinates[point->condition].value;
    return value >= point->low - 1e-5 && value <= point->high + 1e-5;
}

void path_trace(const Path *path, const Pose *pose, Trace *trace, Drawing *drawing) {
    trace->length = 0;
    trace->stretch_count = trace->slip_count = 0;
    if (drawing)
        drawing->count = 0;
    Vec3 before = {0};
    int before_bone = -1;
    for (int p = 0; p < path->point_count; p++) {
        const PathPoint *point = &path->points[p];
        if (!point_counts(point, pose))
            continue;
        Vec3 at = frame_apply(&pose->frames[point->bone], point->at);
        if (before_bone >= 0) {
            trace->length += vec_distance(at, before);
            if (before_bone != point->bone)
                trace->stretches[trace->stretch_count++] =
                    (Stretch){before_bone, point->bone, wrench_at(at, vec_unit(vec_sub(at, before)))};
        }
        before = at;
        before_bone = point->bone;
        if (drawing) {
            drawing->points[drawing->count] = at;
            drawing->bones[drawing->count++] = point->bone;
        }
    }
}

void trace_add_arms(const Trace *trace, const Pose *pose, double *arms) {
    const Skeleton *skeleton = pose->skeleton;
    for (const Stretch *s = trace->stretches; s < trace->stretches + trace->stretch_count; s++) {
        double sign;
        for (int from = skeleton->links[s->from].last_mobility, to = skeleton->links[s->to].last_mobility;
             from != to;) {
            int m = skeleton_walk(skeleton, &from, &to, &sign);
            arms[skeleton->mobilities[m].dof] -= sign * spatial_dot(pose->motions[m], s->wrench);
        }
    }
    for (int i = 0; i < trace->slip_count; i++)
        arms[trace->slips[i].dof] -= trace->slips[i].slope;
}

static void mark_between(const Skeleton *skeleton, int a, int b, bool *marks) {
    double sign;
    for (int from = skeleton->links[a].last_mobility, to = skeleton->links[b].last_mobility; from != to;)
        marks[skeleton->mobilities[skeleton_walk(skeleton, &from, &to, &sign)].dof] = true;
}

void path_mark_dofs(const Path *path, const Skeleton *skeleton, bool *marks) {
    int origin = path->points[0].bone;
    for (int p = 0; p < path->point_count; p++) {
        const PathPoint *point = &path->points[p];
        mark_between(skeleton, origin, point->bone, marks);
        for (int i = 0; i < 3 && point->moves; i++)
            if (point->moves[i].coordinate >= 0 && skeleton->dof_of[point->moves[i].coordinate] >= 0)
                marks[skeleton->dof_of[point->moves[i].coordinate]] = true;
    }
    for (int w = 0; w < path->wrap_count; w++)
        mark_between(skeleton, origin, skeleton->body->wraps[path->wraps[w].wrap].bone, marks);
}
