#include "body/engine/rigid_thing.h"
#include "control/api/api.h"

static bool is_state(const sinew_thing_state *state, bool has_mass) {
    const double *q = state->orientation;
    return api_is_within(state->position, LONGEST) && api_is_within(state->velocity, FASTEST_THING) &&
           api_is_within(state->spin, has_mass ? LONGEST * DEGREE : 0) && api_is_within(q, LARGEST) &&
           fabs(q[3]) <= LARGEST;
}

static sinew_status refuse_state(void) {
    return api_refuse(
        SINEW_BAD_INPUT,
        "a thing's state must be finite, within 10 km and under 100 m/s; only one with mass can spin");
}

static void put_state(Prop *prop, const sinew_thing_state *state, double time) {
    const double *q = state->orientation;
    bool turned = hypot(vec_length(vec_from(q)), q[3]) > 1e-9;
    prop->from = vec_from(state->position);
    prop->orientation =
        turned ? rotation_from_quat(quat_unit((Quat){q[0], q[1], q[2], q[3]})) : MAT3_IDENTITY;
    prop->velocity = vec_from(state->velocity);
    prop->spin = vec_from(state->spin);
    prop->appears = time;
}

static bool is_shape(const sinew_thing_def *def) {
    const double *size = def->dimensions;
    int used =
        def->shape <= SINEW_SHAPE_BOX ? (int)def->shape : 0; // each of those has one more than the last
    for (int i = 0; i < used; i++)
        if (!(size[i] >= SMALLEST_THING && size[i] <= LONGEST))
            return false;
    return (unsigned)def->shape <= SINEW_SHAPE_GROUND &&
           (def->shape != SINEW_SHAPE_CAPSULE || size[1] >= 2 * size[0]) &&
           (def->mass == 0 || (used && def->mass >= LIGHTEST_THING && def->mass <= HEAVIEST_THING));
}

static double or_default(double value, double usual) {
    return value == 0 ? usual : fmax(value, 0);
}

static Prop prop_for(const sinew_thing_def *def, double time) {
    Prop prop = prop_create();
    Collider *shape = &prop.shape;
    if (def->shape == SINEW_SHAPE_SPHERE)
        shape->size.x = def->dimensions[0];
    else if (def->shape == SINEW_SHAPE_CAPSULE)
        prop_make_capsule(&prop, def->dimensions[0], def->dimensions[1]);
    else if (def->shape == SINEW_SHAPE_BOX)
        prop_make_box(&prop, vec_from(def->dimensions));
    else if (def->shape == SINEW_SHAPE_GROUND)
        shape->kind = COLLIDER_PLANE;
    shape->material.stiffness = or_default(def->stiffness, NAN);
    shape->material.dissipation = or_default(def->dissipation, NAN);
    shape->material.friction = or_default(def->friction, NAN);
    prop.salience = prop_is_ground(&prop) ? 0 : or_default(def->salience, 1);
    prop.mass = def->mass;
    put_state(&prop, &def->state, time);
    return prop;
}

static sinew_status add_thing(World *world, const sinew_thing_def *def, sinew_thing *thing) {
    volatile int slot = -1;
    if (CATCH(world->scope)) {
        if (slot >= 0)
            environment_remove(world->environment, slot);
        return api_failure(world->scope);
    }
    Prop prop = prop_for(def, world->time);
    slot = environment_free_slot(world->environment);
    environment_add(world->environment, slot, &prop, world->time);
    world_gather(world, NULL, -1);
    *thing = world_thing(world, slot);
    return SINEW_OK;
}

sinew_status sinew_thing_add(sinew_world *world, const sinew_thing_def *def, sinew_thing *thing) {
    sinew_thing_def given;
    if (!def || !api_read_def(&given, sizeof given, def) || !world || !thing)
        return api_refuse(
            SINEW_BAD_INPUT,
            "sinew_thing_add needs a world, a def with its size set, and a place for the thing");
    *thing = 0;
    if (!is_shape(&given))
        return api_refuse(
            SINEW_BAD_INPUT,
            "a thing needs a known shape with dimensions from 1 mm to 10 km, and a capsule is at "
            "least as long as it is wide; only a solid has a mass, of from 1 g to 1e6 kg");
    if (!(given.salience <= 1000 &&
          (given.stiffness == 0 || (given.stiffness >= 1 && given.stiffness <= STIFFEST)) &&
          given.dissipation <= 1000 && given.friction <= 100))
        return api_refuse(
            SINEW_BAD_INPUT,
            "a thing's salience and dissipation must be up to 1000, its friction up to 100, and its "
            "stiffness 0 or from 1 to 1e13 Pa");
    return is_state(&given.state, given.mass > 0) ? add_thing(world->world, &given, thing) : refuse_state();
}

sinew_status sinew_thing_remove(sinew_world *world, sinew_thing thing) {
    int index = api_thing(world, thing, __func__);
    if (index < 0)
        return SINEW_BAD_INPUT;
    if (CATCH(world->world->scope))
        return api_failure(world->world->scope);
    world_remove_thing(world->world, index);
    return SINEW_OK;
}

sinew_status sinew_thing_write(sinew_world *world, sinew_thing thing, const sinew_thing_state *state) {
    int index = api_thing(world, thing, __func__);
    if (index < 0)
        return SINEW_BAD_INPUT;
    Prop *prop = &world->world->environment->things[index].prop;
    if (!state || !is_state(state, prop->mass > 0))
        return refuse_state();
    put_state(prop, state, world->world->time);
    environment_place(world->world->environment, index);
    return SINEW_OK;
}

sinew_status sinew_thing_read(sinew_world *world, sinew_thing thing, sinew_thing_state *state) {
    int index = api_thing(world, thing, __func__);
    if (index < 0)
        return SINEW_BAD_INPUT;
    if (!state)
        return api_refuse(SINEW_BAD_INPUT, "sinew_thing_read needs a place for the state");
    const Environment *environment = world->world->environment;
    const Simulation *body = environment->things[index].body;
    Thing now = environment_thing(environment, index, world->world->time);
    Vec3 at = now.position, v = now.velocity,
         spin = body ? body->pose->velocities[THING_BONE].angular : vec3(0, 0, 0);
    *state = (sinew_thing_state){{at.x, at.y, at.z},
                                 {now.turn.x, now.turn.y, now.turn.z, now.turn.w},
                                 {v.x, v.y, v.z},
                                 {spin.x, spin.y, spin.z}};
    return body && body->diverged >= 0
               ? api_refuse(SINEW_FAILED,
                            "the thing has diverged, and is frozen in this state; write another")
               : SINEW_OK;
}
