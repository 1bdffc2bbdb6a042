// Every operand and option that takes a path works with a relative one, from another folder than the file's.
#include "tests/support/release.h"

#include <unistd.h>

TEST(relative_paths_work_everywhere) {
    folder_prepare(scope, "in");
    assert_int_equal(chdir("in"), 0);
    unpack_release();
    const char *mesh = slurp("run/skin/00000.obj");
    put("own.obj", "%s", mesh);
    put("skin.yaml", "format: 1\nskin: {file: own.obj, fit: false}\n");
    put("forces.csv", "time,f_x,f_y,f_z\n0,1,0,0\n1,1,0,0\n");
    put("loads.xml", "<ExternalLoads><objects><ExternalForce><applied_to_body>lower</applied_to_body>"
                     "<force_identifier>f_</force_identifier></ExternalForce></objects>"
                     "<datafile>forces.csv</datafile></ExternalLoads>");
    put("stand.trc", "Frame#\tTime\tRSHO\t\t\tRELB\t\t\n1\t0\t0\t1.45\t0.2\t0\t1.1\t0.2\n");
    assert_int_equal(chdir(".."), 0);
    put("own.obj", "%s", mesh);
    for (const char *const *command =
             WORDS("run in/bend.yaml -o out/run", "skin out/run --tets 600 --skin own.obj",
                   "skin out/run --tets 600 --skin in/own.obj", "skin out/run --tets 600 --skin in/skin.yaml",
                   "skin in/run --surface in/limb.surface --body in/limb.yaml",
                   "surface in/limb.yaml -o out/a.surface --tets 600 --samples 20 --skin own.obj",
                   "analyze in/limb.yaml in/run/motion.sto -o out/analysis --loads in/loads.xml",
                   "train in/robot.yaml -o out/nets --config in/long.yaml --max-time 1h",
                   "evaluate in/misread.osim --nets in/misread-nets -o out/report",
                   "samples in/robot.yaml --nets in/robot-nets -o out/samples --count 4",
                   "crowd in/walk.csv --unit m -o out/crowd", "assemble supination -o out/assembled.yaml",
                   "scale in/scaled.yaml --markers in/stand.trc -o out/scaled.yaml",
                   "show in/limb.yaml -o out/a.html", "show in/limb.yaml",
                   "export in/limb.yaml -o out/a.osim", "info in/limb.yaml", "bench in/limb.yaml");
         *command; command++) {
        Result result = sinew("%s", *command);
        assert_string_equal(result.status ? scope_format(scope, "%s: %s", *command, result.err) : "", "");
    }
    assert_contains(sinew("skin out/run --skin absent.obj").err, "there is no file absent.obj");
}

RUN_TESTS(CASE(relative_paths_work_everywhere))
