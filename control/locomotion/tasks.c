#include "control/locomotion/tasks.h"

#include "base/rigid.h"
#include "control/locomotion/footstep.h"
#include "control/locomotion/pressure.h"

// Weights, for an error of 1 m/s² or 1 rad/s².
static const double EXACT = 100, EVEN_LOADS = 20, FIRM = 5, USUAL = 1, LOOSE = 0.3, FAINT = 0.02;
static const double FRICTION = 0.7;                                          // the most that a plan counts on
static const double LEAST_FORCE = 0.1;                                       // weights on the stance foot
static const double TOE_OUT = 3 * DEGREE;                                    // of the hip, in the swing
static const double MOST_HIP_STRATEGY = 0.4;                                 // rad
static const double LOWEST_ANKLE = -0.25, HIGHEST_ANKLE = 0.35;              // rad, of what a plan asks
static const double MOST_HEEL_DROP = 5;                                      // rad/s²
static const double JOINT_RATE = 12, STRAIGHTENING_RATE = 18, DAMPING = 0.8; // of the swinging leg's joints
static const double EARLY_SWING = 0.4; // the share in which its knee bends
// A trunk that is bent would ring under the pelvis's rates for walking, so standing keeps these shares.
static const double STANDING_YAW = 0.4, STANDING_PITCH = 0.6;

typedef struct {
    GaitPlan *plan;
    const GaitView *view;
    WholeBody *body;
    Pressure pressure;
    Vec3 centres[2]; // of pressure
    // N·m beyond the plan: of springs, where inertia is too small to plan by, and of bracing.
    struct {
        double hip, abduction, knee, ankle, subtalar, toes;
    } springs[2];
} Tasks;

static double angle_of(const Tasks *tasks, JointAngle joint) {
    return joint.dof < 0 ? 0 : joint.sign * tasks->body->pose->q[joint.dof];
}

static double speed_of(const Tasks *tasks, JointAngle joint) {
    return joint.dof < 0 ? 0 : joint.sign * tasks->body->pose->speed[joint.dof];
}

// The acceleration of a damped spring toward a goal.
static double steer(const Tasks *tasks, JointAngle joint, double goal, double rate, double damping) {
    return rate * (rate * (goal - angle_of(tasks, joint)) - 2 * damping * speed_of(tasks, joint));
}

// Near a straight knee the foot's task cannot bend it, so the knee's own takes over.
static double nearness(double flexion, double within) {
    return 0.5 * exp(-fmax(0, flexion) / within);
}

// Through three values, at the start, the middle and the end.
static double parabola(double start, double middle, double end, double share) {
    return lerp(start, end, share) + 4 * share * (1 - share) * (middle - (start + end) / 2);
}

// The horizontal force for each unit of vertical force, if it points at the centre of mass.
static Vec3 strut(const Tasks *tasks, int side) {
    Vec3 line = vec_sub(tasks->body->centre, tasks->centres[side]);
    return vec_limit(vec_scale(vec_level(line), 1 / fmax(line.y, 0.1)), FRICTION);
}

static void level_sole(Tasks *tasks, int side, double stiffness) {
    tasks->springs[side].subtalar += stiffness * tasks->view->feet[side].sole.rotation.z.y;
}

// It stays where it is, or comes down if it is not yet on the ground.
static void plant(Tasks *tasks, int side, double damping, double weight) {
    const GaitView *view = tasks->view;
    const BipedLeg *leg = &view->biped->legs[side];
    const Foot *foot = &view->feet[side];
    double along = tasks->pressure.places[side].x;
    Vec3 point = frame_apply(&foot->sole, vec3(clamp(along, leg->heel, leg->ball), 0, 0)),
         slip = vec_level(velocity_at(tasks->body->pose->velocities[leg->foot], point));
    task_point(tasks->body, leg->foot, point,
               vec_step(vec3(0, -view->tuning->planting * fmax(0, foot->clearance), 0), slip, -damping),
               weight);
    task_turn(tasks->body, leg->foot, vec_axis(1), 0, USUAL);
    task_turn(tasks->body, leg->foot, foot->along, 0, leg->subtalar.dof < 0 ? FAINT : USUAL);
    task_no_twist(tasks->body, side, view->tuning->twist_weight);
    level_sole(tasks, side, view->tuning->stance_levelling);
    tasks->springs[side].toes =
        -view->tuning->toe_pressure * foot->load * clamp(4 * along / leg->ball - 3, 0, 2);
}

// Two knees and the pelvis's roll would be one task too many, so the knees are steered as one, by their
// loads.
static void stand(Tasks *tasks) {
    const GaitView *view = tasks->view;
    const GaitTuning *t = view->tuning;
    const JointAngle knees[] = {view->biped->legs[0].knee, view->biped->legs[1].knee};
    double goal = lerp(t->stand_knee, CROUCHED_KNEE, ease(tasks->plan->now.crouch)),
           share = tasks->pressure.right_share, mean = 0;
    double aside = lerp(strut(tasks, 1).z, strut(tasks, 0).z, share); // alike, so that the feet do not splay
    for (int side = 0; side < 2; side++) {
        plant(tasks, side, t->stand_damping, USUAL);
        task_turn(tasks->body, view->biped->legs[side].foot, view->feet[side].across, 0, USUAL);
        task_joint(tasks->body, knees[side], steer(tasks, knees[side], goal, t->knee_rate, t->knee_damping),
                   FAINT + nearness(angle_of(tasks, knees[side]), 0.04));
        task_force(tasks->body, side, vec3(1, -strut(tasks, side).x, 0), 0, USUAL / 2);
        task_force(tasks->body, side, vec3(0, -aside, 1), 0, USUAL / 2);
        mean += (side ? 1 - share : share) * steer(tasks, knees[side], goal, t->stand_knee_rate, 1);
    }
    task_joints(tasks->body, knees, share, mean, USUAL);
    task_forces(tasks->body, vec3(0, 1 - share, 0), vec3(0, -share, 0), 0, EVEN_LOADS);
}

// In weights on the trailing foot.
static double push_left(const Tasks *tasks) {
    return tasks->plan->push * (1 - pow(tasks->plan->progress, tasks->view->style.push_shape));
}

// Once the heel has risen, the ankle is steered and the foot may pitch.
static void bear(Tasks *tasks, int side) {
    const GaitView *view = tasks->view;
    const GaitTuning *t = view->tuning;
    const GaitStyle *style = &view->style;
    const BipedLeg *leg = &view->biped->legs[side];
    bool single = tasks->plan->phase == GAIT_SWING;
    double share = single * fmin(tasks->plan->progress, 1),
           knee = parabola(style->loaded_knee, style->middle_knee,
                           style->late_knee + t->slope_knee * fmax(0, -view->uphill), share);
    plant(tasks, side, 0, FIRM);
    if (tasks->pressure.heel_rise > 0) {
        double rate = fmax(0, style->heel_rise_rate - t->heel_rise_by_speed * view->excess.x),
               goal = fmax(style->heel_rise_ankle + view->uphill - rate * tasks->pressure.heel_rise,
                           LOWEST_ANKLE);
        task_joint(tasks->body, leg->ankle,
                   fmin(steer(tasks, leg->ankle, goal, t->heel_rate, t->heel_damping), MOST_HEEL_DROP),
                   USUAL);
    } else {
        task_turn(tasks->body, leg->foot, view->feet[side].across, 0, USUAL);
    }
    task_joint(tasks->body, leg->knee, steer(tasks, leg->knee, knee, t->knee_rate, t->knee_damping),
               t->knee_weight);
    tasks->springs[side].knee = t->knee_stiffness * (knee - angle_of(tasks, leg->knee));
    task_force(tasks->body, side, vec_axis(1),
               view->gravity *
                   (single ? parabola(style->early_force, style->middle_force, style->late_force, share)
                           : fmax(0, style->double_force - push_left(tasks))),
               t->force_weight);
}

static void prescribe_force(Tasks *tasks, int side, Vec3 force) {
    for (int i = 0; i < 3; i++)
        task_force(tasks->body, side, vec_axis(i), vec_at(force, i), EXACT);
    task_no_twist(tasks->body, side, EXACT);
}

// The trailing leg pushes toward the centre of mass with a force that fades, while its knee bends.
static void push_off(Tasks *tasks, int side) {
    const GaitView *view = tasks->view;
    const GaitTuning *t = view->tuning;
    const GaitStyle *style = &view->style;
    const BipedLeg *leg = &view->biped->legs[side];
    Vec3 direction = vec_step(vec_add(strut(tasks, side), vec_axis(1)), view->axes.x, style->push_forward);
    prescribe_force(tasks, side, vec_scale(direction, view->gravity * push_left(tasks)));
    task_point(tasks->body, leg->foot, frame_apply(&view->feet[side].sole, vec3(leg->ball, 0, 0)),
               vec3(0, 0, 0), USUAL);
    task_joint(tasks->body, leg->knee,
               steer(tasks, leg->knee, style->push_knee, t->push_rate, t->push_damping) +
                   style->push_knee_drive,
               LOOSE);
    task_turn(tasks->body, leg->foot, vec_axis(1), 0, LOOSE);
    task_turn(tasks->body, leg->foot, view->feet[side].along, 0, leg->subtalar.dof < 0 ? FAINT : LOOSE);
    level_sole(tasks, side, t->stance_levelling);
    tasks->springs[side].ankle =
        tasks->plan->progress * t->push_stiffness * (style->push_ankle - angle_of(tasks, leg->ankle));
}

static void swing(Tasks *tasks, int side) {
    const GaitView *view = tasks->view;
    const GaitTuning *t = view->tuning;
    const GaitStyle *style = &view->style;
    const BipedLeg *leg = &view->biped->legs[side];
    const Foot *foot = &view->feet[side];
    double knee = angle_of(tasks, leg->knee) + 0.05 * speed_of(tasks, leg->knee),
           droop = fmax(0, view->uphill - foot->sole.rotation.x.y);
    prescribe_force(tasks, side, vec3(0, 0, 0));
    task_point(tasks->body, leg->talus, foot->ankle,
               footstep_advance(tasks->plan, view, tasks->pressure.places[!side]), USUAL);
    if (tasks->plan->progress < EARLY_SWING)
        task_joint(tasks->body, leg->knee, steer(tasks, leg->knee, style->swing_knee, JOINT_RATE, DAMPING),
                   t->swing_knee_weight + 0.6 * nearness(knee, 0.2));
    else
        task_joint(tasks->body, leg->knee,
                   steer(tasks, leg->knee, style->landing_knee, STRAIGHTENING_RATE, DAMPING),
                   FAINT / 2 + nearness(knee - style->landing_knee, 0.1));
    task_joint(tasks->body, leg->rotation,
               steer(tasks, leg->rotation, t->turn_foot * tasks->plan->turning - side_sign(side) * TOE_OUT,
                     JOINT_RATE, DAMPING),
               LOOSE);
    task_joint(tasks->body, leg->ankle, 0, USUAL);
    task_joint(tasks->body, leg->subtalar, 0, USUAL);
    const MuscleGroup *group = &view->biped->groups[side];
    for (int i = 0; i < group->dof_count; i++)
        if (view->biped->column[group->dofs[i]] >= 0)
            task_torque(tasks->body, group->dofs[i], 0, t->swing_effort / square(tasks->plan->hurry));
    double ankle = lerp(style->push_ankle, fmin(style->swing_ankle + t->toes_up * droop, HIGHEST_ANKLE),
                        ease(tasks->plan->progress / t->ankle_return));
    tasks->springs[side].ankle = t->ankle_stiffness * (ankle - angle_of(tasks, leg->ankle));
    tasks->springs[side].subtalar = -0.6 * t->swing_levelling * angle_of(tasks, leg->subtalar);
    level_sole(tasks, side, t->swing_levelling);
}

// Muscles cannot answer a touchdown in time, so they brace for it: through the end of the swing, and fading
// as the leg takes the load.
static void brace(Tasks *tasks) {
    const GaitPlan *plan = tasks->plan;
    const GaitStyle *style = &tasks->view->style;
    bool swings = plan->phase == GAIT_SWING;
    int side = swings ? !plan->stance : plan->stance;
    double from = tasks->view->tuning->brace_from, share = swings ? ease((plan->progress - from) / (1 - from))
                                                           : plan->steps ? 1 - square(plan->progress)
                                                                         : 0;
    tasks->springs[side].hip -= share * style->landing_hip;
    tasks->springs[side].knee += share * style->landing_hip * tasks->view->tuning->brace_knee;
    tasks->springs[side].abduction += !swings * share * style->landing_abduction;
    tasks->springs[side].ankle += !swings * share * style->landing_toes;
}

// Yaw, pitch and roll. Leaning into a fall shifts the ground's force against it for a while.
static Vec3 wanted_attitude(const Tasks *tasks) {
    const GaitPlan *plan = tasks->plan;
    const GaitView *view = tasks->view;
    const GaitTuning *t = view->tuning;
    if (!gait_is_stepping(plan))
        return vec3(plan->now.facing, -plan->lean, 0);
    double swinging = side_sign(!plan->stance), across = fmax(0, -swinging * view->escape.z),
           surge = view->excess.x - clamp(view->excess.x, -0.2, 0.2);
    return vec3(
        plan->now.facing + t->turn_pelvis * plan->turning + swinging * view->style.twist,
        -plan->lean - clamp(t->hip_strategy * surge / view->omega, -MOST_HIP_STRATEGY, MOST_HIP_STRATEGY),
        swinging *
            (view->style.list - clamp(t->side_hip_strategy * across, -MOST_HIP_STRATEGY, MOST_HIP_STRATEGY)));
}

// How far a bone is from an attitude, and how fast it turns beyond the plan; both in the way that it faces.
typedef struct {
    Vec3 error, spin;
} Deviation;

static Deviation deviation_of(const Tasks *tasks, int bone, Vec3 attitude, TrunkBend bend) {
    const GaitView *view = tasks->view;
    const Pose *pose = tasks->body->pose;
    Mat3 base = rotation_from_yaw_pitch_roll(attitude),
         wanted = mat_mul(mat_mul(base, bend.turn), view->biped->upright->frames[bone].rotation);
    Vec3 spin = vec_sub(pose->velocities[bone].angular,
                        vec_step(mat_apply(&base, bend.spin), vec_axis(1), tasks->plan->turning));
    return (Deviation){mat_unapply(&view->axes, rotation_error(wanted, pose->frames[bone].rotation)),
                       mat_unapply(&view->axes, spin)};
}

static void orient(Tasks *tasks, int bone, Deviation deviation) {
    const GaitTuning *t = tasks->view->tuning;
    bool steps = gait_is_stepping(tasks->plan);
    Vec3 rates = steps ? vec3(t->roll_rate, t->yaw_rate, t->pitch_rate)
                       : vec3(t->stand_roll_rate, STANDING_YAW * t->yaw_rate, STANDING_PITCH * t->pitch_rate),
         weights = {steps ? t->roll_weight : t->stand_roll_weight, t->yaw_weight, t->pitch_weight},
         wanted = vec_times(
             rates, vec_step(vec_times(rates, deviation.error), deviation.spin, -2 * t->pelvis_damping));
    for (int i = 0; i < 3; i++)
        task_turn(tasks->body, bone, mat_column(&tasks->view->axes, i), vec_at(wanted, i),
                  vec_at(weights, i));
}

// Unless balance drives the waist, it plans as if that were rigid. It then steers mostly by the trunk, where
// the mass is, since the same gains would shake the light pelvis under a waist that gives.
static void stay_upright(Tasks *tasks) {
    const Biped *biped = tasks->view->biped;
    const GaitTuning *t = tasks->view->tuning;
    Vec3 attitude = wanted_attitude(tasks),
         shares = {t->pelvis_roll_share, t->pelvis_yaw_share, t->pelvis_pitch_share};
    Deviation pelvis = deviation_of(tasks, biped->pelvis, attitude, (TrunkBend){.turn = MAT3_IDENTITY}),
              trunk = deviation_of(tasks, biped->trunk, attitude, tasks->view->bend);
    if (biped->groups[TRUNK_GROUP].dof_count)
        orient(tasks, biped->trunk, trunk);
    else
        pelvis = (Deviation){vec_add(trunk.error, vec_times(shares, vec_sub(pelvis.error, trunk.error))),
                             vec_add(trunk.spin, vec_times(shares, vec_sub(pelvis.spin, trunk.spin)))};
    orient(tasks, biped->pelvis, pelvis);
}

// The ground cannot pull, a foot must not slip, and the knee gives rather than push hard.
static void bound_force(Tasks *tasks, int side) {
    const GaitView *view = tasks->view;
    Vec3 force = whole_body_force(tasks->body, side);
    double up = clamp(force.y, LEAST_FORCE * view->gravity,
                      view->style.most_force * tasks->plan->hurry * view->gravity),
           along = vec_length(vec_level(force));
    bool slips = along > FRICTION * fmax(force.y, up);
    if (up != force.y)
        task_force(tasks->body, side, vec_axis(1), up, EXACT);
    if (slips)
        task_force(tasks->body, side, vec_step(vec_unit(vec_level(force)), vec_axis(1), -FRICTION), 0, FIRM);
    if (up != force.y || slips)
        whole_body_solve(tasks->body);
}

static double spring_on(const Tasks *tasks, int dof) {
    for (int side = 0; side < 2; side++) {
        const BipedLeg *leg = &tasks->view->biped->legs[side];
        const JointAngle joints[] = {leg->flexion, leg->abduction, leg->knee,
                                     leg->ankle,   leg->subtalar,  leg->toes};
        const double springs[] = {tasks->springs[side].hip,      tasks->springs[side].abduction,
                                  tasks->springs[side].knee,     tasks->springs[side].ankle,
                                  tasks->springs[side].subtalar, tasks->springs[side].toes};
        for (int i = 0; i < COUNT(joints); i++)
            if (joints[i].dof == dof)
                return joints[i].sign * springs[i];
    }
    return 0;
}

void tasks_solve(GaitPlan *plan, const GaitGoal *goal, const GaitView *view, double *torques) {
    const Biped *biped = view->biped;
    const MuscleGroup *groups_end = biped->groups + MUSCLE_GROUPS;
    Tasks tasks = {
        .plan = plan, .view = view, .body = view->body, .pressure = pressure_plan(plan, goal, view)};
    for (int side = 0; side < 2; side++)
        tasks.centres[side] = frame_apply(&view->feet[side].sole, tasks.pressure.places[side]);
    whole_body_press(view->body, tasks.centres);
    if (gait_is_stepping(plan)) {
        bear(&tasks, plan->stance);
        (plan->phase == GAIT_SWING ? swing : push_off)(&tasks, !plan->stance);
        brace(&tasks);
    } else {
        stand(&tasks);
    }
    stay_upright(&tasks);
    for (const MuscleGroup *group = biped->groups; group < groups_end; group++)
        for (const int *d = group->dofs; d < group->dofs + group->dof_count; d++)
            if (biped->column[*d] >= 0)
                task_torque(view->body, *d, torques[*d] - spring_on(&tasks, *d), view->tuning->smoothing);
    whole_body_solve(view->body);
    if (gait_is_stepping(plan))
        bound_force(&tasks, plan->stance);
    for (const MuscleGroup *group = biped->groups; group < groups_end; group++)
        for (const int *d = group->dofs; d < group->dofs + group->dof_count; d++)
            torques[*d] = whole_body_torque(view->body, *d) + spring_on(&tasks, *d);
}
