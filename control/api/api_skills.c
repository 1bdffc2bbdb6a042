// What a host asks of an agent's skills.
#include "control/api/api.h"

static const double SHORTEST_MOVE = 0.05, LONGEST_MOVE = 1e5; // s
static const double RANGE_ROUNDING = 1e-5;                    // rad or m
enum { MOST_TRACK_VALUES = 20000000 };

static bool is_duration(double seconds) {
    return seconds == 0 || (seconds >= SHORTEST_MOVE && seconds <= LONGEST_MOVE);
}

static bool can_look(const Agent *agent) {
    return agent->character->head >= 0 && !agent->settings.open_loop;
}

// A hand that has muscles at this level of detail, or -1.
static int find_hand(const Agent *agent, const char *name) {
    int index = agent->voluntary ? api_effector(agent->voluntary->model, name) : -1;
    return index >= 0 && agent->voluntary->model->limbs->hands & EFFECTOR(index) ? index : -1;
}

static sinew_status ask(const World *world, Agent *agent, const Request *request) {
    if (CATCH(world->scope))
        return api_failure(world->scope);
    agent_request(agent, *request);
    return SINEW_OK;
}

sinew_status sinew_agent_look_at(sinew_world *world, sinew_agent agent, const double point[3]) {
    Agent *found = api_agent(world, agent, __func__);
    if (!found)
        return SINEW_BAD_INPUT;
    if (!can_look(found) || !api_is_within(point, LARGEST))
        return api_refuse(
            SINEW_BAD_INPUT,
            "sinew_agent_look_at needs an agent that has a head and a nervous system, and a finite point");
    return ask(world->world, found, &(Request){REQUEST_LOOK_AT, .thing = -1, .vector = vec_from(point)});
}

sinew_status sinew_agent_watch(sinew_world *world, sinew_agent agent, sinew_thing thing) {
    Agent *found = api_agent(world, agent, __func__);
    int index = found ? api_thing(world, thing, __func__) : -1;
    if (index < 0)
        return SINEW_BAD_INPUT;
    if (!can_look(found))
        return api_refuse(SINEW_BAD_INPUT,
                          "sinew_agent_watch needs an agent that has a head and a nervous system");
    return ask(world->world, found, &(Request){REQUEST_LOOK_AT, .thing = index});
}

sinew_status sinew_agent_turn_head(sinew_world *world, sinew_agent agent, const double angles[3],
                                   double seconds) {
    Agent *found = api_agent(world, agent, __func__);
    if (!found)
        return SINEW_BAD_INPUT;
    if (!can_look(found) || !api_is_within(angles, 2 * M_PI) || !is_duration(seconds))
        return api_refuse(SINEW_BAD_INPUT,
                          "sinew_agent_turn_head needs an agent that has a head and a nervous system, angles "
                          "in radians, and either 0 seconds or at least 0.05");
    return ask(world->world, found,
               &(Request){REQUEST_TURN_HEAD, .thing = -1, .vector = vec_from(angles), .duration = seconds});
}

sinew_status sinew_agent_reach(sinew_world *world, sinew_agent agent, const char *effector,
                               const double point[3]) {
    Agent *found = api_agent(world, agent, __func__);
    if (!found)
        return SINEW_BAD_INPUT;
    int hand = find_hand(found, effector);
    if (hand < 0 || !point ||
        !(vec_distance(vec_from(point), vec_scale(root_position(&found->root), found->scale)) <= LONGEST))
        return api_refuse(SINEW_BAD_INPUT,
                          "sinew_agent_reach needs an effector that is not a head and has muscles at this "
                          "level of detail, a nervous system, and a point within 10 km");
    return ask(world->world, found, &(Request){REQUEST_REACH, hand, -1, .vector = vec_from(point)});
}

sinew_status sinew_agent_reach_for(sinew_world *world, sinew_agent agent, const char *effector,
                                   sinew_thing thing, double seconds) {
    Agent *found = api_agent(world, agent, __func__);
    int index = found ? api_thing(world, thing, __func__) : -1;
    if (index < 0)
        return SINEW_BAD_INPUT;
    int hand = find_hand(found, effector);
    if (hand < 0 || !is_duration(seconds))
        return api_refuse(
            SINEW_BAD_INPUT,
            "sinew_agent_reach_for needs an effector that is not a head and has muscles at this "
            "level of detail, a nervous system, and either 0 seconds or at least 0.05");
    return ask(world->world, found, &(Request){REQUEST_REACH, hand, index, .duration = seconds});
}

// Fills in, for each dof that has muscles, its column in the rows, or -1 if it is left alone.
static sinew_status find_columns(const Agent *agent, const double *rows, size_t row_count, int *columns) {
    const Skeleton *whole = agent->character->model->skeleton;
    const Level *level = agent_level(agent);
    bool moved[MOST_COORDINATES] = {0};
    for (int d = 0; d < level->model->skeleton->dof_count; d++) {
        columns[d] = isnan(rows[level->dofs[d]]) ? -1 : level->dofs[d];
        moved[level->dofs[d]] = !skeleton_floats(level->model->skeleton, d);
    }
    for (size_t i = 0; i < row_count * (size_t)whole->dof_count; i++) {
        int d = (int)(i % (size_t)whole->dof_count);
        const Coordinate *c = skeleton_coordinate(whole, d);
        if (isnan(rows[d]) && isnan(rows[i]))
            continue;
        if (!moved[d] || isnan(rows[d]))
            return api_refuse(SINEW_BAD_INPUT,
                              "'%s' has no muscles at this level of detail, or is NAN in the first row; make "
                              "it NAN throughout",
                              c->name);
        if (!(rows[i] >= fmax(c->low, -LONGEST) - RANGE_ROUNDING &&
              rows[i] <= fmin(c->high, LONGEST) + RANGE_ROUNDING))
            return api_refuse(SINEW_BAD_INPUT, "'%s' cannot be %g; keep it from %g to %g", c->name, rows[i],
                              c->low, c->high);
    }
    return SINEW_OK;
}

sinew_status sinew_agent_pose(sinew_world *world, sinew_agent agent, const double *q, size_t count,
                              double seconds) {
    Agent *found = api_agent(world, agent, __func__);
    if (!found)
        return SINEW_BAD_INPUT;
    int dofs = found->character->model->skeleton->dof_count, columns[MOST_COORDINATES];
    if (!found->voluntary || !q || count != (size_t)dofs || !is_duration(seconds))
        return api_refuse(SINEW_BAD_INPUT,
                          "sinew_agent_pose needs muscles, a nervous system, %d values, and either 0 seconds "
                          "or at least 0.05",
                          dofs);
    if (find_columns(found, q, 1, columns))
        return SINEW_BAD_INPUT;
    double own[MOST_COORDINATES];
    for (int d = 0; d < found->voluntary->plan->count; d++)
        own[d] = columns[d] < 0 ? NAN : q[columns[d]];
    return ask(world->world, found, &(Request){REQUEST_POSE, .thing = -1, .duration = seconds, .pose = own});
}

static void follow_rows(Scope *scratch, Agent *agent, const double *rows, int row_count, const int *columns,
                        double period) {
    int dofs = agent->voluntary->plan->count;
    size_t width = (size_t)agent->character->model->skeleton->dof_count;
    Track track = {NEW(scratch, const Function *, dofs), (row_count - 1) * period};
    Function *curves = NEW(scratch, Function, dofs);
    double *times = NEW(scratch, double, row_count), *values = NEW(scratch, double, row_count);
    for (int d = 0; d < dofs; d++) {
        if (columns[d] < 0)
            continue;
        for (int row = 0; row < row_count; row++) {
            times[row] = row * period;
            values[row] = rows[(size_t)row * width + (size_t)columns[d]];
        }
        curves[d] = function_through(scratch, FUNCTION_NATURAL_SPLINE, times, values, row_count, NOWHERE);
        track.curves[d] = &curves[d];
    }
    agent_request(agent, (Request){REQUEST_TRACK, .thing = -1, .track = &track});
    scope_destroy(scratch);
}

sinew_status sinew_agent_track(sinew_world *world, sinew_agent agent, const double *rows, size_t count,
                               double period) {
    Agent *found = api_agent(world, agent, __func__);
    if (!found)
        return SINEW_BAD_INPUT;
    size_t dofs = (size_t)found->character->model->skeleton->dof_count;
    int columns[MOST_COORDINATES];
    if (!found->voluntary || !rows || !dofs || count % dofs || count < 2 * dofs ||
        count > MOST_TRACK_VALUES || !(period >= 1e-3 && period <= LONGEST_MOVE))
        return api_refuse(
            SINEW_BAD_INPUT,
            "sinew_agent_track needs muscles, a nervous system, two or more rows of %zu values, up to "
            "20 million in all, and a period of at least 0.001 s",
            dofs);
    if (find_columns(found, rows, count / dofs, columns))
        return SINEW_BAD_INPUT;
    if (CATCH(world->world->scope))
        return api_failure(world->world->scope);
    follow_rows(scope_child(world->world->scope), found, rows, (int)(count / dofs), columns, period);
    return SINEW_OK;
}

sinew_status sinew_agent_set_attending(sinew_world *world, sinew_agent agent, int attending) {
    Agent *found = api_agent(world, agent, __func__);
    if (!found)
        return SINEW_BAD_INPUT;
    if (!can_look(found))
        return api_refuse(SINEW_BAD_INPUT,
                          "sinew_agent_set_attending needs an agent that has a head and a nervous system");
    if (CATCH(world->world->scope))
        return api_failure(world->world->scope);
    agent_set_attending(found, world->world->scope, attending, world->world->seed);
    return SINEW_OK;
}

sinew_status sinew_agent_set_touching(sinew_world *world, sinew_agent agent, int touching) {
    Agent *found = api_agent(world, agent, __func__);
    if (!found)
        return SINEW_BAD_INPUT;
    if (!found->voluntary || !found->voluntary->model->limbs->hands || !found->settings.in_island)
        return api_refuse(
            SINEW_BAD_INPUT,
            "sinew_agent_set_touching needs an agent that has a hand, a nervous system and contact");
    if (CATCH(world->world->scope))
        return api_failure(world->world->scope);
    agent_set_touching(found, touching);
    return SINEW_OK;
}
