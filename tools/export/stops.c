#include "tools/export/export.h"

const Body *with_plain_stops(Scope *scope, const Body *body) {
    if (!body->coupled_stop_count)
        return body;
    Body *plain = COPY(scope, Body, body, 1);
    plain->stops = NULL;
    plain->stop_count = plain->coupled_stop_count = 0;
    for (int s = 0; s < body->stop_count; s++)
        *APPEND(scope, plain->stops, plain->stop_count) = body->stops[s];
    for (int s = 0; s < body->coupled_stop_count; s++) {
        const CoupledStop *stop = &body->coupled_stops[s];
        for (int i = 0; i < stop->count; i++)
            body_stop_at_range(scope, plain, stop->coordinates[i], stop->place);
    }
    note(scope, NOWHERE,
         "coupled stops are written as a plain limit on each coordinate, so those joints can go further in "
         "two directions at once");
    return plain;
}
