#include "training/session/journalled.h"

#include "base/clock.h"
#include "base/text.h"

#include <unistd.h>

static const double FLUSHING_PERIOD = 15; // s

static void rest(void *context, WorkKind kind, double amount, double seconds) {
    Journalled *session = context;
    const Training *training = session->training;
    (void)kind;
    session->done += amount * session->per_job;
    if (seconds == 0) {
        session->done_at_start = session->done;
        session->started = wall_clock();
        return;
    }
    session->works = true;
    char stage[64];
    double advance = session->done - session->done_at_start,
           left = advance > 0.02 ? (wall_clock() - session->started) * (1 - session->done) / advance : -1;
    snprintf(stage, sizeof stage, "round %d of %d, %s", min_int(session->round + 1, session->rounds),
             session->rounds, session->activity);
    if (training->progress)
        training->progress->forecast(training->progress->context, session->rounds ? stage : session->activity,
                                     fmin(session->done, 0.999),
                                     training->deadline > 0 ? fmin(left, training->deadline - wall_clock())
                                                            : left);
    session->ending = training_must_stop(training, &session->executor);
    if (session->writes && (session->ending || wall_clock() > session->flushed + FLUSHING_PERIOD)) {
        journal_flush(session->executor.journal);
        session->flushed = wall_clock();
    }
    if (session->ending)
        longjmp(session->stop, 1);
}

Journalled *journalled_create(const Training *training, BodyIdentity body, int rounds) {
    Scope *scope = training->scope;
    Journalled *session = NEW(scope, Journalled, 1);
    *session = (Journalled){.training = training,
                            .body = body,
                            .writes = !training->cluster.rank,
                            .executor = {scope, training->threads, workers_create(scope, training->threads),
                                         training->cluster, training->slice, NULL, rest, session},
                            .rounds = rounds,
                            .started = wall_clock(),
                            .flushed = wall_clock()};
    prepare_numerics();
    return session;
}

// A damaged skill is simply replaced.
static Incumbent size_up(Scope *scope, const Journalled *session, const SkillTraining *skill) {
    if (CATCH(scope))
        return (Incumbent){.score = INFINITY};
    skill->load(skill->context, scope);
    const Yml *root = skill_file_read(scope, skill->file, session->training->folder, NOWHERE);
    return incumbent_of(yml_find(root, "training"), session->digest);
}

static void claim_folder(Journalled *session, const SkillTraining *skill) {
    const Training *training = session->training;
    Scope *scope = training->scope;
    folder_lock(scope, training->folder,
                WORDS(skill->file->name, scope_format(scope, "%s.html", skill->file->skill), "report.html"));
    if (!training->replace)
        folder_require_body(scope, training->folder, session->body);
    Scope *holder = scope_child(scope);
    session->incumbent = size_up(scope_trial(holder), session, skill);
    scope_destroy(holder);
}

static bool runs_to_its_end(Journalled *session, const SkillTraining *skill) {
    if (setjmp(session->stop))
        return false;
    skill->run(skill->context);
    return true;
}

Ending journalled_run(Journalled *session, const SkillTraining *skill) {
    const Training *training = session->training;
    Scope *scope = training->scope;
    const char *path =
        path_join(scope, training->folder,
                  scope_format(scope, "journal-%.8s.bin", digest_text(scope, session->digest)));
    if (session->writes)
        claim_folder(session, skill);
    bool was_finished = cluster_any(&training->cluster, session->incumbent.finished);
    if (session->writes && !was_finished) {
        session->executor.journal = journal_open(scope, path);
        journal_begin(session->executor.journal, session->digest);
    }
    if ((was_finished || runs_to_its_end(session, skill)) && session->writes)
        unlink(path);
    return was_finished ? TRAINING_WAS_FINISHED : session->ending;
}

const char *journalled_lines(const Journalled *session, bool finished, int round, double score) {
    const Recipe *recipe = &session->training->recipe;
    Scope *scope = session->training->scope;
    return scope_format(
        scope,
        "training:\n  effort: %s\n  seed: %llu\n  digest: \"%s\"\n  finished: %s\n  round: %d\n  score: %g\n",
        EFFORT_NAMES[recipe->effort], (unsigned long long)recipe->seed, digest_text(scope, session->digest),
        finished ? "true" : "false", round, score);
}

uint64_t digest_net(uint64_t digest, const Net *net) {
    return net ? hash_bytes(digest, net->weights, sizeof(float) * (size_t)net->weight_count) : digest;
}

uint64_t digest_colliders(uint64_t digest, const Body *body) {
    for (const Collider *c = body->colliders; c < body->colliders + body->collider_names.count; c++) {
        digest = hash_bytes(hash_bytes(digest, &c->frame, sizeof c->frame), &c->size, sizeof c->size);
        digest = hash_bytes(digest, &c->material, sizeof c->material);
    }
    return digest;
}
