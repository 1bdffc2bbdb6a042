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

// A point that counts in this pose.
typedef struct {
    int index, bone;
    Vec3 at;
    Vec3 slope; // of the length, by its position
    Jet moves[3];
} Node;

// Part of a drawing that goes round a wrap, after node `after`.
typedef struct {
    int after, bone;
    Vec3 points[ARC_POINTS];
} Arc;

typedef struct {
    Node nodes[MOST_PATH_POINTS];
    Arc arcs[MOST_PATH_WRAPS];
    int node_count, arc_count;
} Layout;

// As in OpenSim, a moving point stays put once its coordinate has left its range.
static Jet moved(const Pose *pose, const Driven *driven) {
    if (driven->coordinate < 0)
        return pose_driven(pose, driven);
    const Coordinate *coordinate = &pose->skeleton->body->coordinates[driven->coordinate];
    Jet value = pose->coordinates[driven->coordinate];
    double held = clamp(value.value, coordinate->low, coordinate->high);
    return function_of(&driven->function, held == value.value ? value : (Jet){held, 0, 0});
}

static void place_nodes(const Path *path, const Pose *pose, Layout *layout) {
    for (int p = 0; p < path->point_count; p++) {
        const PathPoint *point = &path->points[p];
        if (!point_counts(point, pose))
            continue;
        Node *node = &layout->nodes[layout->node_count++];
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
}

static void add_stretch(Trace *trace, int from, int to, Vec3 at, Vec3 slope) {
    if (from != to)
        trace->stretches[trace->stretch_count++] = (Stretch){from, to, wrench_at(at, slope)};
}

// One wrap against one stretch.
typedef struct {
    const Wrap *wrap;
    const Frame *frame;
    Vec3 ends[2]; // in that frame
    int unrolled; // the end that was unrolled from the leading cylinder, or -1
    Detour detour;
    Vec3 arc[ARC_POINTS];
} Contact;

static void keep_arc(Layout *layout, const Contact *contact, int after) {
    if (layout->arc_count == MOST_PATH_WRAPS)
        return;
    Arc *arc = &layout->arcs[layout->arc_count++];
    *arc = (Arc){.after = after, .bone = contact->wrap->bone};
    for (int i = 0; i < ARC_POINTS; i++)
        arc->points[i] = frame_apply(contact->frame, contact->arc[i]);
}

static double rest_distance(const Skeleton *skeleton, const PathPoint *point, const Wrap *wrap) {
    return vec_distance(frame_apply(&skeleton->rest_frames[point->bone], point->at),
                        frame_apply(&skeleton->rest_frames[wrap->bone], wrap->frame.origin));
}

// The cylinder nearest the stretch at rest, or NULL. Choosing at rest means that the choice never jumps.
static Contact *find_leader(const Skeleton *skeleton, const PathPoint *from, const PathPoint *to,
                            Contact *contacts, int count) {
    Contact *leader = NULL;
    double least = INFINITY;
    for (Contact *contact = contacts; contact < contacts + count && count > 1; contact++) {
        double distance =
            rest_distance(skeleton, from, contact->wrap) + rest_distance(skeleton, to, contact->wrap);
        if (contact->wrap->kind == WRAP_CYLINDER && distance < least) {
            least = distance;
            leader = contact;
        }
    }
    return leader;
}

static void pull_ends(const Contact *contact, double share, Contact *leader, Node *nodes, Trace *trace) {
    for (int i = 0; i < 2; i++) {
        Vec3 slope = vec_scale(mat_apply(&contact->frame->rotation, contact->detour.slopes[i]), share);
        if (i == contact->unrolled) {
            add_stretch(trace, contact->wrap->bone, leader->wrap->bone,
                        frame_apply(contact->frame, contact->ends[i]), slope);
            wrap_roll_up(leader->wrap, leader->ends, i, mat_unapply(&leader->frame->rotation, slope),
                         leader->detour.slopes);
        } else {
            add_stretch(trace, contact->wrap->bone, nodes[i].bone, nodes[i].at, slope);
            nodes[i].slope = vec_add(nodes[i].slope, slope);
        }
    }
}

// Wraps the stretch from node n to the next. One cylinder leads, and the other objects meet the path as that
// has deflected it. The way round several of those is longer than any one detour and shorter than their sum;
// it is taken as their 4-norm, which keeps it smooth.
static void wrap_stretch(const Path *path, const Pose *pose, const Frame *frames, int n, Layout *layout,
                         Trace *trace, bool draws) {
    const Skeleton *skeleton = pose->skeleton;
    Node *nodes = &layout->nodes[n];
    Contact contacts[MOST_PATH_WRAPS];
    int count = 0;
    for (int w = 0; w < path->wrap_count; w++) {
        if (nodes[0].index < path->wraps[w].first || nodes[1].index > path->wraps[w].last)
            continue;
        Contact *contact = &contacts[count++];
        contact->wrap = &skeleton->body->wraps[path->wraps[w].wrap];
        contact->frame = &frames[w];
        contact->unrolled = -1;
        for (int i = 0; i < 2; i++)
            contact->ends[i] = frame_unapply(&frames[w], nodes[i].at);
    }
    const PathPoint *from = &path->points[nodes[0].index];
    Contact *leader = find_leader(skeleton, from, &path->points[nodes[1].index], contacts, count);
    bool deflected =
        leader && wrap_detour(leader->wrap, leader->ends, &leader->detour, draws ? leader->arc : NULL);
    double sum = 0;
    for (Contact *contact = contacts; contact < contacts + count; contact++) {
        if (contact == leader)
            continue;
        if (deflected) {
            int end = contact->unrolled =
                rest_distance(skeleton, from, contact->wrap) < rest_distance(skeleton, from, leader->wrap);
            contact->ends[end] = frame_unapply(
                contact->frame, frame_apply(leader->frame, wrap_unroll(leader->wrap, leader->ends, end)));
        }
        if (!wrap_detour(contact->wrap, contact->ends, &contact->detour, draws ? contact->arc : NULL))
            contact->detour.excess = 0;
        sum += square(square(contact->detour.excess));
    }
    double excess = sqrt(sqrt(sum));
    for (const Contact *contact = contacts; contact < contacts + count && excess > 0; contact++) {
        double share = contact == leader ? 0 : contact->detour.excess / excess;
        if (share > 0)
            pull_ends(contact, share * share * share, leader, nodes, trace);
        if (draws && share > 0.6) // a much smaller detour lies within the larger
            keep_arc(layout, contact, n);
    }
    trace->length += excess + (deflected ? leader->detour.excess : 0);
    if (deflected)
        pull_ends(leader, 1, NULL, nodes, trace);
    if (deflected && draws)
        keep_arc(layout, leader, n);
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

static void draw_point(Drawing *drawing, Vec3 point, int bone) {
    drawing->points[drawing->count] = point;
    drawing->bones[drawing->count++] = bone;
}

// Arcs on one stretch are drawn nearest first.
static void draw(Layout *layout, Drawing *drawing) {
    drawing->count = 0;
    for (int n = 0; n < layout->node_count; n++) {
        Vec3 start = layout->nodes[n].at;
        draw_point(drawing, start, layout->nodes[n].bone);
        for (;;) {
            Arc *next = NULL;
            for (Arc *arc = layout->arcs; arc < layout->arcs + layout->arc_count; arc++)
                if (arc->after == n &&
                    (!next || vec_distance(arc->points[0], start) < vec_distance(next->points[0], start)))
                    next = arc;
            if (!next)
                break;
            for (int i = 0; i < ARC_POINTS; i++)
                draw_point(drawing, next->points[i], next->bone);
            next->after = -1;
        }
    }
}

void path_trace(const Path *path, const Pose *pose, Trace *trace, Drawing *drawing) {
    Layout layout;
    trace->length = 0;
    trace->stretch_count = trace->slip_count = layout.node_count = layout.arc_count = 0;
    place_nodes(path, pose, &layout);
    for (Node *node = layout.nodes + 1; node < layout.nodes + layout.node_count; node++) {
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
    for (int n = 0; n + 1 < layout.node_count && path->wrap_count; n++)
        wrap_stretch(path, pose, frames, n, &layout, trace, drawing);
    for (int n = 0; n < layout.node_count; n++)
        add_slips(path, pose, &layout.nodes[n], trace);
    if (drawing)
        draw(&layout, drawing);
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
