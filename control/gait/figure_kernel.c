#include "control/gait/figure.h"

#include <string.h>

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

// Most bones move with the one before, and keep its matrix.
void KERNEL(figure_write)(const Figure *figure, const Rigid *moves, double scale, float *restrict out) {
    Quartet columns[3] = {0}, last = {0};
    for (int b = 1; b < figure->skeleton->bone_count; b++, out += 7) {
        const Rigid *rest = &figure->rest[b];
        Quat q = moves[b].turn;
        if (q.x != last[0] || q.y != last[1] || q.z != last[2] || q.w != last[3]) {
            last = (Quartet){q.x, q.y, q.z, q.w};
            columns[0] =
                (Quartet){0.5 - q.y * q.y - q.z * q.z, q.x * q.y + q.w * q.z, q.x * q.z - q.w * q.y, 0};
            columns[1] =
                (Quartet){q.x * q.y - q.w * q.z, 0.5 - q.x * q.x - q.z * q.z, q.y * q.z + q.w * q.x, 0};
            columns[2] =
                (Quartet){q.x * q.z + q.w * q.y, q.y * q.z - q.w * q.x, 0.5 - q.x * q.x - q.y * q.y, 0};
        }
        Quartet at =
            2 * (columns[0] * rest->shift.x + columns[1] * rest->shift.y + columns[2] * rest->shift.z) +
            (Quartet){moves[b].shift.x, moves[b].shift.y, moves[b].shift.z, 0};
        q = rest->turn.w == 1 ? q : quat_mul(q, rest->turn);
        Quad place = __builtin_convertvector(at * scale, Quad),
             turn = __builtin_convertvector((Quartet){q.x, q.y, q.z, q.w} * copysign(1, q.w), Quad);
        memcpy(out, &place, sizeof place); // its fourth is overwritten
        memcpy(out + 3, &turn, sizeof turn);
    }
}
