#include "control/skills/head_map.h"

#include "control/sense/eyes.h"

enum { YAWS = 25, PITCHES = 15 };
static const double SPACING = 7.5 * DEGREE;

static void fill_row(const HeadMap *map, Posture *posture, const Workspace *workspace, Vec3 angles,
                     double *row) {
    Goal goals[MOST_EFFECTORS] = {0};
    goals[body_head(posture->pose->skeleton->body)] =
        (Goal){.set = true, .turn = rotation_from_yaw_pitch_roll(angles)};
    workspace_face(workspace, posture, goals, 0);
    Head head = head_in(posture->pose);
    for (int i = 0; i < 3; i++) {
        row[i] = vec_at(rotation_to_yaw_pitch_roll(head.turn), i);
        row[MAP_CENTRE + i] = vec_at(head.centre, i);
    }
    for (int i = 0; i < map->dof_count; i++)
        row[MAP_DOFS + i] = posture->pose->q[map->dofs[i]];
}

HeadMap *head_map_create(Scope *scope, const Model *model, const Workspace *workspace) {
    int head = body_head(model->body);
    HeadMap *map = NEW(scope, HeadMap, 1);
    for (int d = 0; head >= 0 && d < model->skeleton->dof_count; d++)
        if (model->limbs->moves[d] & EFFECTOR(head) &&
            !(model->limbs->moves[d] & model->limbs->spared_by_heads))
            *APPEND(scope, map->dofs, map->dof_count) = d;
    if (!map->dof_count)
        return NULL;
    map->base_bone = neck_base(model->skeleton, model->limbs);
    map->width = MAP_DOFS + map->dof_count;
    if (map->width > MOST_MAP_WIDTH)
        fail(scope, model->body->effectors[head].place, "more than %d coordinates move the head; lock some",
             MOST_MAP_WIDTH - MAP_DOFS);
    map->rows = NEW(scope, double, YAWS *PITCHES * map->width);
    map->roll = NEW(scope, double, map->width);
    Scope *scratch = scope_child(scope);
    Posture *posture = posture_create(scratch, model->skeleton, workspace->limbs);
    posture_share(posture, workspace->shares);
    for (int yaw = 0; yaw < YAWS; yaw++)
        for (int pitch = 0; pitch < PITCHES; pitch++)
            fill_row(map, posture, workspace,
                     vec3(SPACING * (yaw - (YAWS - 1) / 2.0), SPACING * (pitch - (PITCHES - 1) / 2.0), 0),
                     &map->rows[(yaw * PITCHES + pitch) * map->width]);
    double other[MOST_MAP_WIDTH];
    fill_row(map, posture, workspace, vec3(0, 0, MAP_ROLL / 2), map->roll);
    fill_row(map, posture, workspace, vec3(0, 0, -MAP_ROLL / 2), other);
    for (int i = 0; i < map->width; i++)
        map->roll[i] = (map->roll[i] - other[i]) / MAP_ROLL;
    scope_destroy(scratch);
    return map;
}

static Jet within(Jet jet, double most) {
    return fabs(jet.value) < most ? jet : (Jet){copysign(most, jet.value), 0, 0};
}

// Returns the cell, and turns the angle into the share of the way across it.
static int locate(Jet *angle, int count) {
    Jet at = within((Jet){angle->value / SPACING, angle->slope / SPACING, angle->second_derivative / SPACING},
                    (count - 1) / 2.0);
    at.value += (count - 1) / 2.0;
    int cell = min_int((int)at.value, count - 2);
    *angle = (Jet){at.value - cell, at.slope, at.second_derivative};
    return cell;
}

void head_map_read(const HeadMap *map, const Jet angles[3], int count, Jet *row) {
    Jet u = angles[0], v = angles[1], roll = within(angles[2], MAP_ROLL);
    int yaw = locate(&u, YAWS), pitch = locate(&v, PITCHES);
    const double *near = &map->rows[(yaw * PITCHES + pitch) * map->width], *far = near + PITCHES * map->width;
    for (int i = 0; i < count; i++) {
        double near_rise = near[map->width + i] - near[i], far_rise = far[map->width + i] - far[i];
        double start = near[i] + v.value * near_rise, by_yaw = far[i] + v.value * far_rise - start,
               by_pitch = lerp(near_rise, far_rise, u.value);
        row[i] = (Jet){start + u.value * by_yaw + roll.value * map->roll[i],
                       u.slope * by_yaw + v.slope * by_pitch + roll.slope * map->roll[i],
                       u.second_derivative * by_yaw + v.second_derivative * by_pitch +
                           roll.second_derivative * map->roll[i]};
    }
}
