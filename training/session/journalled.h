// A training that resumes from a journal alone: its executor, its progress, and its stopping in good order.
#pragma once

#include "training/session/store.h"
#include "training/session/training.h"

typedef struct {
    const Training *training;
    BodyIdentity body;
    bool writes; // rank 0 alone does
    bool works;  // whether the journal has run out, so that what follows is new
    Executor executor;
    uint64_t digest; // of all that the results depend on
    Incumbent incumbent;
    int round, rounds; // the caller keeps these, and the next three, up to date
    const char *activity;
    double done;    // the share of all the work
    double per_job; // what each job adds to that
    double done_at_start;
    double started, flushed; // by the wall clock
    Ending ending;
    jmp_buf stop; // to which a slice unwinds if the training must stop, with `ending` set
} Journalled;

Journalled *journalled_create(const Training *training, BodyIdentity body, int rounds);

typedef struct {
    const SkillFile *file;
    void (*load)(void *context, Scope *scope); // the folder's, to see that it is whole
    void (*run)(void *context);
    void *context;
} SkillTraining;

// Claims the folder, and runs the training unless that has its result already. Only what was written under
// the session's digest is replayed.
Ending journalled_run(Journalled *session, const SkillTraining *skill);
// YAML, for the file that it stores.
const char *journalled_lines(const Journalled *session, bool finished, int round, double score);
// These go on from `digest`: with a net, which may be NULL; and with a body's colliders, which its own hash
// leaves out.
uint64_t digest_net(uint64_t digest, const Net *net);
uint64_t digest_colliders(uint64_t digest, const Body *body);
