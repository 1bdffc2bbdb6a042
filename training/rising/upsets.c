#include "training/rising/upsets.h"

#include "control/gait/root.h"

static const double LONGEST_STAGGER = 4; // s after a shove
// N·s that the bundled gait withstands: forward, backward and aside as it stands, and any way in a walk.
static const double FORWARD = 165, BACKWARD = 100, ASIDE = 120, WALKING = 85;
static const double ON_CHEST = 0.8; // of those

static const double TRIPPING = 0.25; // the share of falls that are over a kerb

static bool chance(Random *random, double share) {
    return random_between(random, 0, 1) < share;
}

void upset_draw_shove(Upset *upset, double severity, Random *random) {
    upset->direction = random_between(random, -M_PI, M_PI);
    upset->on_chest = chance(random, 0.35);
    double ahead = cos(upset->direction),
           usual = vec_length(upset->goal.velocity) > 0
                       ? WALKING
                       : lerp(ASIDE, ahead > 0 ? FORWARD : BACKWARD, square(ahead));
    upset->impulse = severity * usual * (upset->on_chest ? ON_CHEST : 1);
}

static void start_walk(Upset *upset, Vec3 velocity, Random *random) {
    upset->goal.velocity = velocity;
    upset->shoved_at = 1.2 + vec_length(velocity) / 0.7 + random_between(random, 0, 1.1);
}

static void add_kerb(Upset *upset, double least_height, Random *random) {
    start_walk(upset, vec3(random_between(random, 0.9, 1.5), 0, 0), random);
    upset->scene.kerb_height = random_between(random, least_height, 0.2);
    upset->scene.kerb_at = random_between(random, 1.6, 2.9);
}

Upset toppling_upset(Random *random) {
    Upset upset = {stunt_scene(random), .shoved_at = 0.3};
    if (chance(random, 0.15))
        start_walk(&upset, vec3(random_between(random, 0.6, 1.5), 0, 0), random);
    upset_draw_shove(&upset, random_between(random, 1.05, 1.8), random);
    return upset;
}

Upset tripping_upset(Random *random) {
    Upset upset = {.scene = stunt_scene(random)};
    add_kerb(&upset, 0.08, random);
    return upset;
}

Upset toppling_or_tripping_upset(Random *random) {
    return chance(random, TRIPPING) ? tripping_upset(random) : toppling_upset(random);
}

Upset doubtful_upset(Random *random) {
    Upset upset = {stunt_scene(random), .shoved_at = 0.3};
    double kind = random_between(random, 0, 1), aside = random_between(random, -1, 1);
    upset.scene.delay *= chance(random, 0.08) ? 2 : 1;
    upset.load = chance(random, 0.1) * random_between(random, 0, 10);
    if (kind < 0.08) {
        add_kerb(&upset, 0.01, random);
        upset.shoved_at += 3;
    } else if (kind < 0.36) {
        start_walk(&upset, vec3(random_between(random, 0.3, FASTEST_WALK), 0, 0), random);
        upset.goal.facing = chance(random, 0.4) * M_PI * aside;
    } else if (kind < 0.44) {
        start_walk(&upset, vec_scale(heading_direction(M_PI * (1 + aside / 2)), FASTEST_SIDESTEP), random);
    } else if (kind < 0.52) {
        upset.goal.crouch = random_between(random, 0.3, 1);
        upset.shoved_at = 2.2;
    } else if (kind < 0.62) {
        upset.bend = vec_scale(
            vec3(random_between(random, -10, 40), 15 * aside, random_between(random, -25, 25)), DEGREE);
        upset.shoved_at = 2;
    }
    upset.scene.slope = (kind > 0.08 && chance(random, 0.15)) * random_between(random, -6, 6) * DEGREE;
    upset_draw_shove(&upset, upset.goal.crouch > 0 ? 0.1 : random_between(random, 0.4, 1.6), random);
    return upset;
}

static void bend_trunk(const Stunt *stunt, Vec3 bend) {
    double pose[MOST_COORDINATES];
    for (int d = 0; d < stunt->map->biped->model->skeleton->dof_count; d++) {
        const AngleShare *share = &stunt->map->shares[d];
        pose[d] = share->angle >= 0 && share->angle <= TRUNK_TWIST
                      ? share_of(share, vec_at(bend, share->angle))
                      : NAN;
    }
    agent_request(stunt->agent, (Request){REQUEST_POSE, .thing = -1, .duration = 1.2, .pose = pose});
}

Stunt *upset_start(Scope *scope, const Character *character, const Upset *upset) {
    Stunt *stunt = stunt_start(scope, character, &upset->scene);
    const Body *body = character->model->body;
    stunt->recovery->locomotion->goal = upset->goal;
    for (int e = 0; e < body->effector_names.count; e++)
        if (body->effectors[e].bone == map_bone(stunt->map, JOINT_HAND, 0))
            agent_hold(stunt->agent, e, upset->load);
    if (vec_length(upset->bend) > 0)
        bend_trunk(stunt, upset->bend);
    return stunt;
}

bool upset_tick(Stunt *stunt, const Upset *upset) {
    if (fabs(stunt->world->time - CONTROL_PERIOD * round(upset->shoved_at / CONTROL_PERIOD)) <
        CONTROL_PERIOD / 2)
        stunt_shove(stunt, upset->on_chest, upset->direction, upset->impulse);
    return stunt_tick(stunt);
}

bool upset_play(Stunt *stunt, const Upset *upset) {
    stunt->recovery->passive = false;
    while (!recovery_has_legs(stunt->recovery) && stunt->world->time < upset->shoved_at + LONGEST_STAGGER)
        if (!upset_tick(stunt, upset))
            return false;
    stunt->recovery->passive = true;
    return recovery_has_legs(stunt->recovery);
}
