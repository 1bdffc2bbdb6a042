// Pathfinder's JSON: {"<id>": {"<seconds>": {"position": {"x": ..., "y": ..., "z": ...}, ...}, ...}, ...}, in
// metres. Occupants are parsed one at a time, since a tree of them all is several times the text's size.
#include "base/encoding.h"
#include "base/text.h"
#include "tools/crowd/sightings.h"

#include "tools/output/json.h"
#include <string.h>

enum { LARGEST_MB = 2048, CHUNK = 1 << 20 };

typedef struct {
    Sightings *sightings;
    const char *at, *end;
    Place place; // of `at`
} Reader;

static void move_to(Reader *reader, const char *to) {
    for (to += strspn(to, " \t\r\n"); reader->at < to; reader->at++)
        reader->place.line += *reader->at == '\n';
}

static _Noreturn void refuse(const Reader *reader) {
    fail(reader->sightings->scope, reader->place,
         "this is not Pathfinder's JSON, or it is cut short; it should hold each occupant's times, and a "
         "'position' at each");
}

static bool takes(Reader *reader, char mark) {
    bool found = *reader->at == mark;
    move_to(reader, reader->at + found);
    return found;
}

static const cJSON *take_value(Reader *reader, Scope *scope) {
    const char *end = reader->at;
    cJSON *json = cJSON_ParseWithLengthOpts(reader->at, (size_t)(reader->end - reader->at), &end, false);
    move_to(reader, end);
    if (!json)
        refuse(reader);
    return json_hold(scope, json);
}

// It may be in quotes. NAN if it is no number.
static double number_of(const cJSON *json) {
    double value;
    return cJSON_IsString(json) && text_number(json->valuestring, &value) ? value
                                                                          : cJSON_GetNumberValue(json);
}

static void read_occupant(Reader *reader) {
    Sightings *sightings = reader->sightings;
    Scope *scope = scope_child(sightings->scope);
    Place place = reader->place;
    const char *id = cJSON_GetStringValue(take_value(reader, scope));
    const cJSON *moments = id && takes(reader, ':') ? take_value(reader, scope) : NULL, *moment;
    if (!cJSON_IsObject(moments))
        refuse(&(Reader){sightings, .place = place});
    cJSON_ArrayForEach(moment, moments) {
        const cJSON *position = cJSON_GetObjectItem(moment, "position");
        double time, at[3];
        if (!text_number(moment->string, &time))
            fail(scope, place,
                 "occupant '%.40s' has '%.40s' where a time should be; export Pathfinder's JSON again", id,
                 moment->string);
        for (int i = 0; i < 3; i++)
            at[i] = number_of(cJSON_GetObjectItem(position, WORDS("x", "y", "z")[i]));
        if (isnan(at[0] + at[1]))
            sightings_leave_out(sightings, place);
        else
            sightings_add(sightings, id, time, vec_from(at), place);
    }
    scope_destroy(scope);
}

// The first pass finds its size, which gzip hides.
static Bytes read_whole(Lines *lines) {
    char *chunk = NEW(lines->scope, char, CHUNK);
    Bytes bytes = {0};
    for (size_t size; (size = lines_read_bytes(lines, chunk, CHUNK));)
        if ((bytes.size += size) > MEGABYTES(LARGEST_MB))
            fail(lines->scope, lines->place, "JSON is read up to %d MB; export Pathfinder's CSV instead",
                 LARGEST_MB);
    lines_rewind(lines);
    bytes.data = NEW(lines->scope, char, bytes.size + 1);
    bytes.size = lines_read_bytes(lines, bytes.data, bytes.size);
    return encoding_decode(lines->scope, bytes, lines->place);
}

void read_pathfinder(Sightings *sightings, Lines *lines) {
    Bytes text = read_whole(lines);
    Reader reader = {sightings, text.data, text.data + text.size, {sightings->path, 1}};
    sightings_settle(sightings, (Hints){.unit = 1, .z = Z_GROUND}, false, IN_FILE(sightings->path));
    move_to(&reader, reader.at);
    takes(&reader, '{');
    for (bool more = *reader.at != '}'; more; more = takes(&reader, ','))
        read_occupant(&reader);
    if (!takes(&reader, '}') || reader.at < reader.end)
        refuse(&reader);
}
