#include "body/engine/ode_plan.h"

#include "body/engine/engine.h"

// Reads the kind of joint from the bone's axes. Returns what ODE lacks, or NULL.
static const char *classify(const Skeleton *skeleton, const Pose *rest, Piece *piece) {
    const Body *body = skeleton->body;
    const Link *link = &skeleton->links[piece->bone];
    for (const Stage *stage = link->stages; stage < link->stages + body->bones[piece->bone].axis_count;
         stage++) {
        if (stage->axis->slides && piece->turn_count)
            return "slides after it turns";
        if (stage->mobility < 0)
            continue;
        const Driven *amount = &stage->axis->amount;
        if (body->coordinates[amount->coordinate].leader >= 0)
            return "has coupled coordinates";
        if (amount->function.kind != FUNCTION_LINEAR)
            return "moves along a curve";
        if (fabs(log10(fabs(amount->function.slope))) > 3)
            return "is geared more than a thousand to one";
        for (int m = 0; m < stage->mobility; m++)
            if (skeleton->mobilities[m].dof == skeleton->mobilities[stage->mobility].dof)
                return "moves several axes with one coordinate";
        ++*(stage->axis->slides ? &piece->slide_count : &piece->turn_count);
    }
    piece->first_slide = link->first_mobility;
    piece->first_turn = link->first_mobility + piece->slide_count;
    piece->pivot = body->bones[piece->bone].in_bone.origin;
    const Spatial *slides = &rest->axes[piece->first_slide], *turns = &rest->axes[piece->first_turn];
    if (piece->slide_count == 1 && !piece->turn_count)
        piece->joint = ODE_SLIDER;
    else if (piece->slide_count == 3 && piece->turn_count == 3)
        piece->joint = ODE_FREE;
    else if (!piece->slide_count && piece->turn_count <= 3)
        piece->joint = (OdeJointKind)(ODE_HINGE + piece->turn_count - 1);
    else
        return "mixes sliding and turning";
    if (piece->turn_count == 2 && fabs(vec_dot(turns[0].angular, turns[1].angular)) > 1e-6)
        return "has two axes that are not at right angles";
    if (piece->turn_count == 3 &&
        fabs(mat_determinant((Mat3){turns[0].angular, turns[1].angular, turns[2].angular})) < 0.01)
        return "rests in gimbal lock";
    if (piece->slide_count == 3 &&
        fabs(mat_determinant((Mat3){slides[0].linear, slides[1].linear, slides[2].linear})) < 0.01)
        return "slides along axes in one plane";
    return NULL;
}

// Sums the piece's bones. ODE aborts on a body that lacks mass or inertia, or has so little beside the
// whole that rounding loses it.
static bool weigh(const Skeleton *skeleton, const OdePlan *plan, Piece *piece) {
    Frame to_piece = frame_inverse(skeleton->rest_frames[piece->bone]);
    Inertia sum = {0};
    Inertia whole = {0};
    for (int b = 1; b < skeleton->bone_count; b++) {
        const Bone *bone = &skeleton->body->bones[b];
        Frame frame = frame_mul(to_piece, skeleton->rest_frames[b]);
        Inertia own = inertia_in_world(&frame, bone->mass, bone->centre, bone->inertia);
        whole = plan->piece_of[b] < 0 ? whole : inertia_add(&whole, &own);
        sum = plan->piece_of[b] == plan->piece_of[piece->bone] ? inertia_add(&sum, &own) : sum;
    }
    double least = -fmax(1e-9, 1e-9 * (whole.tensor.x.x + whole.tensor.y.y + whole.tensor.z.z));
    if (sum.mass < fmax(1e-4, 1e-7 * whole.mass))
        return false;
    piece->mass = sum.mass;
    piece->centre = vec_scale(sum.moment, 1 / sum.mass);
    piece->inertia = mat_add(sum.tensor, parallel_axis(-sum.mass, piece->centre));
    Mat3 m = mat_add(piece->inertia, mat_diagonal(vec3(least, least, least)));
    return m.x.x > 0 && m.x.x * m.y.y > m.x.y * m.x.y && mat_determinant(m) > 0;
}

OdePlan ode_plan(Scope *scope, const Model *model) {
    const Skeleton *skeleton = model->skeleton;
    const Bone *bones = model->body->bones;
    const Pose *rest = pose_create(scope, skeleton);
    OdePlan plan = {.piece_of = NEW(scope, int, skeleton->bone_count)};
    plan.piece_of[GROUND] = -1;
    for (int b = 1; b < skeleton->bone_count; b++) {
        plan.piece_of[b] = plan.piece_of[bones[b].parent];
        if (!skeleton->links[b].mobility_count)
            continue;
        Piece *piece = APPEND(scope, plan.pieces, plan.piece_count);
        *piece = (Piece){.bone = b, .parent = plan.piece_of[b]};
        plan.piece_of[b] = plan.piece_count - 1;
        const char *fault = classify(skeleton, rest, piece);
        if (fault && !plan.obstacle)
            plan.obstacle = scope_format(scope, "the joint of '%s' %s", bones[b].name, fault);
    }
    for (int p = 0; p < plan.piece_count && !plan.obstacle; p++)
        if (!weigh(skeleton, &plan, &plan.pieces[p]))
            plan.obstacle =
                scope_format(scope, "'%s' has next to no mass or inertia", bones[plan.pieces[p].bone].name);
    return plan;
}

const char *ode_obstacle(Scope *scope, const Model *model) {
    return ode_plan(scope, model).obstacle;
}
