#include "body/constraint/constraints.h"

// The sweeps end once the forces change by less than this share of their sum. A loop has no give, so it is
// solved more finely.
static const double CONTACT_TOLERANCE = 1e-3, LOOP_TOLERANCE = 1e-4;
enum { MOST_CONTACT_SWEEPS = 30, MOST_LOOP_SWEEPS = 300, CONTACT_SWEEPS_A_LOOP = 6 };
// Gives a force to an equation that no dof can break, as across a planar linkage.
static const double LOOP_COMPLIANCE = 1e-9; // share of the block's own mobility

Constraints *constraints_create(Scope *scope, const ConstrainedBody *bodies, int body_count,
                                Contacts *contacts) {
    int loops = 0, longest = 0;
    for (int b = 0; b < body_count; b++) {
        const MassLayout *layout = bodies[b].forward->solver->layout;
        loops += loop_block_count(layout->skeleton->body);
        for (int d = 0; d < layout->skeleton->dof_count; d++)
            longest = max_int(longest, layout->depth[d] + 1);
    }
    int blocks = contacts->capacity + loops;
    Constraints *constraints = NEW(scope, Constraints, 1);
    *constraints = (Constraints){.bodies = bodies,
                                 .body_count = body_count,
                                 .contacts = contacts,
                                 .contact_forces = NEW(scope, ContactForce, contacts->capacity),
                                 .blocks = NEW(scope, Block, blocks),
                                 .loops = NEW(scope, LoopBlock, loops),
                                 .loop_count = loops,
                                 .terms = NEW(scope, BlockTerm, (size_t)blocks * 2 * (size_t)longest),
                                 .scratch = NEW(scope, Vec3, blocks ? longest : 0)};
    return constraints;
}

static void start_block(Constraints *self, int index, const BlockSide sides[2], Vec3 speed, Vec3 force,
                        double timestep) {
    Block *block = &self->blocks[index];
    *block = block_create(sides, speed, timestep,
                          index ? block[-1].terms + block[-1].term_count : self->terms, self->scratch);
    block_set_force(block, force);
}

static void start_contact(Constraints *self, int c, double timestep) {
    const Contact *contact = &self->contacts->list[c];
    self->contact_forces[c] = contact_force_create(contact, timestep);
    const Mat3 *axes = &self->contact_forces[c].axes;
    Spatial wrenches[2][3];
    BlockSide sides[2] = {{0}};
    Vec3 velocity = {0};
    for (int side = 0; side < 2; side++) {
        const Geom *geom = contact_geom(self->contacts, contact, side);
        double sign = side ? -1 : 1;
        velocity = vec_step(velocity, geom_velocity(geom, contact->point), sign);
        if (!geom->moves)
            continue;
        for (int i = 0; i < 3; i++)
            wrenches[side][i] = geom_wrench(geom, contact->point, vec_scale(mat_column(axes, i), sign));
        const ConstrainedBody *body = &self->bodies[geom->owner];
        sides[side] = (BlockSide){body->forward, body->pose, geom->collider.bone, wrenches[side]};
    }
    start_block(self, c, sides, mat_unapply(axes, velocity), mat_unapply(axes, contact->force), timestep);
}

// The gap at the step's end is about gap + h speed + h² bias / 2, and the block's speed is that over h.
static void start_loops(Constraints *self, double timestep) {
    int index = 0;
    for (const ConstrainedBody *body = self->bodies; body < self->bodies + self->body_count; body++) {
        const Body *parts = body->pose->skeleton->body;
        const Vec3 *force = body->loop_forces;
        for (int l = 0; l < parts->loop_names.count; l += loops_in_block(parts, &parts->loops[l]))
            for (int turns = 0; turns <= parts->loops[l].welds; turns++, index++) {
                LoopBlock *loop = &self->loops[index];
                if (body->carrier->absent) { // a block with no terms gets no force
                    start_block(self, self->contacts->count + index, (BlockSide[2]){{0}}, vec3(0, 0, 0),
                                vec3(0, 0, 0), timestep);
                    continue;
                }
                *loop = loop_block(body->pose, &parts->loops[l], turns);
                BlockSide sides[2] = {{body->forward, body->pose, loop->bones[0], loop->wrenches[0]},
                                      {body->forward, body->pose, loop->bones[1], loop->wrenches[1]}};
                Vec3 speed =
                    vec_step(vec_step(loop->gap_rate, loop->gap, 1 / timestep), loop->bias, timestep / 2);
                start_block(self, self->contacts->count + index, sides, speed, *force++, timestep);
            }
    }
}

static Vec3 relax_loop(const Block *block) {
    const Mat3 *mobility = &block->mobility;
    double give = LOOP_COMPLIANCE * (mobility->x.x + mobility->y.y + mobility->z.z);
    if (!(give > 1e-30))
        return vec3(0, 0, 0);
    Mat3 inverse = mat_dual(mat_add(*mobility, mat_diagonal(vec3(give, give, give))));
    return vec_sub(block->force, mat_apply(&inverse, vec_step(block_speed(block), block->force, give)));
}

// Returns the forces' change, as a share of their sum.
static double relax_blocks(Constraints *self, int first, int end, double timestep) {
    double change = 0, sum = 1e-9;
    for (int i = first; i < end; i++) {
        Block *block = &self->blocks[i];
        Vec3 force = i < self->contacts->count
                         ? contact_force_relax(&self->contact_forces[i], block, timestep)
                         : relax_loop(block);
        change += vec_distance(force, block->force);
        sum += vec_length(force);
        block_set_force(block, force);
    }
    return change / sum;
}

static void add_wrench(const ConstrainedBody *body, int bone, Spatial wrench, double scale) {
    body->loads->wrenches[bone] = spatial_step(body->loads->wrenches[bone], wrench, scale);
}

static void finish_contact(Constraints *self, int c) {
    Contact *contact = &self->contacts->list[c];
    contact->force = mat_apply(&self->contact_forces[c].axes, self->blocks[c].force);
    for (int side = 0; side < 2; side++) {
        const Geom *geom = contact_geom(self->contacts, contact, side);
        if (geom->moves)
            add_wrench(&self->bodies[geom->owner], geom->collider.bone,
                       geom_wrench(geom, contact->point, contact->force), side ? -1 : 1);
    }
}

static void finish_loops(Constraints *self) {
    const LoopBlock *loop = self->loops;
    const Block *block = &self->blocks[self->contacts->count];
    for (const ConstrainedBody *body = self->bodies; body < self->bodies + self->body_count; body++)
        for (int k = 0; k < loop_block_count(body->pose->skeleton->body); k++, loop++, block++) {
            body->loop_forces[k] = block->force;
            for (int i = 0; i < 6; i++)
                add_wrench(body, loop->bones[i / 3], loop->wrenches[i / 3][i % 3],
                           vec_at(block->force, i % 3));
        }
}

void constraints_solve(Constraints *self, double timestep) {
    int contacts = self->contacts->count;
    for (int c = 0; c < contacts; c++)
        start_contact(self, c, timestep);
    start_loops(self, timestep);
    double change = INFINITY;
    for (int sweep = 0; sweep < MOST_CONTACT_SWEEPS && change > CONTACT_TOLERANCE; sweep++) {
        change = relax_blocks(self, 0, contacts, timestep);
        // Loops cost far more to sweep, so they wait for the contacts to settle.
        if (change > CONTACT_TOLERANCE && (sweep + 1) % CONTACT_SWEEPS_A_LOOP)
            continue;
        for (int inner = 0; inner < MOST_LOOP_SWEEPS; inner++) {
            double loops_change = relax_blocks(self, contacts, contacts + self->loop_count, timestep);
            change = contacts && !inner ? fmax(change, loops_change) : change;
            if (!(loops_change > LOOP_TOLERANCE))
                break;
        }
    }
    for (int c = 0; c < contacts; c++)
        finish_contact(self, c);
    finish_loops(self);
}
