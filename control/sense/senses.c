#include "control/sense/senses.h"

#include "control/sense/eyes.h"

#include <string.h>

DelayLine afference_create(Scope *scope, const Body *body, int delay_ticks) {
    const Afference *row = NULL;
    return delay_line_create(scope, sizeof *row + sizeof *row->effectors * (size_t)body->effector_names.count,
                             delay_ticks + 1);
}

void afference_push(DelayLine *line, const Pose *pose, Frame axes) {
    const Body *body = pose->skeleton->body;
    Afference *row = delay_line_row(line, 0);
    if (body_head(body) >= 0)
        row->eyes = frame_unapply(&axes, eyes_centre(body, pose));
    for (int e = 0; e < body->effector_names.count; e++)
        row->effectors[e].point = frame_unapply(&axes, pose_effector(pose, &body->effectors[e]));
    memset(delay_line_push(line), 0, line->row_size);
}

void afference_fill(DelayLine *line, const Pose *pose, Frame axes) {
    delay_line_fill(line, NULL);
    for (int tick = 0; tick < line->delay; tick++)
        afference_push(line, pose, axes);
}

Thing senses_relative(const Senses *senses, Thing thing) {
    const Frame *frame = &senses->trunk->frame;
    thing.velocity = mat_unapply(&frame->rotation, vec_sub(thing.velocity, root_velocity(senses->root)));
    thing.position = frame_unapply(frame, thing.position);
    return thing;
}

Obstacles senses_obstacles(const Senses *senses, int excepted, PlacedCollider room[THING_SLOTS]) {
    Frame to_body = frame_inverse(senses->trunk->frame);
    int count = 0;
    for (int i = 0; i < senses->environment->thing_count; i++) {
        const Prop *prop = &senses->environment->things[i].prop;
        Thing thing = senses_thing(senses, i);
        if (thing.present && prop_is_solid(prop) && i != excepted)
            room[count++] = (PlacedCollider){
                &prop->shape,
                frame_mul(to_body, frame_mul((Frame){rotation_from_quat(thing.turn), thing.position},
                                             prop->shape.frame))};
    }
    return (Obstacles){room, count};
}
