#include "training/gait/meter.h"

#include "base/rigid.h"
#include "body/muscle/metabolism.h"
#include "control/locomotion/sensors.h"

static const double TOUCHING = 0.03; // weights
enum { SHORTEST_SWING = 15 };        // rows; a touch sooner than that is a bounce

// A muscle's peak moments that put it in each set, in N·m. The hip's extensors are those that spare the knee.
static void find_moments(const Biped *biped, int side, int muscle, const double *arms, float *moments) {
    const Musculature *musculature = biped->model->musculature;
    const Skeleton *skeleton = biped->model->skeleton;
    const BipedLeg *leg = &biped->legs[side];
    const Link *thigh = &skeleton->links[leg->thigh];
    double force = musculature->hills[muscle].muscle->force, knee = 0, ankle = 0;
    Vec3 hip = {0};
    for (int k = musculature->arm_start[muscle]; k < musculature->arm_start[muscle + 1]; k++) {
        int dof = musculature->arm_dof[k];
        for (int m = thigh->first_mobility; m < thigh->first_mobility + thigh->mobility_count; m++)
            hip = vec_step(hip, biped->upright->motions[m].angular,
                           (skeleton->mobilities[m].dof == dof) * force * arms[k]);
        knee += (dof == leg->knee.dof) * leg->knee.sign * force * arms[k];
        ankle += (dof == leg->ankle.dof) * leg->ankle.sign * force * arms[k];
    }
    const double own[MUSCLE_CURVES] = {fmin(-hip.z, knee), knee == 0 ? -hip.z : 0, -side_sign(side) * hip.x,
                                       ankle};
    for (int set = 0; set < MUSCLE_CURVES; set++)
        moments[set] = (float)fmax(0, own[set]);
}

static void find_shares(Scope *scope, GaitMeter *meter, int side) {
    const Biped *biped = meter->biped;
    const Musculature *musculature = biped->model->musculature;
    const MuscleGroup *group = &biped->groups[side];
    double *arms = NEW(scope, double, musculature->arm_start[musculature->cord_count]),
           scratch[MOST_COORDINATES] = {0};
    float(*shares)[MUSCLE_CURVES] = meter->legs[side].shares =
        scope_alloc(scope, (size_t)group->muscle_count, sizeof *shares);
    float sums[MUSCLE_CURVES] = {0};
    for (int j = 0; j < group->muscle_count; j++) {
        musculature_measure(musculature, biped->upright, group->muscles[j], scratch, arms);
        find_moments(biped, side, group->muscles[j], arms, shares[j]);
        for (int set = 0; set < MUSCLE_CURVES; set++)
            sums[set] += shares[j][set];
    }
    for (int j = 0; j < group->muscle_count; j++)
        for (int set = 0; set < MUSCLE_CURVES; set++)
            shares[j][set] = sums[set] > 0 ? shares[j][set] / sums[set] : 0;
}

void meter_start(Scope *scope, GaitMeter *meter, const Biped *biped, double period) {
    *meter = (GaitMeter){.biped = biped, .period = period};
    for (int side = 0; side < 2; side++) {
        meter->legs[side].count = LONGEST_STRIDE + 1;
        find_shares(scope, meter, side);
    }
}

Vec3 centre_of_mass(const Pose *pose) {
    const Body *body = pose->skeleton->body;
    Vec3 moment = {0};
    for (int b = 1; b < body->bone_names.count; b++)
        moment = vec_step(moment, frame_apply(&pose->frames[b], body->bones[b].centre), body->bones[b].mass);
    return vec_scale(moment, 1 / body_mass(body));
}

double muscles_power(const Muscles *muscles) {
    double power = 0;
    for (int m = 0; m < muscles->paths->musculature->muscle_count; m++)
        power += muscles_metabolic_rate(muscles, m);
    return power;
}

void feet_loads(const Biped *biped, const Simulation *body, double loads[2]) {
    for (int side = 0; side < 2; side++)
        loads[side] = sole_load(&biped->legs[side], body, &(Vec3){0});
}

static void end_stride(GaitMeter *meter, int side, const Pose *pose, Vec3 centre) {
    const Biped *biped = meter->biped;
    GaitFigures *sums = &meter->sums;
    int count = meter->legs[side].count, stance = count - meter->legs[side].airborne;
    float(*rows)[STRIDE_CURVES] = meter->legs[side].rows;
    double seconds = count * meter->period, peaks[2] = {0};
    Vec3 travel = vec_sub(centre, meter->legs[side].centre),
         span = vec_sub(joint_centre(pose, biped->legs[0].talus), joint_centre(pose, biped->legs[1].talus));
    for (int row = 0; row < stance; row++)
        peaks[2 * row >= stance] = fmax(peaks[2 * row >= stance], rows[row][CURVE_FORCE]);
    sums->strides++;
    sums->velocity = vec_step(sums->velocity, travel, 1 / seconds);
    sums->cadence += 2 * 60 / seconds;
    sums->width += vec_dot(span, vec_unit(vec_cross(travel, vec_axis(1))));
    sums->stance += (double)stance / count;
    sums->power += meter->legs[side].energy / seconds;
    for (int half = 0; half < 2; half++)
        sums->peaks[half] += peaks[half];
    for (int i = 0; i < STRIDE_POINTS; i++) {
        double at = (double)i * count / STRIDE_POINTS;
        int row = (int)at;
        for (StrideCurve curve = 0; curve < STRIDE_CURVES; curve++)
            sums->curves[curve][i] +=
                lerp(rows[row][curve], rows[min_int(row + 1, count - 1)][curve], at - row);
    }
}

static void fill_row(const GaitMeter *meter, int side, const Simulation *body, double load, float *row) {
    const BipedLeg *leg = &meter->biped->legs[side];
    const MuscleGroup *group = &meter->biped->groups[side];
    const JointAngle joints[] = {leg->flexion, leg->knee, leg->ankle};
    row[CURVE_FORCE] = (float)load;
    for (int i = 0; i < COUNT(joints); i++)
        row[CURVE_HIP + i] = (float)(joints[i].sign * body->pose->q[joints[i].dof]);
    for (int set = 0; set < MUSCLE_CURVES; set++) {
        float sum = 0;
        for (int j = 0; j < group->muscle_count; j++)
            sum += meter->legs[side].shares[j][set] * body->muscles->activation[group->muscles[j]];
        row[CURVE_HAMSTRINGS + set] = sum;
    }
}

void meter_add_row(GaitMeter *meter, const Simulation *body, const double loads[2], double power) {
    const Pose *pose = body->pose;
    double weight = body_mass(body->model->body) * vec_length(body->model->body->gravity);
    for (int side = 0; side < 2; side++) {
        bool touches = loads[side] > TOUCHING * weight;
        if (touches && meter->legs[side].airborne >= SHORTEST_SWING) {
            Vec3 centre = centre_of_mass(pose);
            if (meter->legs[side].count <= LONGEST_STRIDE)
                end_stride(meter, side, pose, centre);
            meter->legs[side].count = 0;
            meter->legs[side].centre = centre;
            meter->legs[side].energy = 0;
        }
        meter->legs[side].airborne = touches ? 0 : min_int(meter->legs[side].airborne + 1, LONGEST_STRIDE);
        meter->legs[side].energy += power * meter->period;
        int row = meter->legs[side].count;
        meter->legs[side].count += row <= LONGEST_STRIDE;
        if (row < LONGEST_STRIDE)
            fill_row(meter, side, body, loads[side] / weight, meter->legs[side].rows[row]);
    }
}

GaitFigures meter_figures(const GaitMeter *meter) {
    GaitFigures figures = meter->sums;
    double share = 1 / fmax(figures.strides, 1),
           *means[] = {&figures.cadence,  &figures.width,    &figures.stance,
                       &figures.peaks[0], &figures.peaks[1], &figures.power};
    figures.velocity = vec_scale(figures.velocity, share);
    for (int i = 0; i < COUNT(means); i++)
        *means[i] *= share;
    for (int i = 0; i < STRIDE_CURVES * STRIDE_POINTS; i++)
        figures.curves[i / STRIDE_POINTS][i % STRIDE_POINTS] *= share;
    return figures;
}
