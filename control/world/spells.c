#include "control/world/spells.h"

#include <string.h>

// Contact that comes back within this many seconds is the same spell.
static const double BOUNCE_TIME = 0.1;

static void post(World *world, const Agent *agent, const ContactSpell *spell, bool ended, double time) {
    *(sinew_contact *)queue_push(&world->contacts) = (sinew_contact){.size = sizeof(sinew_contact),
                                                                     .agent = agent->id,
                                                                     .other = spell->other,
                                                                     .thing = spell->thing,
                                                                     .bone = spell->bone - 1,
                                                                     .effector = spell->effector,
                                                                     .ended = ended,
                                                                     .time = time,
                                                                     .peak_force = spell->peak};
}

static void end_spell(World *world, Agent *agent, ContactSpell *spell) {
    post(world, agent, spell, true, spell->last);
    memmove(spell, spell + 1, sizeof *spell * (size_t)(agent->spells + --agent->spell_count - spell));
}

void spells_end(World *world, Agent *agent) {
    while (agent->spell_count)
        end_spell(world, agent, agent->spells);
}

// With no room for another, the one that has lapsed longest ends early.
static ContactSpell *find_spell(World *world, Agent *agent, ContactSpell wanted, double start) {
    ContactSpell *stalest = agent->spells;
    for (ContactSpell *spell = agent->spells; spell < agent->spells + agent->spell_count; spell++) {
        if (spell->bone == wanted.bone && spell->effector == wanted.effector &&
            spell->other == wanted.other && spell->thing == wanted.thing)
            return spell;
        stalest = spell->last < stalest->last ? spell : stalest;
    }
    if (agent->spell_count == MOST_SPELLS)
        end_spell(world, agent, stalest);
    post(world, agent, &wanted, false, start);
    wanted.last = -INFINITY;
    agent->spells[agent->spell_count] = wanted;
    return &agent->spells[agent->spell_count++];
}

void spells_feel(World *world, Agent *agent, ContactSpell touch, double start, double end) {
    ContactSpell *spell = find_spell(world, agent, touch, start);
    spell->force = spell->last == end ? vec_add(spell->force, touch.force) : touch.force;
    spell->last = end;
}

void spells_lapse(World *world, Agent *agent, double time) {
    for (int i = agent->spell_count - 1; i >= 0; i--) {
        ContactSpell *spell = &agent->spells[i];
        spell->peak = fmax(spell->peak, vec_length(spell->force));
        if (time >= spell->last + BOUNCE_TIME)
            end_spell(world, agent, spell);
    }
}

static void feel(World *world, const Geom *own, const Geom *other, Vec3 force) {
    const Environment *environment = world->environment;
    Agent *agent = world->island_agents[own->owner];
    int thing = environment_thing_of(environment, other);
    bool own_floor = thing < 0 && geom_is_floor(other);
    double now = environment_time(environment);
    spells_feel(world, agent,
                (ContactSpell){own->collider.bone, own->effector,
                               thing < 0 && !own_floor ? world->island_agents[other->owner]->id : 0,
                               thing < 0 ? 0 : world_thing(world, thing), .force = force},
                now - environment->timestep, now);
    if (agent->voluntary && own->effector >= 0 && thing >= 0)
        thing_set_put(&((Afference *)delay_line_row(&agent->afference, 0))->effectors[own->effector].touches,
                      thing, true);
}

void spells_update(World *world) {
    const Environment *environment = world->environment;
    const Contacts *contacts = environment->island->contacts;
    for (int i = 0; i < 2 * contacts->count; i++) {
        const Contact *contact = &contacts->list[i / 2];
        const Geom *own = contact_geom(contacts, contact, i % 2);
        if (environment_thing_of(environment, own) < 0 && !geom_is_floor(own))
            feel(world, own, contact_geom(contacts, contact, !(i % 2)), contact->force);
    }
    for (int a = 0; a < environment->agent_count; a++)
        spells_lapse(world, world->island_agents[a], environment_time(environment));
}
