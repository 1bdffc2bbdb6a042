// The skeleton as ODE rigid bodies. Each dof has a motor row that carries its passive torque and its implicit
// damper; muscles, contact and loops act as wrenches. Coordinates are read back from the bodies after each
// step.
#include "body/collision/contacts.h"
#include "body/engine/engine.h"
#include "body/engine/ode_plan.h"

#include <ode/ode.h>

// Three axes this close to one plane no longer tell their angles apart.
static const double GIMBAL_LOCK = 0.02;
// Larger loads would overflow inside ODE, which aborts.
static const double LARGEST_LOAD = 1e12;
// A held mass below this, in kg, would be lost in rounding.
static const double LIGHTEST_HELD = 1e-6;

typedef struct {
    dBodyID body;
    dJointID turn_motor, slide_motor;
    Mat3 turn_rates, slide_rates; // column i turns a relative velocity into the speed of mobility i's dof
} Part;

// What an effector holds: a mass on a ball joint through its centre, so that it adds no inertia of turning.
typedef struct {
    dBodyID body; // NULL if the effector cannot move
    dJointID joint;
    double mass; // 0 while the body is switched off
} Held;

typedef struct {
    Engine engine;
    const Skeleton *skeleton;
    OdePlan plan;
    Part *parts; // [piece_count]
    Held *held;  // [effector_count]
    dWorldID world;
    dThreadingImplementationID threading;
} Ode;

static Vec3 read_vector(const dReal *v) {
    return vec3(v[0], v[1], v[2]);
}

static Mat3 read_rotation(const Ode *self, int piece) {
    if (piece < 0)
        return MAT3_IDENTITY;
    const dReal *r = dBodyGetRotation(self->parts[piece].body);
    return (Mat3){{r[0], r[4], r[8]}, {r[1], r[5], r[9]}, {r[2], r[6], r[10]}};
}

// The dual basis of one to three axes; false if they are too close to dependent.
static bool find_rates(const Pose *pose, int first, int count, bool slides, Mat3 *rates) {
    Vec3 axes[3] = {0};
    for (int i = 0; i < count; i++)
        axes[i] = slides ? pose->axes[first + i].linear : pose->axes[first + i].angular;
    if (count < 2)
        axes[1] = vec_across(axes[0]);
    if (count < 3)
        axes[2] = vec_cross(axes[0], axes[1]);
    if (!(fabs(mat_determinant((Mat3){axes[0], axes[1], axes[2]})) > GIMBAL_LOCK))
        return false;
    for (int i = 0; i < count; i++)
        axes[i] = vec_scale(axes[i], pose->amounts[first + i].slope);
    *rates = mat_dual((Mat3){axes[0], axes[1], axes[2]});
    return true;
}

// A motor row with unlimited force gives (target speed - new speed) / CFM, which is a torque and a damper.
static void set_motor(dJointID motor, bool slides, const Mat3 *rates, int first, int count, const Step *step,
                      const Pose *pose) {
    for (int i = 0; i < count; i++) {
        int dof = pose->skeleton->mobilities[first + i].dof;
        Vec3 axis = mat_column(rates, i);
        double scale = vec_length(axis), damper = fmax(step->dampers[dof], 1e-9);
        (slides ? dJointSetLMotorAxis : dJointSetAMotorAxis)(motor, i, 0, axis.x, axis.y, axis.z);
        void (*set)(dJointID, int, dReal) = slides ? dJointSetLMotorParam : dJointSetAMotorParam;
        set(motor, dParamVel + i * dParamGroup,
            (pose->speed[dof] + step->loads->torques[dof] / damper) / scale);
        set(motor, dParamCFM + i * dParamGroup, 1 / (damper * scale * scale));
    }
}

static Vec3 centre_of(const Piece *piece, const Pose *pose) {
    return frame_apply(&pose->frames[piece->bone], piece->centre);
}

// Returns a dof whose load ODE could not take, or -1.
static int load_bodies(Ode *self, const Step *step, const Pose *pose) {
    const Skeleton *skeleton = self->skeleton;
    for (int d = 0; d < skeleton->dof_count; d++)
        if (!(fabs(step->loads->torques[d]) < LARGEST_LOAD && step->dampers[d] < LARGEST_LOAD))
            return d;
    for (int b = 1; b < skeleton->bone_count; b++) {
        int p = self->plan.piece_of[b];
        if (p < 0)
            continue;
        Spatial wrench = step->loads->wrenches[b];
        if (!(spatial_dot(wrench, wrench) < square(LARGEST_LOAD)))
            return skeleton->mobilities[skeleton->links[b].last_mobility].dof;
        Vec3 moment =
            vec_sub(wrench.angular, vec_cross(centre_of(&self->plan.pieces[p], pose), wrench.linear));
        dBodyAddForce(self->parts[p].body, wrench.linear.x, wrench.linear.y, wrench.linear.z);
        dBodyAddTorque(self->parts[p].body, moment.x, moment.y, moment.z);
    }
    for (int p = 0; p < self->plan.piece_count; p++) {
        const Piece *piece = &self->plan.pieces[p];
        Part *part = &self->parts[p];
        if (piece->turn_count &&
            !find_rates(pose, piece->first_turn, piece->turn_count, false, &part->turn_rates))
            return skeleton->mobilities[piece->first_turn + 1].dof;
        if (piece->slide_count)
            find_rates(pose, piece->first_slide, piece->slide_count, true, &part->slide_rates);
        set_motor(part->turn_motor, false, &part->turn_rates, piece->first_turn, piece->turn_count, step,
                  pose);
        set_motor(part->slide_motor, true, &part->slide_rates, piece->first_slide, piece->slide_count, step,
                  pose);
    }
    return -1;
}

// A load is taken up moving with the hand.
static void set_held(Ode *self, int e, double mass) {
    Held *held = &self->held[e];
    if (!held->body || mass == held->mass)
        return;
    held->mass = mass;
    (mass > 0 ? dBodyEnable : dBodyDisable)(held->body);
    (mass > 0 ? dJointEnable : dJointDisable)(held->joint);
    if (mass == 0)
        return;
    dVector3 at, velocity;
    dMass ball;
    dJointGetBallAnchor(held->joint, at);
    dBodyGetPointVel(dJointGetBody(held->joint, 0), at[0], at[1], at[2], velocity);
    dMassSetSphereTotal(&ball, mass, 0.1);
    dBodySetMass(held->body, &ball);
    dBodySetPosition(held->body, at[0], at[1], at[2]);
    dBodySetLinearVel(held->body, velocity[0], velocity[1], velocity[2]);
}

static Frame read_frame(const Ode *self, int p) {
    if (p < 0)
        return FRAME_IDENTITY;
    Frame frame = {read_rotation(self, p), read_vector(dBodyGetPosition(self->parts[p].body))};
    frame.origin = frame_apply(&frame, vec_scale(self->plan.pieces[p].centre, -1));
    return frame;
}

static Spatial read_velocity(const Ode *self, int p) {
    if (p < 0)
        return (Spatial){0};
    dBodyID body = self->parts[p].body;
    Vec3 spin = read_vector(dBodyGetAngularVel(body)), centre = read_vector(dBodyGetPosition(body));
    return (Spatial){spin, vec_add(read_vector(dBodyGetLinearVel(body)), vec_cross(centre, spin))};
}

static void read_dofs(Pose *pose, const Mat3 *rates, int first, int count, Vec3 moved, Vec3 speed) {
    for (int i = 0; i < count; i++) {
        int dof = pose->skeleton->mobilities[first + i].dof;
        pose->q[dof] += vec_dot(mat_column(rates, i), moved);
        pose->speed[dof] = vec_dot(mat_column(rates, i), speed);
    }
}

// One Newton step from the last pose to ODE's. Its error is of second order in one step's motion, and the
// next reading removes it.
static void read_piece(const Ode *self, int p, Pose *pose) {
    const Piece *piece = &self->plan.pieces[p];
    const Frame *before = &pose->frames[piece->bone];
    Frame parent_before = pose->frames[piece->parent < 0 ? GROUND : self->plan.pieces[piece->parent].bone];
    Frame now = frame_mul(parent_before,
                          frame_mul(frame_inverse(read_frame(self, piece->parent)), read_frame(self, p)));
    Spatial relative = spatial_step(read_velocity(self, p), read_velocity(self, piece->parent), -1);
    Vec3 pivot = frame_apply(&now, piece->pivot);
    read_dofs(pose, &self->parts[p].turn_rates, piece->first_turn, piece->turn_count,
              rotation_error(now.rotation, before->rotation), relative.angular);
    read_dofs(pose, &self->parts[p].slide_rates, piece->first_slide, piece->slide_count,
              vec_sub(pivot, frame_apply(before, piece->pivot)), velocity_at(relative, pivot));
}

static int advance(Engine *engine, const Step *step, Pose *pose) {
    Ode *self = (Ode *)engine;
    int faulty = load_bodies(self, step, pose);
    if (faulty >= 0)
        return faulty;
    dWorldSetGravity(self->world, step->gravity.x, step->gravity.y, step->gravity.z);
    for (int e = 0; e < self->skeleton->body->effector_names.count; e++)
        set_held(self, e, step->loads->held[e] < LIGHTEST_HELD ? 0 : step->loads->held[e]);
    if (self->plan.piece_count && !dWorldStep(self->world, step->timestep))
        return 0;
    for (int p = 0; p < self->plan.piece_count; p++)
        read_piece(self, p, pose);
    return -1;
}

static void put_piece(const Ode *self, int p, const Pose *pose) {
    const Piece *piece = &self->plan.pieces[p];
    Vec3 centre = centre_of(piece, pose);
    Quat q = rotation_to_quat(pose->frames[piece->bone].rotation);
    dBodySetPosition(self->parts[p].body, centre.x, centre.y, centre.z);
    dBodySetQuaternion(self->parts[p].body, (dQuaternion){q.w, q.x, q.y, q.z});
}

static void add_motion(dBodyID body, Spatial added) {
    Vec3 spin = vec_add(read_vector(dBodyGetAngularVel(body)), added.angular);
    Vec3 velocity = vec_add(read_vector(dBodyGetLinearVel(body)),
                            velocity_at(added, read_vector(dBodyGetPosition(body))));
    dBodySetLinearVel(body, velocity.x, velocity.y, velocity.z);
    dBodySetAngularVel(body, spin.x, spin.y, spin.z);
}

// The bodies keep their own velocities. Those of the pose have already been turned with the joints, and ODE
// would then miss the centripetal forces that do so.
static void follow_base(Engine *engine, const Pose *pose, int base, Spatial added) {
    const Ode *self = (Ode *)engine;
    const Skeleton *skeleton = self->skeleton;
    for (int p = 0; p < self->plan.piece_count; p++)
        if (skeleton->links[self->plan.pieces[p].bone].base == base) {
            put_piece(self, p, pose);
            add_motion(self->parts[p].body, added);
        }
    for (int e = 0; e < skeleton->body->effector_names.count; e++) {
        const Effector *effector = &skeleton->body->effectors[e];
        if (self->held[e].mass == 0 || skeleton->links[effector->bone].base != base)
            continue;
        Vec3 at = pose_effector(pose, effector);
        dBodySetPosition(self->held[e].body, at.x, at.y, at.z);
        add_motion(self->held[e].body, added);
    }
}

static void place(Engine *engine, const Pose *pose) {
    Ode *self = (Ode *)engine;
    for (int p = 0; p < self->plan.piece_count; p++) {
        const Piece *piece = &self->plan.pieces[p];
        dBodyID body = self->parts[p].body;
        Vec3 spin = pose->velocities[piece->bone].angular,
             velocity = velocity_at(pose->velocities[piece->bone], centre_of(piece, pose));
        put_piece(self, p, pose);
        dBodySetLinearVel(body, velocity.x, velocity.y, velocity.z);
        dBodySetAngularVel(body, spin.x, spin.y, spin.z);
        dBodySetForce(body, 0, 0, 0);
        dBodySetTorque(body, 0, 0, 0);
    }
    for (int e = 0; e < self->skeleton->body->effector_names.count; e++)
        set_held(self, e, 0); // the next step takes it up again
}

static dJointID attach(const Ode *self, int p, dJointID joint) {
    int parent = self->plan.pieces[p].parent;
    dJointAttach(joint, self->parts[p].body, parent < 0 ? NULL : self->parts[parent].body);
    return joint;
}

static void add_joint(Ode *self, int p, const Pose *rest) {
    const Piece *piece = &self->plan.pieces[p];
    const Spatial *axes = &rest->axes[piece->first_slide];
    Vec3 pivot = frame_apply(&rest->frames[piece->bone], piece->pivot);
    if (piece->joint == ODE_HINGE) {
        dJointID joint = attach(self, p, dJointCreateHinge(self->world, NULL));
        dJointSetHingeAnchor(joint, pivot.x, pivot.y, pivot.z);
        dJointSetHingeAxis(joint, axes[0].angular.x, axes[0].angular.y, axes[0].angular.z);
    } else if (piece->joint == ODE_UNIVERSAL) { // ODE's first axis turns with its first body, the child
        dJointID joint = attach(self, p, dJointCreateUniversal(self->world, NULL));
        Vec3 spare = vec_cross(axes[0].angular, axes[1].angular); // ODE aborts if its axes are ever parallel
        Vec3 held = fabs(spare.x) < 0.9 ? spare : vec_add(spare, axes[0].angular);
        dJointSetUniversalAnchor(joint, pivot.x, pivot.y, pivot.z);
        dJointSetUniversalAxis2(joint, held.x, held.y, held.z);
        dJointSetUniversalAxis1(joint, axes[1].angular.x, axes[1].angular.y, axes[1].angular.z);
        dJointSetUniversalAxis2(joint, axes[0].angular.x, axes[0].angular.y, axes[0].angular.z);
    } else if (piece->joint == ODE_BALL) {
        dJointSetBallAnchor(attach(self, p, dJointCreateBall(self->world, NULL)), pivot.x, pivot.y, pivot.z);
    } else if (piece->joint == ODE_SLIDER) {
        dJointSetSliderAxis(attach(self, p, dJointCreateSlider(self->world, NULL)), axes[0].linear.x,
                            axes[0].linear.y, axes[0].linear.z);
    }
}

static void add_motors(Ode *self, int p) {
    const Piece *piece = &self->plan.pieces[p];
    Part *part = &self->parts[p];
    if (piece->turn_count) {
        part->turn_motor = attach(self, p, dJointCreateAMotor(self->world, NULL));
        dJointSetAMotorNumAxes(part->turn_motor, piece->turn_count);
    }
    if (piece->slide_count) {
        part->slide_motor = attach(self, p, dJointCreateLMotor(self->world, NULL));
        dJointSetLMotorNumAxes(part->slide_motor, piece->slide_count);
    }
    for (int i = 0; i < piece->turn_count; i++)
        dJointSetAMotorParam(part->turn_motor, dParamFMax + i * dParamGroup, dInfinity);
    for (int i = 0; i < piece->slide_count; i++)
        dJointSetLMotorParam(part->slide_motor, dParamFMax + i * dParamGroup, dInfinity);
}

static void add_held(Ode *self, int e, const Pose *rest) {
    const Effector *effector = &self->skeleton->body->effectors[e];
    int p = self->plan.piece_of[effector->bone];
    if (p < 0)
        return;
    Vec3 at = pose_effector(rest, effector);
    Held *held = &self->held[e];
    *held = (Held){.body = dBodyCreate(self->world), .joint = dJointCreateBall(self->world, NULL)};
    dBodySetPosition(held->body, at.x, at.y, at.z);
    dJointAttach(held->joint, self->parts[p].body, held->body);
    dJointSetBallAnchor(held->joint, at.x, at.y, at.z);
    dBodyDisable(held->body);
    dJointDisable(held->joint);
}

static void release(void *resource) {
    Ode *self = resource;
    dWorldSetStepThreadingImplementation(self->world, NULL, NULL);
    dWorldDestroy(self->world);
    if (self->threading)
        dThreadingFreeImplementation(self->threading);
}

Engine *ode_create(Scope *scope, const Model *model) {
    ode_start();
    Ode *self = NEW(scope, Ode, 1);
    *self = (Ode){.engine = {place, advance, follow_base, false},
                  .skeleton = model->skeleton,
                  .plan = ode_plan(scope, model)};
    if (self->plan.obstacle)
        fail(scope, IN_FILE(model->body->path), "ODE cannot hold this body: %s; use the engine 'joint-space'",
             self->plan.obstacle);
    self->parts = NEW(scope, Part, self->plan.piece_count);
    self->held = NEW(scope, Held, model->body->effector_names.count);
    self->world = dWorldCreate();
    // Worlds on different threads crash if they share ODE's default threading object.
    self->threading = dThreadingAllocateSelfThreadedImplementation();
    scope_defer(scope, release, self);
    if (!self->threading)
        fail_run(scope, NOWHERE, "out of memory");
    dWorldSetStepThreadingImplementation(self->world, dThreadingImplementationGetFunctions(self->threading),
                                         self->threading);
    dWorldSetERP(self->world, 0.5);
    dWorldSetCFM(self->world, 1e-11);

    for (int p = 0; p < self->plan.piece_count; p++) {
        const Piece *piece = &self->plan.pieces[p];
        const Mat3 *i = &piece->inertia;
        dMass mass;
        dMassSetParameters(&mass, piece->mass, 0, 0, 0, i->x.x, i->y.y, i->z.z, i->x.y, i->x.z, i->y.z);
        self->parts[p].body = dBodyCreate(self->world);
        dBodySetMass(self->parts[p].body, &mass);
        dBodySetFiniteRotationMode(self->parts[p].body, 1);
    }
    const Pose *rest = pose_create(scope, model->skeleton);
    place(&self->engine, rest);
    for (int p = 0; p < self->plan.piece_count; p++) {
        add_joint(self, p, rest);
        add_motors(self, p);
    }
    for (int e = 0; e < model->body->effector_names.count; e++)
        add_held(self, e, rest);
    return &self->engine;
}
