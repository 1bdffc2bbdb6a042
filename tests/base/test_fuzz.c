// Seeded mutations of good files. A reader may refuse them, but must not crash, hang or trip a sanitizer.
// FUZZ_ROUNDS in the environment makes the search longer.
#include "body/import/mesh.h"
#include "body/import/soft_reader.h"
#include "tests/support/support.h"
#include "tools/capture/motion.h"
#include "tools/capture/trial.h"
#include "tools/crowd/tracks.h"
#include "tools/film/soft_puppet.h"
#include "tools/tank/tank_run.h"

static const char *const TOKENS[] = {
    "",     "0",   "-1",  "1e308",       "-1e308", "inf",        "nan",  "1e-320", "1e-9", "1e-4",
    "9999", "1e6", "1e9", "99999999999", "0 0 0",  "..",         "/",    "\n",     "\t",   ",",
    "\"",   "[]",  "{}",  "~",           "ground", "/bodyset/a", "seat", "1,5",    "true", "x"};

static bool is_word(char c) {
    return !strchr(" \t\r\n,<>[]{}:\"", c);
}

// Replaces a word with a token or with another word, drops or repeats a line, or cuts the text short.
static char *mutate(Scope *in, Random *random, const char *text) {
    int length = (int)strlen(text), from = random_below(random, length + 1), to = from,
        kind = random_below(random, 40);
    const char *with = TOKENS[random_below(random, COUNT(TOKENS))];
    for (int tries = 0; kind > 12 && tries < 200 && !(text[from] >= '0' && text[from] <= '9'); tries++)
        from = to = random_below(random, length + 1);
    while (from > 0 && (kind < 6 ? text[from - 1] != '\n' : is_word(text[from - 1])))
        from--;
    while (to < length && (kind < 6 ? text[to] != '\n' : is_word(text[to])))
        to++;
    if (kind < 6)
        with = kind < 4 ? "" : scope_format(in, "%.*s\n%.*s", to - from, text + from, to - from, text + from);
    return scope_format(in, "%.*s%s%s", from, text, with, kind == 6 ? "" : text + to);
}

static bool survives(Scope *trial, void (*read)(Scope *, const char *), const char *name) {
    if (CATCH(trial))
        return false;
    read(trial, name);
    return true;
}

static void fuzz(const char *name, const char *text, void (*read)(Scope *, const char *), int share) {
    long rounds = (getenv("FUZZ_ROUNDS") ? strtol(getenv("FUZZ_ROUNDS"), NULL, 10) : 400) / share,
         accepted = 0;
    read(scope, put(name, "%s", text));
    for (long round = 0; round < rounds; round++) {
        Scope *trial = scope_create();
        Random random = random_stream(11, (uint64_t)round);
        const char *mutant = mutate(trial, &random, text);
        while (random_below(&random, 3) == 0)
            mutant = mutate(trial, &random, mutant);
        FILE *out = fopen(name, "w");
        fputs(mutant, out);
        fclose(out);
        if (survives(trial, read, name))
            accepted++;
        else if (!strstr(scope_error(trial), "m."))
            assert_contains(scope_error(trial), name);
        scope_destroy(trial);
    }
    assert_between((double)accepted, 1, (double)rounds - 1);
}

static void read_body(Scope *in, const char *name) {
    const Model *model = model_load(in, name, NOWHERE);
    Simulation *simulation = simulation_create(in, model, ENGINE_AUTO, 1e-3);
    for (int step = 0; step < 5; step++)
        simulation_step(simulation);
    statics_solve(statics_create(in, model->musculature, 0), NULL, 0);
}

static void read_mesh(Scope *in, const char *name) {
    mesh_read(in, name);
}

static void read_motion(Scope *in, const char *name) {
    recorded_motion_of(in, model_load(in, "b.yaml", NOWHERE)->skeleton, table_read(in, name, NOWHERE),
                       (MotionOptions){.lowpass = 0.5});
}

TEST(models) {
    fuzz("m.osim", slurp(SOURCE_DIR "/tests/body/joints.osim"), read_body, 1);
    assert_int_equal(sinew("export %s/tests/body/joints.osim -o joints.yaml", SOURCE_DIR).status, 0);
    fuzz("m.yaml", slurp("joints.yaml"), read_body, 1);
    assert_int_equal(sinew("export neck -o neck.yaml").status, 0);
    fuzz("m.yaml", slurp("neck.yaml"), read_body, 10);
}

static const char *const ON_ODE =
    "format: 1\nbones:\n"
    "  a: {mass: 3, inertia: [0.03, 0.04, 0.05], joint: {x: {axis: x, stiffness: 1}, y: {axis: y, rest: 1}, "
    "z: {axis: z}}}\n"
    "  b: {parent: a, at: [0, -0.2, 0.1], mass: 1, inertia: [0.01, 0.01, 0.01], centre_of_mass: [0, -0.1, "
    "0],\n"
    "    joint: {u: {axis: [1, 0, 0], damping: 1}, v: {axis: [0, 0, 1], range: [-1, 1]}}}\n"
    "  c: {parent: b, mass: 1, inertia: [1, 1, 1], joint: {s: {slides: true}},\n"
    "    axes: [{axis: y, slides: true, by: {coordinate: s, ratio: 2}}]}\n"
    "muscles: {m: {force: 20, fibre_length: 0.1, tendon_length: 0.1, path: [[a, 0.1, 0, 0], [c, 0, 0, "
    "0]]}}\n";

TEST(bodies_on_ode) {
    fuzz("m.yaml", ON_ODE, read_body, 1);
}

static const char *const TOUCHING =
    "format: 1\nbones:\n"
    "  a: {at: [0, 0.09, 0], mass: 3, inertia: [0.03, 0.04, 0.05], joint: {x: {axis: x, slides: true}, y: "
    "{axis: y, slides: true},\n"
    "    z: {axis: z, slides: true}, rx: {axis: x}, ry: {axis: y}, rz: {axis: z, rest: 10}}}\n"
    "  b: {parent: a, at: [0.2, 0, 0], mass: 1, inertia: [0.01, 0.01, 0.01], joint: {u: {axis: z}, v: {axis: "
    "x}}}\n"
    "loops: {l: {from: {bone: b, at: [0.1, 0, 0]}, to: {bone: a, at: [0.3, 0, 0]}, weld: false}}\n"
    "feet: {right: b}\ncolliders:\n"
    "  floor: {bone: ground, plane: [0, 1, 0], stiffness: 1e6, friction: 0.5}\n"
    "  ball: {bone: a, sphere: 0.1, at: [0, 0, 0], group: g, dissipation: 1, transition_speed: 0.1, "
    "viscous_friction: 0.2}\n"
    "  rod: {bone: b, capsule: 0.12, from: [0, 0, 0], to: [0.1, 0, 0], group: g}\n"
    "  box: {bone: a, box: [0.2, 0.2, 0.2], orientation: [0, 5, 0], group: g, ignores: []}\n";

static void read_scenario(Scope *in, const char *name) {
    Run *run = run_start(in, scenario_load(in, name));
    run_advance(run);
}

TEST(contact_and_loops) {
    fuzz("m.yaml", TOUCHING, read_body, 1);
    assert_int_equal(sinew("export %s -o touching.osim", put("m.body.yaml", "%s", TOUCHING)).status, 0);
    fuzz("m.osim", slurp("touching.osim"), read_body, 1);
    fuzz("m.yaml",
         "format: 1\nbody: m.body.yaml\nduration: 1\ncontrol: none\nground: {slope: 5, friction: "
         "0.5}\nthings:\n"
         "  a: {at: [0, 0.25, 0], box: [0.1, 0.2, 0.3], mass: 2, velocity: [0, -1, 0], spin: [0, 90, 0]}\n"
         "  b: {at: [0.3, 0.2, 0], radius: 0.05, length: 0.2, orientation: [0, 0, 30], friction: 0.1}\n"
         "events: [{at: 0, push: {bone: b, force: [1, 0, 0], for: 0.1}}]\n",
         read_scenario, 1);
    fuzz("m.osim", slurp(shared("models/shoulder/shoulder.osim")), read_body, 10);
}

// What longer searches have found.
TEST(a_vanishing_gear_ratio_does_not_abort_ode) {
    put("m.yaml", "format: 1\nbones: {a: {mass: 1, inertia: [1, 1, 1], joint: {q: {}},\n"
                  "  axes: [{axis: z, by: {coordinate: q, ratio: 1e-320}}]}}\n");
    assert_contains(ode_obstacle(scope, model_load(scope, "m.yaml", NOWHERE)), "geared");
    read_body(scope, "m.yaml");
}

TEST(published_models) {
    fuzz("m.osim", slurp(shared("models/arm26/arm26_v10901.osim")), read_body, 4);
    fuzz("m.osim", slurp(shared("models/gait10_v30000/gait10_v30000.osim")), read_body, 10);
}

TEST(meshes) {
    fuzz("m.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 1 1 1\nf 1/1 2/2 3/3 4/4\nf -1 -2 -3\n", read_mesh, 1);
    fuzz("m.stl", "solid\nouter loop\nvertex 0 0 0\nvertex 1 0 0\nvertex 0 1 0\nendloop\nendsolid\n",
         read_mesh, 1);
    fuzz("m.vtp",
         "<VTKFile><PolyData><Piece><Points><DataArray>0 0 0 1 0 0 0 1 0 1 1 1</DataArray></Points>\n"
         "<Polys><DataArray Name=\"connectivity\">0 1 2 1 2 3</DataArray>\n<DataArray Name=\"offsets\">3 "
         "6</DataArray></Polys>\n"
         "<Strips><DataArray Name=\"connectivity\">0 1 2 3</DataArray>\n<DataArray "
         "Name=\"offsets\">4</DataArray></Strips>\n"
         "</Piece></PolyData></VTKFile>",
         read_mesh, 1);
}

TEST(tables) {
    put("b.yaml",
        "format: 1\nbones: {a: {mass: 1, inertia: [1, 1, 1], joint: {x: {axis: x, range: [0, 90]}}}}\n");
    fuzz("m.mot",
         "t\nnRows=4\ninDegrees=yes\nendheader\ntime\tx\ty\n0\t10\t1\n0.1\t20\t2\n0.2\t30\t3\n0.3\t40\t4\n",
         read_motion, 1);
    fuzz("m.txt", "\"time\" \"x (deg)\"\nms deg\n\"1\" 0 170\n\"2\" 100 178\n# a pause\n\"3\" 200 -174\n",
         read_motion, 1);
    fuzz("m.csv", "\"time\",\"x\"\r\n0,\"10,5\"\r\n0.1,20\r\n0.2,30\r\n", read_motion, 1);
}

static void read_markers(Scope *in, const char *name) {
    Trial trial = trial_read(in, name, NOWHERE);
    trial_distance(in, &trial, (int[]){0, 0}, (int[]){0, trial.marker_count - 1});
}

TEST(markers) {
    fuzz("m.trc", "Units\nmm\nFrame#\tTime\tA\t\t\tB\n1\t0\t1\t2\t3\t4\t5\t6\n2\t0.1\t\t\t\t4\t5\t7\n",
         read_markers, 1);
}

static void read_crowd(Scope *in, const char *name) {
    tracks_create(sightings_read(in, name, (Hints){.unit = 1, .fps = 10}), 10);
}

TEST(crowds) {
    fuzz("m.txt", "0 1 0 0\n10 1 1 0\n10 2 5 5\n20 1 2 0\n20 2 5 4\n", read_crowd, 1);
    fuzz("m.txt", "# framerate: 10 fps\n# id frame x/cm y/cm z/cm\n1\t0\t0\t0\t170\n1\t10\t1\t0\t170\n",
         read_crowd, 1);
    fuzz("m.csv", "Hall B\n,t,id,x,y (ft)\n,ms,,ft,\n0,0,a,0,0\n1,500,a,0.5,0\n2,1000,a,NaN,NaN\n",
         read_crowd, 1);
    fuzz("m.pp", "$VISION\n* Table\n$PEDESTRIAN:SIMSEC;NO;COORDCENT\n0.5;1;0 0 0\n1.5;1;1 0 0\n", read_crowd,
         1);
}

static void read_tank(Scope *in, const char *name) {
    TankRun *run = tank_run_start(in, tank_scenario_read(in, name, yml_load(in, name, 1, NOWHERE)));
    for (int row = 0; row < 6; row++)
        tank_run_advance(run);
}

static void read_soft_body(Scope *in, const char *name) {
    const SoftBody *body = soft_body_load(in, name, NOWHERE);
    SoftScratch scratch = soft_scratch_create(in, body->mass_count, body->block_count);
    soft_bundle_step(soft_bundle_create(in, body, true), &scratch, body->timestep, 2);
    puppet_for_soft_body(in, body, 0, false);
}

TEST(soft_bodies) {
    fuzz("m.yaml", slurp(SOURCE_DIR "/body/anatomy/fish.yaml"), read_soft_body, 4);
    fuzz("m.yaml",
         "format: 1\nbody: fish\nduration: 1\nwater: {tank: [4, 2, 3]}\nfood: {count: 2, every: 1}\n"
         "things: {rock: {at: [1, 0, 0], radius: 0.3}}\n"
         "agents: {a: {count: 3, habits: {eats: food, hunger: 1}}, b: {size: 2, at: [0, 0, 1], habits: "
         "{eats: a}}}\n"
         "events: [{at: 0, agent: a, swim: {to: rock}}, {at: 0, agent: b, push: {force: [1, 0, 0], for: "
         "1}}]\n",
         read_tank, 10);
}

RUN_TESTS(CASE(soft_bodies), CASE(models), CASE(bodies_on_ode), CASE(contact_and_loops),
          CASE(a_vanishing_gear_ratio_does_not_abort_ode), CASE(published_models), CASE(meshes), CASE(tables),
          CASE(markers), CASE(crowds))
