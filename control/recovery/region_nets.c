#include "control/recovery/region_nets.h"

#include "body/muscle/statics.h"

const char *const BODY_REGION_NAMES[] = {"right-leg", "left-leg", "right-arm", "left-arm",
                                         "neck",      "trunk",    NULL};

// An input of 1 is this many rad from the middle of an angle's range, rad/s, activation, or strengths.
static const double ANGLE_UNIT = 0.6, SPEED_UNIT = 2.5, TONE_UNIT = 0.1, TORQUE_UNIT = 0.3;
static const double LEAST_STRENGTH = 2; // N·m

typedef uint64_t Angles; // a bit for each

static BodyRegion region_of_bone(const BodyMap *map, int bone) {
    const Body *body = map->biped->model->body;
    for (int side = 0; side < 2; side++) {
        if (bone_carries(body, map_bone(map, JOINT_UPPER_LEG, side), bone))
            return RIGHT_LEG + side;
        if (bone_carries(body, map_bone(map, JOINT_SHOULDER, side), bone))
            return RIGHT_ARM + side;
    }
    return bone != map->chest && bone_carries(body, map->chest, bone) &&
                   bone_carries(body, bone, map_bone(map, JOINT_HEAD, 0))
               ? NECK_REGION
               : TRUNK_REGION;
}

static Angles angle_of(const BodyMap *map, int dof) {
    return map->shares[dof].angle < 0 ? 0 : (Angles)1 << map->shares[dof].angle;
}

static void list_angles(RegionNet *region, Angles angles) {
    for (; angles; angles &= angles - 1)
        region->angles[region->angle_count++] = __builtin_ctzll(angles);
}

static void find_muscles(Scope *scope, RegionNets *nets, const BodyRegion *region_of) {
    const Musculature *musculature = nets->map->biped->model->musculature;
    Angles turned[BODY_REGIONS] = {0}, coupled[BODY_REGIONS] = {0};
    for (int m = 0; m < musculature->muscle_count; m++) {
        const int *first = &musculature->arm_dof[musculature->arm_start[m]],
                  *end = &musculature->arm_dof[musculature->arm_start[m + 1]];
        BodyRegion own = TRUNK_REGION;
        Angles angles = 0;
        for (const int *dof = first; dof < end; dof++) {
            own = region_of[*dof] < own ? region_of[*dof] : own;
            angles |= angle_of(nets->map, *dof);
        }
        for (const int *dof = first; dof < end; dof++)
            coupled[region_of[*dof]] |= angles;
        turned[own] |= angles;
        *APPEND(scope, nets->regions[own].muscles, nets->regions[own].muscle_count) = m;
    }
    for (BodyRegion r = 0; r < BODY_REGIONS; r++) {
        list_angles(&nets->regions[r], turned[r]);
        nets->regions[r].turned_count = nets->regions[r].angle_count;
        list_angles(&nets->regions[r], coupled[r] & ~turned[r]);
    }
}

RegionNets *region_nets_create(Scope *scope, const BodyMap *map) {
    Scope *scratch = scope_child(scope);
    const Skeleton *skeleton = map->biped->model->skeleton;
    const double *strengths = statics_create(scratch, map->biped->model->musculature, 0)->strengths;
    BodyRegion *region_of = NEW(scratch, BodyRegion, skeleton->dof_count);
    RegionNets *nets = NEW(scope, RegionNets, 1);
    *nets = (RegionNets){map, .scales = NEW(scope, double, skeleton->dof_count)};
    for (int m = skeleton->mobility_count - 1; m >= 0; m--)
        region_of[skeleton->mobilities[m].dof] = region_of_bone(map, skeleton->mobilities[m].bone);
    for (int d = 0; d < skeleton->dof_count; d++) {
        RegionNet *region = &nets->regions[region_of[d]];
        nets->scales[d] = 1 / (TORQUE_UNIT * fmax(strengths[d], LEAST_STRENGTH));
        if (!map->biped->is_root[d] && (map->shares[d].angle < 0 || mean_share(&map->shares[d]) < 1))
            *APPEND(scope, region->dofs, region->dof_count) = d;
    }
    find_muscles(scope, nets, region_of);
    scope_destroy(scratch);
    return nets;
}

// The springs may ask far more than a joint's strength, so a torque is compressed.
void region_nets_inputs(const RegionNets *nets, const BodyDemand *demand, float *const inputs[BODY_REGIONS]) {
    const BodyMap *map = nets->map;
    double angles[KEY_ANGLES], speeds[KEY_ANGLES], shares[MOST_COORDINATES], torques[KEY_ANGLES];
    for (int d = 0; d < map->biped->model->skeleton->dof_count; d++)
        shares[d] = mean_share(&map->shares[d]) * nets->scales[d] * demand->torques[d];
    body_map_read(map, demand->q, angles);
    body_map_read(map, demand->speeds, speeds);
    body_map_read(map, shares, torques);
    for (BodyRegion r = 0; r < BODY_REGIONS; r++) {
        const RegionNet *region = &nets->regions[r];
        float *input = inputs[r];
        *input++ = (float)(demand->tone / TONE_UNIT);
        for (const int *a = region->angles; a < region->angles + region->angle_count; a++) {
            *input++ = (float)((angles[*a] - (map->ranges[*a].low + map->ranges[*a].high) / 2) / ANGLE_UNIT);
            *input++ = asinhf((float)(speeds[*a] / SPEED_UNIT));
            *input++ = asinhf((float)torques[*a]);
        }
        for (const int *d = region->dofs; d < region->dofs + region->dof_count; d++)
            *input++ = asinhf((float)(nets->scales[*d] * demand->torques[*d]));
    }
}

RegionRunner region_runner_create(Scope *scope, const RegionNets *nets) {
    RegionRunner runner = {.nets = nets};
    int outputs = 0, scratch = 0;
    for (BodyRegion r = 0; r < BODY_REGIONS; r++) {
        const RegionNet *region = &nets->regions[r];
        runner.inputs[r] = NEW(scope, float, lane_padded(region_input_count(region)));
        outputs = max_int(outputs, lane_padded(region->muscle_count));
        scratch = max_int(scratch, region->net ? net_scratch_size(region->net) : 0);
    }
    runner.outputs = NEW(scope, float, outputs);
    runner.scratch = NEW(scope, float, scratch);
    return runner;
}

void region_runner_run(const RegionRunner *runner, const BodyDemand *demand, float *activations) {
    region_nets_inputs(runner->nets, demand, runner->inputs);
    for (BodyRegion r = 0; r < BODY_REGIONS; r++) {
        const RegionNet *region = &runner->nets->regions[r];
        if (region->net)
            PICK_KERNEL(net_run)(region->net, runner->inputs[r], runner->outputs, runner->scratch);
        for (int j = 0; j < region->muscle_count; j++)
            activations[region->muscles[j]] = runner->outputs[j];
    }
}
