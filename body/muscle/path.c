#include "body/muscle/path.h"

#include "body/muscle/wrap_series.h"

bool path_is_plain(const Path *path) {
    for (int p = 0; p < path->point_count; p++)
        if (path->points[p].moves || path->points[p].condition >= 0)
            return false;
    return !path->wrap_count;
}

bool path_point_counts(const PathPoint *point, const Pose *pose) {
    if (point->condition < 0)
        return true;
    double value = pose->coordinates[point->condition].value;
    return value >= point->low - 1e-5 && value <= point->high + 1e-5;
}

// A point that counts in this pose.
typedef struct {
    int index, bone;
    Vec3 at;
    Vec3 slope; // of the length, by its position
    Jet moves[3];
} Node;

// As in OpenSim, a moving point stays put once its coordinate has left its range.
static Jet moved(const Pose *pose, const Driven *driven) {
    if (driven->coordinate < 0)
        return pose_driven(pose, driven);
    const Coordinate *coordinate = &pose->skeleton->body->coordinates[driven->coordinate];
    Jet value = pose->coordinates[driven->coordinate];
    double held = clamp(value.value, coordinate->low, coordinate->high);
    return function_of(&driven->function, held == value.value ? value : (Jet){held, 0, 0});
}

// Returns how many there are.
static int place_nodes(const Path *path, const Pose *pose, Node *nodes) {
    int count = 0;
    for (int p = 0; p < path->point_count; p++) {
        const PathPoint *point = &path->points[p];
        if (!path_point_counts(point, pose))
            continue;
        Node *node = &nodes[count++];
        Vec3 at = point->at;
        if (point->moves) {
            for (int i = 0; i < 3; i++)
                node->moves[i] = moved(pose, &point->moves[i]);
            at = vec3(node->moves[0].value, node->moves[1].value, node->moves[2].value);
        }
        node->index = p;
        node->bone = point->bone;
        node->at = frame_apply(&pose->frames[point->bone], at);
        node->slope = vec3(0, 0, 0);
    }
    return count;
}

static void add_stretch(Trace *trace, int from, int to, Vec3 at, Vec3 slope) {
    if (from != to)
        trace->stretches[trace->stretch_count++] = (Stretch){from, to, wrench_at(at, slope)};
}

// Two of a path's points in the rest pose, in a wrap object's frame. Choices that are made there never jump.
static void place_at_rest(const Skeleton *skeleton, const Wrap *wrap, const PathPoint *from,
                          const PathPoint *to, Vec3 ends[2]) {
    for (int end = 0; end < 2; end++) {
        const PathPoint *point = end ? to : from;
        double at[3] = {point->at.x, point->at.y, point->at.z};
        for (int i = 0; i < 3 && point->moves; i++) {
            int c = point->moves[i].coordinate;
            at[i] =
                function_at(&point->moves[i].function, c < 0 ? 0 : skeleton->body->coordinates[c].rest).value;
        }
        Vec3 world = frame_apply(&skeleton->rest_frames[point->bone], vec_from(at));
        ends[end] = frame_unapply(&wrap->frame, frame_unapply(&skeleton->rest_frames[wrap->bone], world));
    }
}

// A path passes a pulley once. The stretch nearest it at rest shows which way, and the other stretches are
// held only while they run that way too: a path that curls back behind the pulley is not drawn round again.
Obstacle path_obstacle(const Path *path, const Skeleton *skeleton, const PathWrap *use, int from, int to) {
    Obstacle obstacle = {&skeleton->body->wraps[use->wrap], use->method, 0, {0, 0, 0}};
    if (!wrap_is_pulley(obstacle.wrap) || (from == use->first && to == use->last))
        return obstacle;
    double least = INFINITY;
    for (int p = use->first; p < use->last; p++) {
        Vec3 ends[2];
        place_at_rest(skeleton, obstacle.wrap, &path->points[p], &path->points[p + 1], ends);
        double distance = wrap_clearance(obstacle.wrap, ends);
        if (distance < least) {
            least = distance;
            obstacle.crossing = from <= p && p < to ? 0 : wrap_crossing(obstacle.wrap, ends);
        }
    }
    return obstacle;
}

// Puts the objects in the order in which the stretch passes them at rest.
static void sort_series(const Skeleton *skeleton, const PathPoint *from, const PathPoint *to,
                        Series *series) {
    double shares[MOST_PATH_WRAPS];
    for (int next = 0; next < series->count; next++) {
        Obstacle obstacle = series->obstacles[next];
        Frame frame = series->frames[next];
        Vec3 ends[2];
        place_at_rest(skeleton, obstacle.wrap, from, to, ends);
        double share = wrap_station(obstacle.wrap, ends);
        int k = next;
        for (; k > 0 && shares[k - 1] > share; k--) {
            shares[k] = shares[k - 1];
            series->obstacles[k] = series->obstacles[k - 1];
            series->frames[k] = series->frames[k - 1];
        }
        shares[k] = share;
        series->obstacles[k] = obstacle;
        series->frames[k] = frame;
    }
}

// The objects that bear on the stretch from a node to the next. A lone one is left untested.
static void find_series(const Path *path, const Skeleton *skeleton, const Frame *frames, const Node *nodes,
                        Series *series) {
    int from = nodes[0].index, to = nodes[1].index;
    series->count = 0;
    series->ends[0] = nodes[0].at;
    series->ends[1] = nodes[1].at;
    for (int w = 0; w < path->wrap_count; w++)
        if (from >= path->wraps[w].first && to <= path->wraps[w].last) {
            series->obstacles[series->count] = path_obstacle(path, skeleton, &path->wraps[w], from, to);
            series->frames[series->count++] = frames[w];
        }
    if (series->count < 2)
        return;
    // The shortest way gives no warning before it changes sides, which would jolt the other objects' wraps.
    for (int k = 0; k < series->count; k++)
        series->obstacles[k].method = max_int(series->obstacles[k].method, WRAP_HYBRID);
    sort_series(skeleton, &path->points[from], &path->points[to], series);
    series_prune(series, skeleton->rest_frames);
}

static void pull_node(Trace *trace, int bone, Node *node, Vec3 slope) {
    add_stretch(trace, bone, node->bone, node->at, slope);
    node->slope = vec_add(node->slope, slope);
}

static void wrap_one(const Series *series, Node *nodes, Trace *trace, Arc *arc) {
    const Frame *frame = &series->frames[0];
    Vec3 ends[2] = {frame_unapply(frame, nodes[0].at), frame_unapply(frame, nodes[1].at)};
    Detour detour;
    if (!wrap_detour(&series->obstacles[0], ends, &detour, arc ? arc->points : NULL))
        return;
    trace->length += detour.excess;
    for (int i = 0; i < 2; i++)
        pull_node(trace, series->obstacles[0].wrap->bone, &nodes[i],
                  mat_apply(&frame->rotation, detour.slopes[i]));
    for (int i = 0; arc && i < ARC_POINTS; i++)
        arc->points[i] = frame_apply(frame, arc->points[i]);
    if (arc)
        arc->touches = true;
}

// The slopes are by motions relative to the first object's bone, so what is fixed to that bone needs none.
static void wrap_several(const Path *path, const Series *series, Node *nodes, Trace *trace, Arc *arcs) {
    double excess = series_excess(series, arcs);
    int base = series->obstacles[0].wrap->bone;
    trace->length += excess;
    for (int i = 0; i < 2; i++)
        if (nodes[i].bone != base || path->points[nodes[i].index].moves)
            pull_node(trace, base, &nodes[i], series_end_slope(series, excess, i));
    for (int k = 1; k < series->count; k++) {
        int bone = series->obstacles[k].wrap->bone, first = 0;
        while (series->obstacles[first].wrap->bone != bone)
            first++;
        if (first == k)
            trace->stretches[trace->stretch_count++] =
                (Stretch){base, bone, series_bone_slope(series, excess, bone)};
    }
}

static void draw_point(Drawing *drawing, Vec3 point, int bone) {
    drawing->points[drawing->count] = point;
    drawing->bones[drawing->count++] = bone;
}

// Wraps the stretch from a node to the next. Its arcs are drawn while they leave room for every node.
static void wrap_stretch(const Path *path, const Skeleton *skeleton, const Frame *frames, Node *nodes,
                         Trace *trace, Drawing *drawing) {
    Series series;
    Arc arcs[MOST_PATH_WRAPS];
    find_series(path, skeleton, frames, nodes, &series);
    arcs[0].touches = false;
    if (series.count == 1)
        wrap_one(&series, nodes, trace, drawing ? arcs : NULL);
    else if (series.count > 1)
        wrap_several(path, &series, nodes, trace, drawing ? arcs : NULL);
    int room = MOST_DRAWN_POINTS - (path->point_count - nodes[1].index);
    for (int k = 0; drawing && k < series.count && drawing->count + ARC_POINTS <= room; k++)
        for (int i = 0; arcs[k].touches && i < ARC_POINTS; i++)
            draw_point(drawing, arcs[k].points[i], series.obstacles[k].wrap->bone);
}

static void add_slips(const Path *path, const Pose *pose, const Node *node, Trace *trace) {
    const Driven *moves = path->points[node->index].moves;
    for (int i = 0; i < 3 && moves; i++) {
        int dof = moves[i].coordinate < 0 ? -1 : pose->skeleton->dof_of[moves[i].coordinate];
        if (dof >= 0)
            trace->slips[trace->slip_count++] =
                (Slip){dof, node->moves[i].slope *
                                vec_at(mat_unapply(&pose->frames[node->bone].rotation, node->slope), i)};
    }
}

void path_trace(const Path *path, const Pose *pose, Trace *trace, Drawing *drawing) {
    Node nodes[MOST_PATH_POINTS];
    int count = place_nodes(path, pose, nodes);
    trace->length = 0;
    trace->stretch_count = trace->slip_count = 0;
    for (Node *node = nodes + 1; node < nodes + count; node++) {
        Vec3 along = vec_sub(node->at, node[-1].at);
        double length = vec_length(along);
        trace->length += length;
        node->slope = vec_scale(along, length > 0 ? 1 / length : 0);
        node[-1].slope = vec_sub(node[-1].slope, node->slope);
        add_stretch(trace, node[-1].bone, node->bone, node->at, node->slope);
    }
    Frame frames[MOST_PATH_WRAPS];
    for (int w = 0; w < path->wrap_count; w++) {
        const Wrap *wrap = &pose->skeleton->body->wraps[path->wraps[w].wrap];
        frames[w] = frame_mul(pose->frames[wrap->bone], wrap->frame);
    }
    if (drawing)
        drawing->count = 0;
    for (int n = 0; n < count; n++) {
        if (drawing)
            draw_point(drawing, nodes[n].at, nodes[n].bone);
        if (n + 1 < count && path->wrap_count)
            wrap_stretch(path, pose->skeleton, frames, &nodes[n], trace, drawing);
        add_slips(path, pose, &nodes[n], trace);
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

void path_mark_dofs(const Path *path, const Skeleton *skeleton, bool *marks) {
    int origin = path->points[0].bone;
    for (int p = 0; p < path->point_count; p++) {
        const PathPoint *point = &path->points[p];
        skeleton_mark_between(skeleton, origin, point->bone, marks);
        for (int i = 0; i < 3 && point->moves; i++)
            if (point->moves[i].coordinate >= 0 && skeleton->dof_of[point->moves[i].coordinate] >= 0)
                marks[skeleton->dof_of[point->moves[i].coordinate]] = true;
    }
    for (int w = 0; w < path->wrap_count; w++)
        skeleton_mark_between(skeleton, origin, skeleton->body->wraps[path->wraps[w].wrap].bone, marks);
}
