// When each foot steps, and where to. Speeds are judged by the Froude number's root, v / √(g × leg), and
// cadences against √(g / leg). Where no source is given, the figures are our own.
#include "body/model/body.h"
#include "control/gait/gait.h"

// Step length over cadence stays near 0.006 m for a step a minute, down to about 100 steps a minute (Murakami
// and Otaka 2017).
static const double WALK_CADENCE = 0.81, SLOWEST = 0.472, FASTEST = 2.1;
// People break into a run near a Froude number of 0.5.
static const double STARTS_RUNNING = 0.78, STOPS_RUNNING = 0.735;
static const double RUN_CADENCE[] = {0.723, 0.017, 0.0495}; // by powers of the speed
// The longest steps, in legs; and the most that one turns, in radians.
static const double LONGEST_AHEAD = 0.94, LONGEST_BACK = 0.6, LONGEST_ASIDE = 0.3, HIGHEST = 0.2,
                    WIDEST_TURN = 0.8;
static const double QUICKEST_CLIMB = 0.77; // beyond this cadence, stairs are taken two at a time
static const double HURRY = 0.25;          // the share more steps with which a head start is gained
// In legs from its place under the hip: steps hurry to keep a foot within the first, it leaves the ground at
// the second, and it is dragged at the third.
static const double FARTHEST = 0.62, STRETCHED = 0.74, LEASH = 0.95;
static const double SHORT_SHARE = 0.6;  // of the first two, sideways and back
static const double INWARD_LEASH = 0.3; // legs, and less for a foot that is raised
// The ankles keep this many legs apart, or the second while both are planted, until they are so many before
// each other.
static const double GAP = 0.14, PLANTED_GAP = 0.1, PASSED = 0.55;
// A planted foot pivots on its ball at these angles from the body.
static const double MOST_TOE_OUT = 24 * DEGREE, MOST_TOE_IN = 7 * DEGREE;
// Standing feet stay put until they are this far from their places.
static const double SLACK = 0.04, SLACK_TURN = 12 * DEGREE, SLOW = 0.05;
// An aim may move by the first before the ground is asked again, and by the second before a tread is given
// up.
static const double AIM_SLACK = 0.004, TREAD_SLACK = 0.25; // m
static const double MOST_RETIMING = 1.7;                   // times the cadence, either way
static const double CLIMB_CROUCH = 0.5; // of a step's rise, so that the lower foot still reaches
// The trunk sways as for a step of at least so many legs.
static const double SHORTEST_STEP = 0.25, EASING_TIME = 0.1;
static const double RUN_CROUCH = 0.02; // legs

// One frame.
typedef struct {
    Gait *gait;
    const GaitShape *shape;
    const Terrain *terrain;
    const Root *root;
    Vec3 ahead, right;
    Vec3 velocity;  // on the level
    double speed;   // m/s
    double forward; // the velocity's share along `ahead`
    double aside;   // the size of that along `right`
    double cadence; // steps a second, unhurried
} Walk;

static Walk walk_of(Gait *gait, const GaitShape *shape, const Terrain *terrain, const Root *root) {
    Vec3 ahead = heading_direction(root->now[HEADING].value), right = {-ahead.z, 0, ahead.x},
         velocity = {root->now[0].slope, 0, root->now[2].slope};
    double speed = vec_length(velocity);
    return (Walk){gait,
                  shape,
                  terrain,
                  root,
                  ahead,
                  right,
                  velocity,
                  speed,
                  vec_dot(velocity, ahead) / fmax(speed, SLOW),
                  fabs(vec_dot(velocity, right)) / fmax(speed, SLOW),
                  1};
}

static double outward(int side) {
    return side ? -1 : 1;
}

// Under its hip.
static Vec3 home_of(const Walk *walk, int side) {
    Vec3 stance = walk->shape->stance[side];
    return vec_step(vec_step(root_position(walk->root), walk->ahead, stance.x), walk->right, stance.z);
}

// Where the foot would stand some seconds later. A side step or a turn opens the stance, so that the step
// that closes it leaves room.
static Footprint place_for(const Walk *walk, int side, double later) {
    const Root *root = walk->root;
    const WalkingStyle *style = &walk->gait->style;
    Vec3 stance = walk->shape->stance[side];
    double leg = walk->shape->leg, moving = fmin(1, 2 * walk->speed),
           turn = clamp(root->now[HEADING].slope * later, -0.5, 0.5), sine, cosine,
           width = fmax(fabs(stance.z) * lerp(1, style->width, moving),
                        (GAP * leg * (moving + 2 * fabs(turn)) +
                         fmin(walk->aside * walk->speed / walk->cadence, LONGEST_ASIDE * leg)) /
                            2);
    sine_and_cosine(turn, &sine, &cosine);
    Vec3 way = vec_limit(vec_scale(root_velocity(root), later), 5 * leg);
    way = vec_step(way, walk->ahead, cosine * stance.x + sine * outward(side) * width);
    way = vec_step(way, walk->right, cosine * outward(side) * width - sine * stance.x);
    return (Footprint){vec_add(root_position(root), way),
                       root->now[HEADING].value + turn - outward(side) * style->toe_out * moving,
                       root->now[1].slope ? atan(walk->forward * root->now[1].slope / fmax(walk->speed, 0.3))
                                          : 0};
}

static void aim_foot(const Walk *walk, GaitFoot *foot, Footprint place) {
    foot->aim = place.at;
    foot->landing = place;
    walk->gait->grounded = terrain_hold(walk->terrain, &walk->shape->foot, &foot->landing);
}

void gait_stand(Gait *gait, const GaitShape *shape, const Terrain *terrain, Root *root) {
    *gait = (Gait){.style = gait->style, .swings = gait->swings, .idle_time = gait->idle_time};
    Walk walk = walk_of(gait, shape, terrain, root);
    for (int side = 0; side < 2; side++) {
        GaitFoot *foot = &gait->feet[side];
        aim_foot(&walk, foot, place_for(&walk, side, 0));
        foot->print = foot->landing;
        foot->height = foot->print.at.y;
    }
    root->now[1].value = gait->level = fmin(gait->feet[0].height, gait->feet[1].height);
}

static double level_distance(Vec3 a, Vec3 b) {
    return sqrt(square(a.x - b.x) + square(a.z - b.z));
}

static bool is_settled(const Walk *walk) {
    bool settled = walk->speed < SLOW;
    for (int side = 0; side < 2 && settled; side++) {
        const GaitFoot *foot = &walk->gait->feet[side];
        Vec3 at = vec_add(foot->aim, vec_sub(foot->print.at, foot->landing.at));
        settled = foot->swing == 0 && level_distance(home_of(walk, side), at) < SLACK &&
                  fabs(walk->root->now[HEADING].value - foot->print.heading) < SLACK_TURN;
    }
    return settled;
}

static double natural_rate(const Walk *walk) {
    return walk->gait->style.tempo * sqrt(STANDARD_GRAVITY / walk->shape->leg);
}

static void choose_cadence(Walk *walk) {
    Gait *gait = walk->gait;
    double leg = walk->shape->leg, unit = natural_rate(walk), pace = walk->speed / (unit * leg);
    gait->runs = walk->forward > 0.5 && pace > (gait->runs ? STOPS_RUNNING : STARTS_RUNNING);
    double along = pace * walk->forward / (walk->forward > 0 ? LONGEST_AHEAD : LONGEST_BACK),
           across = pace * walk->aside / LONGEST_ASIDE;
    double walking = fmax(gait->style.cadence * fmax(SLOWEST, WALK_CADENCE * sqrt(pace)),
                          sqrt(along * along + across * across)),
           running =
               fmax(gait->style.cadence * (RUN_CADENCE[0] + pace * (RUN_CADENCE[1] + pace * RUN_CADENCE[2])),
                    across / 2);
    double climbing = fmin(fabs(walk->root->now[1].slope) / (unit * leg * HIGHEST), QUICKEST_CLIMB),
           turning = fabs(walk->root->now[HEADING].slope) / (unit * WIDEST_TURN);
    walk->cadence = unit * fmin(FASTEST, (1 + HURRY * fmin(1, 4 * gait->head_start)) *
                                             fmax(lerp(walking, running, gait_eased(gait, EASED_RUNNING)),
                                                  fmax(climbing, fmin(turning, 1))));
}

static double reach_share(const Walk *walk) {
    return walk->shape->leg * lerp(SHORT_SHARE, 1, fmax(0, walk->forward));
}

// The steps a second that leave a walker's standing foot within reach when the other lands.
static double haste(const Walk *walk) {
    const Gait *gait = walk->gait;
    int stands = !gait->swings;
    double behind = vec_dot(vec_sub(home_of(walk, stands), gait->feet[stands].print.at), walk->velocity) /
                    fmax(walk->speed, SLOW);
    return gait->feet[stands].swing > 0
               ? 0
               : (1 - gait_eased(gait, EASED_RUNNING)) * walk->speed * (1 - gait->phase) /
                     fmax(FARTHEST * reach_share(walk) - behind, 0.01);
}

// How a move is timed within a swing: the shares of that by which it starts late and ends early, how much of
// it is at a steady speed, and how much sets off at once and then slows.
typedef struct {
    double late, early, steady, flung;
} Timing;

static double progress(Timing t, double swing) {
    double smooth = lerp(ease((swing - t.late) / (1 - t.late - t.early)), swing, t.steady);
    return lerp(smooth, 1 - (1 - swing) * square(1 - swing), t.flung);
}

// The share of what is left of the move that it covers between two points of the swing.
static double closing(Timing t, double from, double to) {
    double before = progress(t, from);
    return before < 1 - 1e-9 ? (progress(t, to) - before) / (1 - before) : 1;
}

// The push-off sends a foot on its way. If it left from rest, the leg would straighten, and the knee then
// snap.
static const double FLUNG = 0.08;

// A foot rises before it goes up a steep step, and is past an edge before it goes down.
static Timing forward_timing(const Gait *gait, const GaitFoot *foot) {
    double rise = foot->landing.slope == 0 ? foot->landing.at.y - foot->height : 0;
    double steep = ease(fabs(rise) / (0.4 * gait_eased(gait, EASED_STRIDE) + 0.02) - 1);
    return (Timing){rise > 0 ? 0.15 * steep : 0, lerp(0.13, 0.22, steep) * ease(-rise / 0.03),
                    0.3 * gait_eased(gait, EASED_RUNNING),
                    FLUNG * gait_eased(gait, EASED_AHEAD) * (1 - gait_eased(gait, EASED_RUNNING)) *
                        (1 - ease(fabs(rise) / 0.03))};
}

static Timing upward_timing(const GaitFoot *foot) {
    double rise = foot->landing.at.y - foot->height;
    return (Timing){0.45 * ease(-rise / 0.03), 0.5 * ease(rise / 0.03), 0, 0};
}

static void survey_swing(const Walk *walk, GaitFoot *foot) {
    double under[SWING_KNOTS];
    bool level = !walk->gait->grounded || foot->landing.at.y == foot->height;
    for (int k = 0; k < SWING_KNOTS; k++) {
        double share = closing(forward_timing(walk->gait, foot), foot->swing,
                               fmax(foot->swing, k / (SWING_KNOTS - 1.0)));
        under[k] = level ? NAN
                         : terrain_under(walk->terrain, &walk->shape->foot,
                                         vec_lerp(foot->print.at, foot->landing.at, share),
                                         lerp(foot->print.heading, foot->landing.heading, share));
    }
    for (int k = 1; k < SWING_KNOTS - 1; k++)
        if (foot->swing == 0 || k > 1 + foot->swing * (SWING_KNOTS - 1))
            foot->clears[k] = fmax(fmax(under[k - 1], under[k]),
                                   fmax(under[k + 1], fmin(foot->height, foot->landing.at.y)));
    foot->clears[0] = foot->height;
    foot->clears[SWING_KNOTS - 1] = foot->landing.at.y;
}

static bool is_bound_for_tread(const GaitFoot *foot) {
    return foot->swing > 0 && level_distance(foot->landing.at, foot->aim) > 0;
}

// Its place may move on the way, but it keeps a tread that it has chosen.
static void swing_foot(const Walk *walk, int side, double swing, double seconds_left) {
    Gait *gait = walk->gait;
    GaitFoot *foot = &gait->feet[side];
    Footprint place =
                  place_for(walk, side, seconds_left + gait_landing_steps(gait, walk->shape) / walk->cadence),
              *landing = &foot->landing;
    bool kept =
        gait->grounded && foot->swing > 0 &&
        (is_bound_for_tread(foot) ? foot->swing > 0.5 || level_distance(place.at, landing->at) < TREAD_SLACK
                                  : level_distance(place.at, foot->aim) < AIM_SLACK);
    if (!kept) {
        aim_foot(walk, foot, place);
        survey_swing(walk, foot);
    }
    double along = closing(forward_timing(gait, foot), foot->swing, swing),
           height = lerp(foot->print.at.y, landing->at.y, closing(upward_timing(foot), foot->swing, swing));
    foot->print = (Footprint){vec_lerp(foot->print.at, landing->at, along),
                              lerp(foot->print.heading, place.heading, along),
                              lerp(foot->print.slope, landing->slope, along)};
    foot->print.at.y = height;
    foot->swing = swing;
}

// Takes the step on to `phase`, which it reaches `overshoot` seconds before the root's time.
static void move_feet(const Walk *walk, double phase, double overshoot) {
    Gait *gait = walk->gait;
    double stance = gait_stance_steps(gait, walk->shape);
    for (int side = 0; side < 2; side++) {
        GaitFoot *foot = &gait->feet[side];
        double lands = side == gait->swings ? 1 : 2, from = gait->phase;
        if (foot->swing == 0) {
            bool stretched =
                (lands == 1 || gait->runs) &&
                level_distance(foot->print.at, home_of(walk, side)) > STRETCHED * reach_share(walk);
            from = stretched ? from : fmax(from, lands - 2 + stance);
            if (from >= phase)
                continue;
            foot->heel_rise = -gait_planted_pitch(gait, walk->shape, from + 2 - lands);
        }
        swing_foot(walk, side, lerp(foot->swing, 1, (phase - from) / (lands - from)),
                   (lands - phase) / gait->rate - overshoot);
    }
    gait->phase = phase;
}

// Bent knees that both turned in would meet, so a climbing foot turns out as it passes. No path of the root's
// may twist the legs, tear them off or cross them.
static void keep_feet_in_reach(const Walk *walk) {
    Gait *gait = walk->gait;
    double leg = walk->shape->leg, heading = walk->root->now[HEADING].value;
    for (int side = 0; side < 2; side++) {
        Footprint *print = &gait->feet[side].print;
        double out = outward(side) * (heading - print->heading), swing = gait->feet[side].swing,
               kept =
                   clamp(out,
                         MOST_TOE_IN *
                             (2 * ease(4 * swing) * ease(4 - 4 * swing) * gait_eased(gait, EASED_CLIMB) - 1),
                         MOST_TOE_OUT);
        if (kept != out) {
            Vec3 ball = vec_step(print->at, heading_direction(print->heading), walk->shape->foot.toes);
            print->heading = heading - outward(side) * kept;
            print->at = vec_step(ball, heading_direction(print->heading), -walk->shape->foot.toes);
        }
        Vec3 home = home_of(walk, side);
        double inward = -outward(side) * vec_dot(vec_sub(print->at, home), walk->right) -
                        INWARD_LEASH * leg * clamp(1 - 2 * (print->at.y - home.y) / leg, 0.3, 1);
        if (inward > 0)
            print->at = vec_step(print->at, walk->right, outward(side) * inward);
        double distance = level_distance(print->at, home);
        if (distance > LEASH * leg)
            print->at = vec_lerp(vec3(home.x, print->at.y, home.z), print->at, LEASH * leg / distance);
    }
    Vec3 apart = vec_sub(gait->feet[0].print.at, gait->feet[1].print.at);
    int lower = apart.y > 0; // its leg is taken at the other ankle's height
    apart = vec_step(apart, walk->right,
                     -outward(lower) * fmin(1, fabs(apart.y) / leg) *
                         vec_dot(vec_sub(gait->feet[lower].print.at, home_of(walk, lower)), walk->right));
    int yields = gait->swings;
    double lack = lerp(PLANTED_GAP, GAP, ease(3 * gait->feet[yields].swing)) * leg -
                  fmax(0, fabs(vec_dot(apart, walk->ahead)) - PASSED * leg) / 2 - vec_dot(apart, walk->right);
    if (lack > 0)
        gait->feet[yields].print.at =
            vec_step(gait->feet[yields].print.at, walk->right, outward(yields) * lack);
}

// On stairs, a step lasts until the body has come up to its tread.
static double timed_rate(const Walk *walk) {
    const Gait *gait = walk->gait;
    int side = gait->swings;
    if (!is_bound_for_tread(&gait->feet[side]) || walk->speed < SLOW)
        return walk->cadence;
    double seconds = vec_dot(vec_sub(gait->feet[side].landing.at, home_of(walk, side)), walk->velocity) /
                         square(walk->speed) -
                     gait_landing_steps(gait, walk->shape) / walk->cadence;
    return clamp((1 - gait->phase) / fmax(seconds, 1e-3), walk->cadence / MOST_RETIMING,
                 walk->cadence * MOST_RETIMING);
}

// The foot on the side that it goes to steps first.
static void set_off(const Walk *walk) {
    Gait *gait = walk->gait;
    gait->head_start = gait->style.head_start;
    if (walk->aside > fabs(walk->forward))
        gait->swings = vec_dot(walk->velocity, walk->right) < 0;
}

static void step(const Walk *walk, double seconds) {
    Gait *gait = walk->gait;
    gait->rate = fmin(FASTEST * natural_rate(walk), fmax(timed_rate(walk), haste(walk)));
    gait->head_start = fmax(0, gait->head_start - seconds * walk->cadence * HURRY / (1 + HURRY) *
                                                      fmin(1, 4 * gait->head_start + 0.1));
    double phase = gait->phase + gait->rate * seconds;
    move_feet(walk, fmin(phase, 1), fmax(0, phase - 1) / gait->rate);
    keep_feet_in_reach(walk);
    if (phase < 1)
        return;
    GaitFoot *landed = &gait->feet[gait->swings];
    landed->swing = 0;
    landed->height = landed->print.at.y;
    gait->swings = !gait->swings;
    gait->phase = 0;
    gait->rate *= !is_settled(walk);
    if (gait->rate > 0)
        move_feet(walk, phase - 1, 0);
}

// How far a hip comes down as its straight leg goes so far out.
static double compass(const GaitShape *shape, double out) {
    return shape->leg - sqrt(fmax(square(shape->leg) - square(out), square(shape->leg) / 2));
}

// A walker's hips are lowest as the heel lands, where they leave that leg straight. A runner's bob gives them
// gravity's acceleration in the flight.
static void find_goals(const Walk *walk, double goals[EASED]) {
    const Gait *gait = walk->gait;
    const GaitShape *shape = walk->shape;
    const GaitFoot *next = &gait->feet[gait->swings], *last = &gait->feet[!gait->swings];
    double length = walk->speed / walk->cadence, running = gait_eased(gait, EASED_RUNNING),
           strike = gait_heel_strike(gait, shape),
           rise = fmax(fabs(last->height - next->height),
                       next->swing > 0 ? fabs(next->landing.at.y - last->height) : 0),
           stride = clamp(length, SHORTEST_STEP * shape->leg, (gait->runs ? 3 : 1) * shape->leg);
    double out =
        fmin(gait_landing_steps(gait, shape) * length, FARTHEST * shape->leg) - shape->foot.ankle * strike;
    goals[EASED_STRIDE] = stride;
    goals[EASED_RUNNING] = gait->runs;
    goals[EASED_AHEAD] = ease(walk->forward);
    goals[EASED_BOB] =
        lerp(fmax(0, compass(shape, out) - (shape->foot.heel - shape->foot.ankle * strike / 2) * strike),
             fmin(2 * STANDARD_GRAVITY * square(gait->style.tempo / (2 * M_PI * walk->cadence)),
                  0.08 * shape->leg),
             running);
    goals[EASED_CROUCH] =
        RUN_CROUCH * shape->leg * running + fmin(CLIMB_CROUCH * rise, HIGHEST * shape->leg) +
        compass(shape, fmin(walk->aside * length, LONGEST_ASIDE * shape->leg)) + 0.001 * shape->leg;
    goals[EASED_CLIMB] = ease(rise / (0.25 * stride) - 0.5);
}

static void ease_toward(Gait *gait, const double goals[EASED], double seconds) {
    double share = seconds / (EASING_TIME + seconds);
    for (int i = 0; i < EASED; i++) {
        double *eased = gait->eased[i];
        eased[0] = lerp(eased[0], goals[i], share);
        eased[1] = lerp(eased[1], eased[0], share);
        if (eased[0] + eased[1] < 1e-6)
            eased[0] = eased[1] = 0;
    }
}

// It passes evenly from each footprint's height to the next's.
static double level_under_hips(const Gait *gait, const GaitShape *shape) {
    const GaitFoot *next = &gait->feet[gait->swings], *last = &gait->feet[!gait->swings];
    double past = gait->phase - gait_landing_steps(gait, shape);
    if (gait->rate == 0)
        return fmin(next->height, last->height);
    return lerp(last->height, past > 0 && next->swing > 0 ? next->landing.at.y : next->height, fabs(past));
}

// A root that only rises or sinks takes the ground with it, as in a lift.
static void ride(Gait *gait, double rise) {
    for (GaitFoot *foot = gait->feet; foot < gait->feet + 2; foot++) {
        foot->print.at.y += rise;
        foot->landing.at.y += rise;
        foot->height += rise;
    }
}

void gait_advance(Gait *gait, const GaitShape *shape, const Terrain *terrain, Root *root, double seconds) {
    Jet height = root->now[1];
    double given = root->lead[1], goals[EASED] = {0};
    root_advance(root, seconds);
    if (gait->grounded && seconds > 0) {
        double level = level_under_hips(gait, shape);
        root->now[1] = root_follow(height, gait->level, (level - gait->level) / seconds, seconds);
        gait->level = level;
    } else {
        gait->level = root->now[1].value;
    }
    Walk walk = walk_of(gait, shape, terrain, root);
    if (gait->rate == 0)
        ride(gait, gait->grounded ? root->lead[1] - given : root->now[1].value - height.value);
    if (gait->rate > 0 || !is_settled(&walk)) {
        if (gait->rate == 0)
            set_off(&walk);
        choose_cadence(&walk);
        step(&walk, seconds);
        find_goals(&walk, goals);
    } else {
        for (int side = 0; side < 2; side++)
            goals[EASED_CROUCH] =
                fmax(goals[EASED_CROUCH],
                     compass(shape, level_distance(gait->feet[side].print.at, home_of(&walk, side))));
    }
    ease_toward(gait, goals, seconds);
    gait->idle_time += gait->idles * seconds;
}
