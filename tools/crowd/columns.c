#include "tools/crowd/columns.h"

#include "base/text.h"

#include <string.h>

// In lower case, with only their letters. Those after a bar count only where no column has one before it.
static const char *const ALIASES[FIELDS] = {
    " id pid person personid pedestrian pedestrianid pedid agent agentid track trackid persid name | no ped ",
    " time t simtime timestamp timesteptime seconds | simsec simulationtime sec secs second ms msec ",
    " frame fr frameid timestep step framenumber | frames frameno framenum ",
    " x posx positionx xpos xposition startx personx | coordcentx xcoord coordx ",
    " y posy positiony ypos yposition starty persony | coordcenty ycoord coordy ",
    " coordcent ",
    " endtime ",
    " endx ",
    " endy ",
    " z posz positionz zpos zposition personz | coordcentz zcoord coordz elevation ",
    " height stature bodyheight personheight "};

// FIELDS if the name is none's. Viswalk starts its header with "$PEDESTRIAN:", and Vadere ends a name with
// the number of what made it, as in "startX-PID1".
static Field field_named(const char *name, bool *second_choice) {
    const char *start = *name == '$' && strchr(name, ':') ? strchr(name, ':') : name,
               *end = strstr(start, "-PID");
    char word[32] = " ";
    size_t length = 1;
    for (const char *c = start; *c && c != end && length + 2 < sizeof word; c++)
        if ((*c >= '0' && *c <= '9') || ((*c | 0x20) >= 'a' && (*c | 0x20) <= 'z'))
            word[length++] = (char)(*c | 0x20);
    word[length] = ' ';
    Field field = 0;
    while (field < FIELDS && !strstr(ALIASES[field], word))
        field++;
    *second_choice =
        field < FIELDS && strchr(ALIASES[field], '|') && !strchr(strstr(ALIASES[field], word), '|');
    return field;
}

// A unit outranks a name: "step (s)" is a time, and "time (frames)" a frame.
static Field field_of(Heading *heading, bool *second_choice) {
    Field field = field_named(heading->name, second_choice);
    if (field == FIELDS && heading->source != SOURCE_BRACKETS)
        field = field_named(heading->text, second_choice);
    Unit implied = unit_named(text_ends(heading->name, "simsec") ? "s" : heading->name);
    if (field == FIELD_TIME && !heading->unit.quantity && implied.quantity == QUANTITY_TIME)
        heading->unit = implied;
    Quantity quantity = heading->unit.quantity;
    return field == FIELD_FRAME && quantity == QUANTITY_TIME    ? FIELD_TIME
           : field == FIELD_TIME && quantity == QUANTITY_FRAMES ? FIELD_FRAME
                                                                : field;
}

Columns columns_find(const Heading *headings, int count) {
    Columns columns = {0};
    memset(columns.at, -1, sizeof columns.at);
    for (int choice = 0; choice < 2; choice++)
        for (int c = 0; c < count; c++) {
            Heading heading = headings[c];
            bool second_choice;
            Field field = field_of(&heading, &second_choice);
            if (field == FIELDS || columns.at[field] >= 0 || second_choice != choice)
                continue;
            columns.at[field] = c;
            columns.headings[field] = heading;
        }
    return columns;
}

Columns columns_parse(Scope *scope, const char *list) {
    Heading *headings = NULL;
    int count = 0;
    for (char *rest = scope_format(scope, "%s", list), *name; (name = strsep(&rest, ","));)
        *APPEND(scope, headings, count) = heading_parse(scope, text_trim(name));
    Columns columns = columns_find(headings, count);
    if (columns_lack(&columns))
        fail(scope, NOWHERE,
             "--columns has no %s; name the columns in order, as in frame,id,x,y or time,id,-,x,y",
             columns_lack(&columns));
    return columns;
}

const char *columns_lack(const Columns *columns) {
    const int *at = columns->at;
    return at[FIELD_PERSON] < 0                     ? "id"
           : at[columns_clock(columns)] < 0         ? "time or frame"
           : at[FIELD_X] < 0 && at[FIELD_PLACE] < 0 ? "x"
           : at[FIELD_Y] < 0 && at[FIELD_PLACE] < 0 ? "y"
                                                    : NULL;
}

bool columns_in_metres(const Columns *columns) {
    const char *x = columns->at[FIELD_X] >= 0 ? columns->headings[FIELD_X].text : "";
    return columns->at[FIELD_END_X] >= 0 || columns->at[FIELD_PLACE] >= 0 || strstr(x, "-PID") ||
           text_starts(x, "coordcent");
}

Field columns_clock(const Columns *columns) {
    return columns->at[FIELD_TIME] >= 0 ? FIELD_TIME : FIELD_FRAME;
}
