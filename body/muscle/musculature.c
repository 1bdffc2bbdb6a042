#include "body/muscle/musculature.h"

#include <stdlib.h>

// Returns the length that never changes.
static double add_segments(Scope *scope, Musculature *musculature, const Path *path, int cord) {
    double fixed_length = 0;
    const Skeleton *skeleton = musculature->skeleton;
    for (const PathPoint *a = path->points, *b = a + 1; b < path->points + path->point_count; a++, b++)
        if (skeleton->links[a->bone].last_mobility == skeleton->links[b->bone].last_mobility)
            fixed_length += vec_distance(frame_apply(&skeleton->rest_frames[a->bone], a->at),
                                         frame_apply(&skeleton->rest_frames[b->bone], b->at));
        else
            *APPEND(scope, musculature->segments, musculature->segment_count) =
                (Segment){to_quad(a->at), to_quad(b->at), a->bone, b->bone, cord};
    return fixed_length;
}

// Whether the points are fixed, and no two wraps share a stretch.
static bool is_simple(const Path *path) {
    for (int w = 0; w < path->wrap_count; w++)
        for (int other = 0; other < w; other++)
            if (max_int(path->wraps[w].first, path->wraps[other].first) <
                min_int(path->wraps[w].last, path->wraps[other].last))
                return false;
    return path_is_plain(&(Path){.points = path->points, .point_count = path->point_count});
}

static void add_bends(Scope *scope, Musculature *musculature, const Path *path, const PathWrap *span,
                      int cord) {
    const Wrap *wrap = &musculature->skeleton->body->wraps[span->wrap];
    for (int p = span->first; p < span->last; p++) {
        const PathPoint *from = &path->points[p];
        Bend *bend = APPEND(scope, musculature->bends, musculature->bend_count);
        *bend = (Bend){.obstacle = path_obstacle(path, musculature->skeleton, span, p, p + 1), .cord = cord};
        for (int i = 0; i < 2; i++) {
            bend->bones[i] = from[i].bone;
            bend->ends[i] = from[i].bone == wrap->bone ? frame_unapply(&wrap->frame, from[i].at) : from[i].at;
        }
    }
}

static int by_wrap(const void *first, const void *second) {
    const Bend *a = first, *b = second;
    return a->obstacle.wrap != b->obstacle.wrap ? (int)(a->obstacle.wrap - b->obstacle.wrap)
                                                : a->cord - b->cord;
}

static double add_path(Scope *scope, Musculature *musculature, const Path *path, int cord) {
    if (is_simple(path)) {
        for (int w = 0; w < path->wrap_count; w++)
            add_bends(scope, musculature, path, &path->wraps[w], cord);
        return add_segments(scope, musculature, path, cord);
    }
    *APPEND(scope, musculature->routed, musculature->routed_count) = cord;
    musculature->most_stretches += path->point_count * (1 + 2 * path->wrap_count);
    for (int p = 0; p < path->point_count; p++)
        musculature->most_slips += path->points[p].moves ? 3 : 0;
    return 0;
}

void hill_block_fill(HillBlock *block, int lane, const Hill *hill) {
    const Muscle *muscle = hill->muscle;
    block->force[lane] = (float)muscle->force;
    block->per_fibre_length[lane] = (float)(1 / muscle->fibre_length);
    block->tendon_length[lane] = (float)muscle->tendon_length;
    block->per_tendon_length[lane] = (float)(1 / (hill->elastic ? muscle->tendon_length : 1));
    block->taut_stiffness[lane] =
        (float)curve_at(hill->curves[CURVE_TENDON], 100).slope * block->per_tendon_length[lane];
    block->height_squared[lane] = (float)square(hill->height);
    block->least_span[lane] = (float)hill->least_span;
    block->per_fastest[lane] = (float)(1 / (muscle->fastest * muscle->fibre_length));
    block->slack_speed[lane] = (float)hill->slack_speed;
    block->fibre_damping[lane] = (float)muscle->fibre_damping;
    block->activation_time[lane] = (float)muscle->activation_time;
    block->deactivation_time[lane] = (float)muscle->deactivation_time;
    block->least_activation[lane] = (float)muscle->least_activation;
    block->most_activation[lane] = 1;
    block->smoothing[lane] =
        muscle->kind == HILL_DE_GROOTE ? (float)muscle->de_groote.activation_smoothing : 0;
    block->any_smoothed |= muscle->kind == HILL_DE_GROOTE;
    block->elastic[lane] = hill->elastic ? -1 : 0;
    *(hill->elastic ? &block->any_elastic : &block->any_rigid) = true;
    for (int kind = 0; kind < CURVE_KINDS; kind++) {
        block->curves[kind].start[lane] = hill->curves[kind]->start;
        block->curves[kind].scale[lane] = hill->curves[kind]->scale;
        block->curves[kind].pieces[lane] = hill->curves[kind]->pieces;
    }
}

static void list_spanned_dofs(Scope *scope, Musculature *musculature) {
    const Skeleton *skeleton = musculature->skeleton;
    bool *marks = NEW(scope, bool, skeleton->dof_count);
    int count = 0;
    musculature->arm_start = NEW(scope, int, musculature->cord_count + 1);
    for (int c = 0; c < musculature->cord_count; c++) {
        path_mark_dofs(&musculature->hills[c].muscle->path, skeleton, marks);
        for (int d = 0; d < skeleton->dof_count; marks[d++] = false)
            if (marks[d])
                *APPEND(scope, musculature->arm_dof, count) = d;
        musculature->arm_start[c + 1] = count;
    }

    musculature->arm_slot = NEW(scope, int, count);
    int *slot_after = NEW(scope, int, skeleton->dof_count); // each dof's latest slot, plus one
    for (int c = 0; c < musculature->cord_count; c++) {
        HillBlock *block = &musculature->blocks[c / LANES];
        if (c % LANES == 0)
            block->first_dof = musculature->block_dof_count;
        for (int k = musculature->arm_start[c]; k < musculature->arm_start[c + 1]; k++) {
            int dof = musculature->arm_dof[k];
            if (slot_after[dof] <= block->first_dof) {
                *APPEND(scope, musculature->block_dofs, musculature->block_dof_count) = dof;
                slot_after[dof] = musculature->block_dof_count;
                block->dof_count++;
            }
            musculature->arm_slot[k] = slot_after[dof] - 1;
        }
    }
}

Musculature *musculature_compile(Scope *scope, const Skeleton *skeleton) {
    const Body *body = skeleton->body;
    int count = body_cord_count(body);
    Musculature *musculature = NEW(scope, Musculature, 1);
    *musculature = (Musculature){.skeleton = skeleton,
                                 .muscle_count = body->muscle_names.count,
                                 .cord_count = count,
                                 .block_count = lane_blocks(count),
                                 .hills = NEW(scope, Hill, count),
                                 .blocks = NEW(scope, HillBlock, lane_blocks(count))};
    CurveCache *cache = curve_cache_create(scope);
    for (int c = 0; c < count; c++) {
        const Muscle *muscle = body_cord(body, c);
        HillBlock *block = &musculature->blocks[c / LANES];
        musculature->hills[c] = hill_create(cache, muscle);
        musculature->any_elastic |= musculature->hills[c].elastic;
        hill_block_fill(block, c % LANES, &musculature->hills[c]);
        block->fixed_length[c % LANES] = (float)add_path(scope, musculature, &muscle->path, c);
    }
    for (int c = count; c < lane_padded(count); c++) { // spare lanes are slack copies of the last cord
        hill_block_fill(&musculature->blocks[c / LANES], c % LANES, &musculature->hills[count - 1]);
        musculature->blocks[c / LANES].force[c % LANES] = 0;
    }
    while (musculature->segment_count % LANES)
        APPEND(scope, musculature->segments, musculature->segment_count)->cord =
            0; // of no length, on the ground
    if (musculature->bend_count)
        qsort(musculature->bends, (size_t)musculature->bend_count, sizeof(Bend), by_wrap);
    musculature->most_stretches += 2 * musculature->bend_count;
    list_spanned_dofs(scope, musculature);
    return musculature;
}

double musculature_measure(const Musculature *musculature, const Pose *pose, int cord, double *scratch,
                           double *arms) {
    Trace trace;
    path_trace(&musculature->hills[cord].muscle->path, pose, &trace, NULL);
    trace_add_arms(&trace, pose, scratch);
    for (int k = musculature->arm_start[cord]; k < musculature->arm_start[cord + 1]; k++) {
        arms[k] = scratch[musculature->arm_dof[k]];
        scratch[musculature->arm_dof[k]] = 0;
    }
    return trace.length;
}
