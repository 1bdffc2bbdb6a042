#include "training/sampling/recipe.h"

#include "base/text.h"

const char *const EFFORT_NAMES[] = {"quick", "standard", "overnight", NULL};
const char *const TRAINER_NAMES[] = {"muon", "rprop", "quickprop", "batch", "incremental", NULL};

// Passes are counted for a body of up to this many muscles. A larger one's take longer, so it gets fewer.
static const double FEW_MUSCLES = 100, PASSES_A_NIGHT = 280, PASSES_A_ROUND = 32;
enum { STANDARD_ROUNDS = 4, FANN_EPOCHS = 60 };
// A region with more inputs gets wider nets.
enum { FEW_INPUTS = 12 };

Recipe recipe_for(Effort effort, uint64_t seed) {
    return (Recipe){.effort = effort,
                    .seed = seed,
                    .samples = 36000,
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

int recipe_rounds(const Recipe *recipe, const Model *model) {
    if (recipe->rounds)
        return recipe->rounds;
    int rounds = 0;
    for (int passes = 0; rounds <= STANDARD_ROUNDS || passes < PASSES_A_NIGHT / bulk(model);)
        passes += passes_in(model, rounds++);
    return recipe->effort == EFFORT_QUICK ? 1 : recipe->effort == EFFORT_STANDARD ? STANDARD_ROUNDS : rounds;
}

static int chosen(int given, int otherwise) {
    return given ? given : otherwise;
}

Round recipe_round(const Recipe *recipe, const Model *model, int index) {
    static const Round STAGES[] = {
        {.steps = 16000, .batch = 128, .trials = 3, .task_weight = 3, .widths = {64, 64, 96}},
        {.steps = 10000,
         .batch = 256,
         .trials = 6,
         .task_weight = 25,
         .leniency = 0.02f,
         .widths = {96, 96, 128}},
        {.steps = 10000,
         .batch = 256,
         .trials = 16,
         .task_weight = 25,
         .leniency = 0.02f,
         .widths = {128, 128, 192}}};
    static const double RATES[] = {[TRAINER_MUON] = 4e-3,
                                   [TRAINER_RPROP] = 0.7,
                                   [TRAINER_QUICKPROP] = 0.7,
                                   [TRAINER_BATCH] = 0.2,
                                   [TRAINER_INCREMENTAL] = 0.02};
    Round round = STAGES[(index > 0) + (index >= STANDARD_ROUNDS)];
    round.passes = chosen(recipe->passes, passes_in(model, index));
    round.steps = chosen(recipe->steps, recipe->trainer == TRAINER_MUON ? round.steps : FANN_EPOCHS);
    round.batch = chosen(recipe->batch, round.batch);
    round.trials = chosen(recipe->trials, round.trials);
    // Each round starts more gently, so that it undoes less of the last.
    round.learning_rate =
        (recipe->learning_rate > 0 ? recipe->learning_rate : RATES[recipe->trainer]) / (1 + 0.5 * index);
    return round;
}

int recipe_net(const Recipe *recipe, const Round *round, const Region *region, NetKind kind, int *sizes) {
    int width = round->widths[kind], layers = 0;
    if (region->input_count > FEW_INPUTS)
        width = lane_padded(width + width / 3);
    sizes[0] = region_net_inputs(region, kind);
    for (const int *hidden = recipe->hidden[kind][0] ? recipe->hidden[kind] : (const int[]){width, width, 0};
         *hidden; hidden++)
        sizes[++layers] = *hidden;
    sizes[++layers] = region->muscle_count;
    return layers;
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
