#include "tests/support/tanks.h"

TankRun *start_tank(const char *format, ...) {
    char text[4096];
    va_list values;
    va_start(values, format);
    vsnprintf(text, sizeof text, format, values);
    va_end(values);
    const char *path = put("tank.yaml", "format: 1\n%s\n", text);
    return tank_run_start(scope, tank_scenario_read(scope, path, yml_load(scope, path, 1, NOWHERE)));
}

void play_tank_until(TankRun *run, double time) {
    while (run->world->time < time - 1e-6)
        assert_true(tank_run_advance(run));
}

const char *changed_text(const char *path, const char *part, const char *replacement) {
    const char *text = slurp(path), *at = strstr(text, part);
    assert_non_null(at);
    return scope_format(scope, "%.*s%s%s", (int)(at - text), text, replacement, at + strlen(part));
}
