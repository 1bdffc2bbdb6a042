#include "tests/support/release.h"

void unpack_release(void) {
    assert_int_equal(await_command(start_command("cp -r %s/tests/release/inputs/. .", SOURCE_DIR)).status, 0);
    assert_int_equal(
        await_command(start_command("tar -xf %s/tests/release/0.2.0/stored.tar.xz", SOURCE_DIR)).status, 0);
}
