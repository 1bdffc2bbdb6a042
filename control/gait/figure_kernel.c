#include "control/gait/figure.h"

// Plain hinges gather into one turn.
static inline void bend_joint(const Figure *figure, int bone, const double *q, Rigid *move) {
    const Skeleton *skeleton = figure->skeleton;
    const Link *link = &skeleton->links[bone];
    Vec3 origin = figure->rest[bone].shift;
    for (const Hinge *hinge = &figure->hinges[link->first_mobility], *end = hinge + link->mobility_count;
         hinge < end; hinge++) {
        if (q[hinge->dof] == skeleton->rest[hinge->dof])
            continue;
        if (hinge->plain) {
            Quat turn = quat_about(hinge->direction, q[hinge->dof] - skeleton->rest[hinge->dof]);
            for (; hinge + 1 < end && hinge[1].plain; hinge++)
                if (q[hinge[1].dof] != skeleton->rest[hinge[1].dof])
                    turn = quat_mul(
                        turn, quat_about(hinge[1].direction, q[hinge[1].dof] - skeleton->rest[hinge[1].dof]));
            *move = rigid_taking(quat_mul(move->turn, turn), origin, rigid_apply(*move, origin));
            continue;
        }
        double amount = axis_amount(skeleton, hinge->axis, q) - hinge->amount;
        *move =
            rigid_mul(*move, hinge->axis->slides ? (Rigid){QUAT_IDENTITY, vec_scale(hinge->direction, amount)}
                                                 : rigid_taking(quat_about(hinge->direction, amount),
                                                                hinge->point, hinge->point));
    }
}

void KERNEL(figure_pose)(const Figure *figure, const bool *bends, const double *q, const Rigid *leg_parts,
                         Rigid *moves) {
    for (int b = 1; b < figure->skeleton->bone_count; b++) {
        bool walks = leg_parts && figure->leg_parts[b] >= 0;
        moves[b] = walks ? leg_parts[figure->leg_parts[b]] : moves[figure->parents[b]];
        if (bends[b] && !walks)
            bend_joint(figure, b, q, &moves[b]);
    }
}

void KERNEL(figure_write)(const Figure *figure, const Rigid *moves, double scale, float *restrict out) {
    for (int b = 1; b < figure->skeleton->bone_count; b++, out += 7) {
        const Rigid *rest = &figure->rest[b];
        Vec3 at = vec_scale(rigid_apply(moves[b], rest->shift), scale);
        Quat turn = rest->turn.w == 1 ? moves[b].turn : quat_mul(moves[b].turn, rest->turn);
        double sign = copysign(1, turn.w);
        out[0] = (float)at.x;
        out[1] = (float)at.y;
        out[2] = (float)at.z;
        out[3] = (float)(sign * turn.x);
        out[4] = (float)(sign * turn.y);
        out[5] = (float)(sign * turn.z);
        out[6] = (float)(sign * turn.w);
    }
}
