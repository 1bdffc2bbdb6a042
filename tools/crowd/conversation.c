#include "tools/crowd/conversation.h"

#include "base/text.h"
#include "base/yml.h"
#include "body/import/load.h"
#include "tools/crowd/crowd.h"
#include "tools/crowd/tracks.h"
#include "tools/output/tables.h"
#include "tools/run/scenario.h"

enum { MOST_TALKERS = 100, ROWS_A_FRAME = 4, TABLES = 3 };
static const char *const CHANNELS[TABLES] = {"q", "activation", "effectors"}, *const FILES[TABLES] = {
                                                                                  "motion.sto",
                                                                                  "activation.sto",
                                                                                  "effectors.csv"};
// A listener attends while their gaze is this near the speaker's eyes, and faces them within the second.
static const double ATTENDING = 5 * DEGREE, FACING = 15 * DEGREE;

typedef struct {
    double time;
    int speaker; // or -1
} Turn;

typedef struct {
    Crowd *crowd;
    Names names;
    TableWriter *tables[TABLES];
    double *rows[TABLES];
    Turn *turns;
    int turn_count, speaker;
    double listened, attended, faced; // frames of listeners
} Conversation;

static const Yml *load(Scope *scope, const char *scenario) {
    return yml_load(scope, find_input(scope, "scenarios", scenario, NOWHERE), SCENARIO_FORMAT, NOWHERE);
}

bool is_conversation(Scope *scope, const char *scenario) {
    Scope *trial = scope_trial(scope);
    if (CATCH(trial))
        return false; // the reader of plain scenarios will say why
    return yml_find(load(trial, scenario), "agents");
}

static void read_turns(Scope *scope, Conversation *talk, const Yml *events) {
    for (int i = 0; i < yml_list(events); i++) {
        const Yml *event = &events->items[i];
        yml_allow(event, WORDS("at", "speaker"));
        const Yml *speaker = yml_require(event, "speaker");
        bool silence = text_same(yml_text(speaker), "none") && names_find(&talk->names, "none") < 0;
        *APPEND(scope, talk->turns, talk->turn_count) = (Turn){
            yml_number(yml_require(event, "at"), 0, LONGEST_RUN),
            silence ? -1 : names_require(scope, &talk->names, yml_text(speaker), "agent", speaker->place)};
    }
}

static sinew_root read_root(const Yml *node) {
    yml_allow(node, WORDS("at", "heading"));
    Vec3 at = yml_vec3(yml_require(node, "at"), LONGEST);
    return (sinew_root){{at.x, at.y, at.z}, DEGREE * yml_number_or(node, "heading", -720, 720, 0)};
}

static void pass_turn(Conversation *talk, double time) {
    const Turn *latest = NULL;
    for (const Turn *turn = talk->turns; turn && turn < talk->turns + talk->turn_count; turn++)
        latest = turn->time <= time + 1e-9 && (!latest || turn->time >= latest->time) ? turn : latest;
    talk->speaker = latest ? latest->speaker : -1;
    for (int i = 0; i < talk->names.count; i++)
        crowd_check(talk->crowd, sinew_agent_set_speaking(talk->crowd->world, talk->crowd->people[i].agent,
                                                          i == talk->speaker));
}

static void count_attention(Conversation *talk) {
    const Pedestrian *people = talk->crowd->people;
    for (int i = 0; i < talk->names.count && talk->speaker >= 0; i++) {
        if (i == talk->speaker)
            continue;
        Vec3 way = vec_sub(people[talk->speaker].eyes, people[i].eyes);
        talk->listened++;
        talk->attended += vec_angle(people[i].gaze, way) < ATTENDING;
        talk->faced += vec_angle(people[i].facing, way) < FACING;
    }
}

// A column is named after its agent, as in "first.head.x".
static void open_tables(Scope *scope, Conversation *talk) {
    for (int t = 0; t < TABLES; t++) {
        int size = sinew_model_channel_size(talk->crowd->model, CHANNELS[t]),
            count = size * talk->names.count;
        const char **names = NEW(scope, const char *, count);
        for (int i = 0; i < count; i++)
            names[i] = scope_format(scope, "%s.%s", talk->names.names[i / size],
                                    sinew_model_channel_name(talk->crowd->model, CHANNELS[t], i % size));
        talk->tables[t] = table_open(talk->crowd->results, FILES[t], names, count);
        talk->tables[t]->figures = 6;
        talk->rows[t] = NEW(scope, double, count);
    }
}

static void write_rows(Conversation *talk, double time) {
    const Crowd *crowd = talk->crowd;
    for (int t = 0; t < TABLES; t++) {
        int size = talk->tables[t]->columns / talk->names.count;
        for (int i = 0; i < talk->names.count; i++)
            crowd_check(crowd, sinew_agent_read(crowd->world, crowd->people[i].agent, CHANNELS[t],
                                                &talk->rows[t][i * size], (size_t)size));
        table_write(crowd->scope, talk->tables[t], time, talk->rows[t]);
    }
}

static void play(Conversation *talk, const int *everyone, long long frames, const Progress *progress) {
    for (long long row = 0; row <= frames * ROWS_A_FRAME; row++) {
        double time = (double)row * CROWD_FRAME / ROWS_A_FRAME;
        if (row)
            crowd_step(talk->crowd, CROWD_FRAME / ROWS_A_FRAME);
        write_rows(talk, time);
        pass_turn(talk, time);
        if (row % ROWS_A_FRAME)
            continue;
        crowd_record(talk->crowd, row / ROWS_A_FRAME, everyone, talk->names.count);
        count_attention(talk);
        progress->report(progress->context, "running", (double)row / ROWS_A_FRAME / (double)frames);
    }
}

void conversation_run(Scope *scope, const char *scenario, const char *folder, const Progress *progress) {
    const Yml *root = load(scope, scenario);
    yml_allow(root, WORDS("format", "body", "nets", "detail", "duration", "seed", "agents", "events"));
    const Yml *agents = yml_require(root, "agents"), *body = yml_require(root, "body"),
              *nets = yml_find(root, "nets"), *seed = yml_find(root, "seed");
    if (yml_map(agents) < 1 || agents->count > MOST_TALKERS)
        fail(scope, agents->place, "give from 1 to %d agents, such as 'first: {at: [0, 0, 0]}'",
             MOST_TALKERS);
    Conversation talk = {0};
    sinew_root *roots = NEW(scope, sinew_root, agents->count);
    int *everyone = NEW(scope, int, agents->count);
    for (int i = 0; i < agents->count; i++) {
        everyone[i] = names_add(scope, &talk.names, agents->items[i].key, "agent", agents->items[i].place);
        roots[i] = read_root(&agents->items[i]);
    }
    read_turns(scope, &talk, yml_find(root, "events"));
    long long frames =
        llround(yml_number(yml_require(root, "duration"), CROWD_FRAME, LONGEST_RUN) / CROWD_FRAME);
    talk.crowd = crowd_create(
        scope, (CrowdSettings){.title = path_stem(scope, root->place.file),
                               .body = find_input(scope, "bodies", yml_text(body), body->place),
                               .nets = nets ? path_beside(scope, root->place.file, yml_text(nets)) : NULL,
                               .folder = folder,
                               .detail = yml_choice_or(root, "detail", DETAIL_NAMES, SINEW_DETAIL_FULL),
                               .seed = seed ? (uint64_t)yml_integer(seed, 0, 1LL << 53) : 1,
                               .threads = 1,
                               .people = agents->count,
                               .placings = agents->count * (frames + 1)});
    for (int i = 0; i < agents->count; i++)
        crowd_enter(talk.crowd, i, talk.names.names[i], roots[i]);
    open_tables(scope, &talk);
    play(&talk, everyone, frames, progress);
    cJSON *summary = crowd_summary(talk.crowd), *shares = cJSON_AddObjectToObject(summary, "listeners");
    json_add_figure(shares, "eyes_on_speaker", talk.attended / fmax(talk.listened, 1));
    json_add_figure(shares, "facing_speaker", talk.faced / fmax(talk.listened, 1));
    for (int t = 0; t < TABLES; t++)
        table_finish(scope, talk.tables[t]);
    crowd_finish(talk.crowd, summary);
}
