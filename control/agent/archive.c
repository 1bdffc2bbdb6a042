#include "control/agent/archive.h"

#include "base/text.h"
#include "body/engine/island.h"

#include <string.h>

static _Noreturn void refuse(const Archive *archive, const char *name) {
    fail(archive->scope, NOWHERE,
         "the saved world does not fit these models, at '%s'; restore it with those that it was saved with",
         name);
}

void archive_bytes(Archive *archive, const char *name, void *data, size_t size) {
    const uint32_t header[] = {(uint32_t)hash_bytes(HASH_START, name, strlen(name)), (uint32_t)size};
    if (archive->loads && (archive->size - archive->at < sizeof header + size ||
                           memcmp(archive->bytes + archive->at, header, sizeof header) != 0))
        refuse(archive, name);
    if (archive->bytes && !archive->loads)
        memcpy(archive->bytes + archive->at, header, sizeof header);
    archive->at += sizeof header;
    if (archive->bytes && size)
        memcpy(archive->loads ? data : archive->bytes + archive->at,
               archive->loads ? archive->bytes + archive->at : data, size);
    archive->at += size;
}

void archive_index(Archive *archive, const char *name, int *index, int limit) {
    int32_t value = *index;
    ARCHIVE(archive, name, value);
    if (archive->loads && (value < 0 || value >= limit))
        refuse(archive, name);
    *index = value;
}

void archive_course(Archive *archive, Trajectory *course) {
    double v[] = {course->start,
                  course->duration,
                  course->from.value,
                  course->from.slope,
                  course->from.second_derivative,
                  course->to,
                  course->end};
    ARCHIVE(archive, "course", v);
    *course = (Trajectory){v[0], v[1], {v[2], v[3], v[4]}, v[5], NULL, v[6]};
}

static void archive_pose(Archive *archive, Pose *pose) {
    ARCHIVE_ARRAY(archive, "q", pose->q, pose->skeleton->dof_count);
    ARCHIVE_ARRAY(archive, "speed", pose->speed, pose->skeleton->dof_count);
    if (archive->loads)
        pose_set(pose, pose->q, pose->speed);
}

static void archive_muscles(Archive *archive, Muscles *muscles) {
    const Musculature *musculature = muscles->paths->musculature;
    float *arrays[] = {muscles->excitation, muscles->activation,    muscles->force,       muscles->span,
                       muscles->span_speed, muscles->paths->length, muscles->paths->speed};
    for (int i = 0; i < COUNT(arrays); i++)
        ARCHIVE_ARRAY(archive, "muscles", arrays[i], musculature->cord_count);
    ARCHIVE_ARRAY(archive, "arms", muscles->arms_squared, musculature->block_dof_count);
    ARCHIVE(archive, "refresh due", muscles->refresh_due);
    archive_index(archive, "next refresh", &muscles->next_refresh, max_int(1, musculature->cord_count));
}

// Format 1 had Euler angles and their rates, which settle the quaternions.
static void archive_moving_pose(Archive *archive, Pose *pose) {
    archive_pose(archive, pose);
    if (archive->format < 2) {
        pose_set_rates(pose, pose->q, pose->speed);
        return;
    }
    ARCHIVE_ARRAY(archive, "orientations", pose->orientations, pose->skeleton->base_count);
    if (archive->loads)
        pose_set(pose, pose->q, pose->speed);
}

static void archive_contacts(Archive *archive, Contacts *contacts) {
    archive_index(archive, "contacts", &contacts->count, contacts->capacity + 1);
    for (int c = 0; c < contacts->count; c++) {
        Contact *contact = &contacts->list[c];
        archive_index(archive, "pair", &contact->pair, contacts->geoms.pair_count);
        ARCHIVE(archive, "point", contact->point);
        ARCHIVE(archive, "force", contact->force);
        contact->law = contacts_law(contacts, contact);
    }
}

static void archive_simulation(Archive *archive, Simulation *simulation) {
    const Skeleton *skeleton = simulation->model->skeleton;
    Loads *loads = simulation->loads;
    int diverged = simulation->diverged + 1;
    ARCHIVE(archive, "steps", simulation->steps);
    archive_index(archive, "diverged", &diverged, skeleton->dof_count + 1);
    simulation->diverged = diverged - 1;
    archive_moving_pose(archive, simulation->pose);
    if (archive->format >= 2) {
        archive_contacts(archive, simulation->island->contacts);
        ARCHIVE_ARRAY(archive, "loop forces", simulation->loop_forces, loop_block_count(skeleton->body));
    }
    if (archive->loads)
        simulation->engine->place(simulation->engine, simulation->pose);
    archive_muscles(archive, simulation->muscles);
    ARCHIVE_ARRAY(archive, "wrenches", loads->wrenches, skeleton->bone_count);
    double *arrays[] = {simulation->last_change, loads->torques,        loads->stiffness,
                        loads->damping,          loads->shared_damping, loads->shared_springing};
    for (int i = 0; i < COUNT(arrays); i++)
        ARCHIVE_ARRAY(archive, "loads", arrays[i], skeleton->dof_count);
}

static void archive_delay_line(Archive *archive, const char *name, DelayLine *line) {
    archive_bytes(archive, name, line->rows, line->row_size * (size_t)(line->delay + 1));
    archive_index(archive, "cursor", &line->cursor, line->delay + 1);
}

static void archive_reflex(Archive *archive, Reflex *reflex) {
    MotorCommand *command = &reflex->command;
    float *arrays[] = {command->relaxed, command->braced, command->movement,
                       command->length,  command->speed,  reflex->expected};
    for (int i = 0; i < COUNT(arrays); i++)
        ARCHIVE_ARRAY(archive, "command", arrays[i], reflex->musculature->cord_count);
    ARCHIVE(archive, "command time", command->time);
    ARCHIVE(archive, "tone", reflex->tone);
    archive_delay_line(archive, "senses", &reflex->afferents);
}

static void archive_goal(Archive *archive, Goal *goal) {
    int set = goal->set;
    archive_index(archive, "goal", &set, 2);
    goal->set = set;
    ARCHIVE(archive, "turn", goal->turn);
    ARCHIVE(archive, "point", goal->point);
}

static void archive_voluntary(Archive *archive, Voluntary *voluntary) {
    Correction *correction = voluntary->correction;
    LongLoop *loop = voluntary->long_loop;
    int effectors = voluntary->posture->rows / 3;
    for (int e = 0; e < effectors; e++) {
        archive_goal(archive, &voluntary->goals[e]);
        archive_goal(archive, &voluntary->aims[e]);
    }
    archive_pose(archive, voluntary->posture->pose);
    archive_pose(archive, voluntary->setpoint);
    for (int d = 0; d < voluntary->plan->count; d++)
        archive_course(archive, &voluntary->plan->trajectories[d]);
    ARCHIVE_ARRAY(archive, "owed", voluntary->skipped_speed, voluntary->plan->count);
    ARCHIVE(archive, "read until", voluntary->read_until);
    ARCHIVE_ARRAY(archive, "offsets", correction->offsets, effectors);
    ARCHIVE_ARRAY(archive, "biases", correction->biases, voluntary->posture->limbs->postural_count);
    archive_delay_line(archive, "errors", &correction->errors);
    archive_delay_line(archive, "long loop", &loop->commands);
}

// Format 1 named an effector.
static void archive_push_site(Archive *archive, const Body *body, Push *push) {
    if (archive->format >= 2) {
        archive_index(archive, "bone", &push->bone, body->bone_names.count);
        ARCHIVE(archive, "point", push->point);
        return;
    }
    int effector = 0;
    archive_index(archive, "effector", &effector, body->effector_names.count);
    push->bone = body->effectors[effector].bone;
    push->point = body->effectors[effector].point;
}

void archive_agent(Archive *archive, Agent *agent) {
    archive_simulation(archive, agent->simulation);
    archive_index(archive, "pushes", &agent->push_count, MOST_PUSHES + 1);
    for (Push *push = agent->pushes; push < agent->pushes + agent->push_count; push++) {
        archive_push_site(archive, agent->simulation->model->body, push);
        ARCHIVE(archive, "force", push->force);
        ARCHIVE(archive, "until", push->until);
    }
    if (!agent->reflex)
        return;
    ARCHIVE(archive, "tone", agent->tone);
    archive_reflex(archive, agent->reflex);
    archive_voluntary(archive, agent->voluntary);
}

void archive_eyes(Archive *archive, Eyes *eyes) {
    Vec3 seen[RETINAL_TICKS + 2];
    for (int age = 0; age < COUNT(seen); age++)
        seen[age] = *(Vec3 *)delay_line_row(&eyes->retina, age);
    ARCHIVE(archive, "seen", seen);
    for (int age = 0; age < COUNT(seen); age++)
        *(Vec3 *)delay_line_row(&eyes->retina, age) = seen[age];
    Vec3 *vectors[] = {&eyes->position, &eyes->velocity, &eyes->direction, &eyes->saccade_from,
                       &eyes->sensed_spin};
    for (int i = 0; i < COUNT(vectors); i++)
        ARCHIVE(archive, "eyes", *vectors[i]);
    ARCHIVE(archive, "saccade start", eyes->saccade_start);
    ARCHIVE(archive, "saccade duration", eyes->saccade_duration);
    ARCHIVE(archive, "sensed turn", eyes->sensed_turn);
    ARCHIVE_ARRAY(archive, "in head", eyes->in_head, eyes->body->eye_names.count);
}
