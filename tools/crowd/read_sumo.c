// SUMO's floating car data: a <timestep> for each moment, with a <person> for each pedestrian. Its angles
// jump at every corner, so they are not used.
#include "base/text.h"
#include "tools/crowd/sightings.h"

#include <expat.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { CHUNK = 1 << 16, DEEPEST = 16 };

typedef struct {
    Sightings *sightings;
    XML_Parser parser;
    double time; // s
    int depth;
    double vehicle[2]; // m: the place of this timestep's latest vehicle
    Place first_rider; // the first that is known only by its place
} Reader;

static Place here(const Reader *reader) {
    return (Place){reader->sightings->path, (int)XML_GetCurrentLineNumber(reader->parser)};
}

static const char *attribute(const char **attributes, const char *name) {
    for (; *attributes; attributes += 2)
        if (text_same(*attributes, name))
            return attributes[1];
    return "";
}

static double number(const char *text) {
    double value;
    return text_number(text, &value) ? value : NAN;
}

// Seconds, or [days:]hours:minutes:seconds as with --human-readable-time.
static double seconds_in(const char *text) {
    const char *last = strrchr(text, ':');
    double seconds = 0;
    for (char *end; last && text <= last; text = end + 1) {
        seconds += (double)strtol(text, &end, 10);
        if (*end != ':')
            return NAN;
        const char *next = strchr(end + 1, ':');
        seconds *= next && next != last ? 24 : 60;
    }
    return seconds + number(text);
}

// SUMO lists a vehicle's riders straight after it, at its place. Only on request does it name their vehicle.
static void read_person(Reader *reader, const char **attributes) {
    double x = number(attribute(attributes, "x")), y = number(attribute(attributes, "y"));
    if (*attribute(attributes, "vehicle"))
        return;
    if (x != reader->vehicle[0] || y != reader->vehicle[1])
        sightings_add(reader->sightings, attribute(attributes, "id"), reader->time,
                      vec3(x, y, number(attribute(attributes, "z"))), here(reader));
    else if (!reader->first_rider.line)
        reader->first_rider = here(reader);
}

static void XMLCALL open_element(void *data, const char *tag, const char **attributes) {
    Reader *reader = data;
    if (++reader->depth > DEEPEST)
        fail(reader->sightings->scope, here(reader),
             "this nests more than %d deep, so it is not SUMO's --fcd-output", DEEPEST);
    if (text_same(tag, "timestep"))
        reader->time = seconds_in(attribute(attributes, "time"));
    if (text_same(tag, "person"))
        read_person(reader, attributes);
    else if (!text_same(tag, "param"))
        for (int i = 0; i < 2; i++)
            reader->vehicle[i] =
                text_same(tag, "vehicle") ? number(attribute(attributes, i ? "y" : "x")) : NAN;
}

static void XMLCALL close_element(void *data, const char *tag) {
    (void)tag;
    ((Reader *)data)->depth--;
}

static void release(void *parser) {
    XML_ParserFree(parser);
}

void read_sumo(Sightings *sightings, Lines *lines) {
    Reader reader = {sightings, XML_ParserCreate(NULL), NAN, .vehicle = {NAN, NAN}};
    if (!reader.parser)
        fail_run(sightings->scope, NOWHERE, "out of memory");
    scope_defer(sightings->scope, release, reader.parser);
    sightings_settle(sightings, (Hints){.unit = 1, .z = Z_GROUND}, false, IN_FILE(sightings->path));
    XML_SetUserData(reader.parser, &reader);
    XML_SetElementHandler(reader.parser, open_element, close_element);
    char *chunk = NEW(sightings->scope, char, CHUNK);
    for (size_t size = 1; size;) {
        size = lines_read_bytes(lines, chunk, CHUNK);
        if (XML_Parse(reader.parser, chunk, (int)size, !size) == XML_STATUS_OK)
            continue;
        if (size || !sightings->count)
            fail(sightings->scope, here(&reader),
                 "not valid XML: %s; write it again with SUMO's --fcd-output",
                 XML_ErrorString(XML_GetErrorCode(reader.parser)));
        note(sightings->scope, here(&reader), "warning: the file is cut short; what came before is used");
    }
    if (reader.first_rider.line)
        note(sightings->scope, reader.first_rider,
             "people who have a vehicle's place, as here, are riding in it, and are left out while they do");
}
