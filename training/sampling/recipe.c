#include "training/sampling/recipe.h"

#include "base/text.h"

const char *const EFFORT_NAMES[] = {"quick", "standard", "overnight", NULL};
const char *const TRAINER_NAMES[] = {"soap", "rprop", "quickprop", "batch", "incremental", NULL};

// Passes are counted for a body of up to this many muscles. A larger one's take longer, so it gets fewer.
static const double FEW_MUSCLES = 100, PASSES_A_NIGHT = 280, PASSES_A_ROUND = 32;
enum { STANDARD_ROUNDS = 4, FANN_EPOCHS = 60, USUAL_SAMPLES = 36000, USUAL_BATCH = 1024 };
// A training that starts warm joins the ladder at its effort's last kind of round, with this share of the
// effort's passes; or, if that is less than one, with this share of a pass.
static const double WARM_SHARE = 0.22;
enum { WARM_RUNG = 2 }; // the least, for its learning rate
// The task's weight grows fourfold in each round, up to so many times. With fewer samples for each weight of
// its nets, a larger body would only learn their noise.
static const double FIRST_TASK_WEIGHTS[NET_KINDS] = {100, 100, 30}, MOST_TASK_GROWTH = 16;
// Nets that learn the activations before the torques end nearer to both.
static const double FIRST_TASK_SHARE = 0.02;
// Rounds pay for as long as they take this share off the best score.
static const double LEAST_GAIN = 0.03;
// A region with more inputs gets wider nets.
enum { FEW_INPUTS = 12 };

Recipe recipe_for(Effort effort, uint64_t seed) {
    return (Recipe){.effort = effort,
                    .seed = seed,
                    .samples = USUAL_SAMPLES,
                    .inputs = 10,
                    .heaviest_load = 12,
                    .focus = 0.2,
                    .pushes = 1,
                    .noise = 1,
                    .gains = {.relaxed = {{NAN, NAN}},
                              .braced = {{NAN, NAN}},
                              .delay = NAN,
                              .lead = NAN,
                              .scaling = NAN,
                              .long_loop = NAN,
                              .correction = NAN}};
}

uint64_t recipe_digest(const Recipe *recipe, uint64_t body_hash) {
    const uint64_t parts[] = {body_hash, recipe->effort, recipe->seed, recipe->overrides};
    return hash_bytes(HASH_START, parts, sizeof parts);
}

static double bulk(const Model *model) {
    return fmax(1, model->musculature->muscle_count / FEW_MUSCLES);
}

// Rounds double in length, up to one that still leaves a better controller every hour or two.
static int passes_in(const Model *model, int round) {
    return (int)fmin(pow(2, round), fmax(2, PASSES_A_ROUND / bulk(model)));
}

static int cold_rounds(Effort effort, const Model *model) {
    int rounds = 0;
    for (int passes = 0; rounds <= STANDARD_ROUNDS || passes < PASSES_A_NIGHT / bulk(model);)
        passes += passes_in(model, rounds++);
    return effort == EFFORT_QUICK ? 1 : effort == EFFORT_STANDARD ? STANDARD_ROUNDS : rounds;
}

static double warm_passes(Effort effort, const Model *model) {
    int passes = 0;
    for (int round = 0; round < cold_rounds(effort, model); round++)
        passes += passes_in(model, round);
    return WARM_SHARE * passes;
}

int recipe_rounds(const Recipe *recipe, const Model *model) {
    if (recipe->rounds)
        return recipe->rounds;
    return recipe->start ? (int)ceil(warm_passes(recipe->effort, model) / passes_in(model, STANDARD_ROUNDS))
                         : cold_rounds(recipe->effort, model);
}

void recipe_start_from(Scope *scope, Recipe *recipe, const Model *model, const char *folder) {
    if (recipe->regions.count || recipe->hidden[NET_POSE][0] || recipe->hidden[NET_TONE][0] ||
        recipe->hidden[NET_MOVEMENT][0])
        fail(scope, NOWHERE,
             "--from keeps the nets' regions and layers; remove 'regions' and 'hidden' from --config");
    recipe->start = controller_load_like(scope, model, folder);
    for (int i = 0; i < recipe->start->region_count * NET_KINDS; i++) {
        const Net *net = recipe->start->regions[i / NET_KINDS].nets[i % NET_KINDS];
        recipe->overrides =
            hash_bytes(recipe->overrides, net->weights, sizeof(float) * (size_t)net->weight_count);
    }
    if (recipe->effort == EFFORT_QUICK && recipe->samples == USUAL_SAMPLES)
        recipe->samples = (int)(WARM_SHARE * USUAL_SAMPLES);
}

static int chosen(int given, int otherwise) {
    return given ? given : otherwise;
}

Round recipe_round(const Recipe *recipe, const Model *model, int index) {
    static const Round STAGES[] = {
        {.steps = 4000, .gains = GAINS_SEARCHED, .trials = 3, .widths = {64, 64, 96}},
        {.steps = 3000, .gains = GAINS_REFINED, .trials = 6, .widths = {96, 96, 128}},
        {.steps = 3000, .gains = GAINS_REFINED, .trials = 16, .widths = {128, 128, 192}}};
    static const double RATES[] = {[TRAINER_SOAP] = 4e-3,
                                   [TRAINER_RPROP] = 0.7,
                                   [TRAINER_QUICKPROP] = 0.7,
                                   [TRAINER_BATCH] = 0.2,
                                   [TRAINER_INCREMENTAL] = 0.02};
    int rung = index + (recipe->start ? min_int(cold_rounds(recipe->effort, model) - 1, STANDARD_ROUNDS) : 0);
    Round round = STAGES[(rung > 0) + (rung >= STANDARD_ROUNDS)];
    round.passes = passes_in(model, rung);
    for (NetKind kind = 0; kind < NET_KINDS; kind++)
        round.task_weights[kind] =
            FIRST_TASK_WEIGHTS[kind] * fmin(pow(4, rung), fmax(4, MOST_TASK_GROWTH / bulk(model)));
    round.first_task_share = recipe->start && !rung ? 1 : FIRST_TASK_SHARE;
    if (recipe->start) {
        double passes = warm_passes(recipe->effort, model);
        round.passes = (int)clamp(passes, 1, round.passes);
        round.steps = (int)(round.steps * (rung ? 1 : WARM_SHARE));
        round.gains = rung ? GAINS_REFINED : GAINS_KEPT;
    }
    round.passes = chosen(recipe->passes, round.passes);
    round.steps = chosen(recipe->steps, recipe->trainer == TRAINER_SOAP ? round.steps : FANN_EPOCHS);
    round.batch = chosen(recipe->batch, USUAL_BATCH);
    round.trials = chosen(recipe->trials, round.trials);
    // Each round starts more gently, so that it undoes less of the last.
    round.learning_rate = (recipe->learning_rate > 0 ? recipe->learning_rate : RATES[recipe->trainer]) /
                          (1 + 0.5 * (recipe->start ? max_int(rung, WARM_RUNG) : rung));
    return round;
}

int recipe_net(const Recipe *recipe, const Round *round, const Region *region, NetKind kind, int *sizes) {
    int width = round->widths[kind], layers = 0;
    if (region->input_count > FEW_INPUTS)
        width = lane_padded(width + width / 3);
    sizes[0] = region_net_inputs(region, kind);
    const Net *start = recipe->start ? region->nets[kind] : NULL;
    for (; start && layers + 1 < start->layer_count; layers++)
        sizes[layers + 1] = max_int(start->sizes[layers + 1], recipe->effort == EFFORT_QUICK ? 0 : width);
    for (const int *hidden = recipe->hidden[kind][0] ? recipe->hidden[kind] : (const int[]){width, width, 0};
         !start && *hidden; hidden++)
        sizes[++layers] = *hidden;
    sizes[++layers] = region->muscle_count;
    return layers;
}

bool scores_have_settled(const double *scores, int count, int patience) {
    double best[2] = {INFINITY, INFINITY};
    for (int i = 0; i < count; i++)
        if (scores[i] > 0) // a round that an old checkpoint skipped has none
            best[i >= count - patience] = fmin(best[i >= count - patience], scores[i]);
    return isfinite(best[0]) && best[1] > (1 - LEAST_GAIN) * best[0];
}

static void fix(double *value, double given) {
    *value = isnan(given) ? *value : given;
}

Tuning recipe_fix(const Recipe *recipe, Tuning tuning) {
    const Tuning *given = &recipe->gains;
    for (int r = 0; r < MOST_LIMBS; r++) {
        fix(&tuning.relaxed[r].strain, given->relaxed->strain);
        fix(&tuning.relaxed[r].rate, given->relaxed->rate);
        fix(&tuning.braced[r].strain, given->braced->strain);
        fix(&tuning.braced[r].rate, given->braced->rate);
    }
    fix(&tuning.delay, given->delay);
    fix(&tuning.lead, given->lead);
    fix(&tuning.scaling, given->scaling);
    fix(&tuning.long_loop, given->long_loop);
    fix(&tuning.correction, given->correction);
    return tuning;
}
