#include "tools/table/units.h"

#include "base/text.h"
#include "base/vec.h"

#include <string.h>

// Spellings are in lower case, without punctuation, and between spaces.
static const Unit UNITS[] = {
    {" s sec secs second seconds ", QUANTITY_TIME, 1},
    {" ms msec msecs millis millisec millisecond milliseconds ", QUANTITY_TIME, 1e-3},
    {" us µs μs usec µsec μsec microsecond microseconds ", QUANTITY_TIME, 1e-6},
    {" ns nsec nanosecond nanoseconds ", QUANTITY_TIME, 1e-9},
    {" min mins minute minutes ", QUANTITY_TIME, 60},
    {" h hr hrs hour hours ", QUANTITY_TIME, 3600},
    {" frame frames ", QUANTITY_FRAMES, 1},
    {" m metre metres meter meters ", QUANTITY_LENGTH, 1},
    {" dm ", QUANTITY_LENGTH, 0.1},
    {" cm centimetre centimetres centimeter centimeters ", QUANTITY_LENGTH, 0.01},
    {" mm millimetre millimetres millimeter millimeters ", QUANTITY_LENGTH, 1e-3},
    {" um µm μm ", QUANTITY_LENGTH, 1e-6},
    {" km ", QUANTITY_LENGTH, 1e3},
    {" in inch inches ", QUANTITY_LENGTH, 0.0254},
    {" ft foot feet ", QUANTITY_LENGTH, 0.3048},
    {" yd yard yards ", QUANTITY_LENGTH, 0.9144},
    {" rad rads radian radians ", QUANTITY_ANGLE, 1},
    {" mrad ", QUANTITY_ANGLE, 1e-3},
    {" deg degs degree degrees ° º ˚ ", QUANTITY_ANGLE, DEGREE},
    {" n newton newtons ", QUANTITY_FORCE, 1},
    {" kn ", QUANTITY_FORCE, 1e3},
    {" lbf lb lbs ", QUANTITY_FORCE, 4.4482216152605},
    {" kgf ", QUANTITY_FORCE, 9.80665},
    {" nm newtonmetre newtonmetres newtonmeter newtonmeters ", QUANTITY_MOMENT, 1},
    {" ncm ", QUANTITY_MOMENT, 0.01},
    {" nmm ", QUANTITY_MOMENT, 1e-3},
    {" knm ", QUANTITY_MOMENT, 1e3},
    {" lbfft ftlbf lbft ftlb ", QUANTITY_MOMENT, 4.4482216152605 * 0.3048},
    {" lbfin inlbf lbin inlb ", QUANTITY_MOMENT, 4.4482216152605 * 0.0254},
    {" fraction ratio ", QUANTITY_RATIO, 1},
    {" % pct percent %mvc %mvic %max ", QUANTITY_RATIO, 0.01},
    {" v volt volts ", QUANTITY_VOLTAGE, 1},
    {" mv millivolt millivolts ", QUANTITY_VOLTAGE, 1e-3},
    {" uv µv μv microvolt microvolts ", QUANTITY_VOLTAGE, 1e-6},
};

static const char *const EXAMPLES[] = {[QUANTITY_TIME] = "time, such as s, ms or min",
                                       [QUANTITY_FRAMES] = "frames",
                                       [QUANTITY_LENGTH] = "length, such as m, mm or ft",
                                       [QUANTITY_ANGLE] = "angle, such as deg or rad",
                                       [QUANTITY_FORCE] = "force, such as N or kN",
                                       [QUANTITY_MOMENT] = "moment, such as N·m or N·mm",
                                       [QUANTITY_RATIO] = "excitation, such as % or fraction",
                                       [QUANTITY_VOLTAGE] = "voltage"};

Unit unit_named(const char *text) {
    char word[32] = " ";
    size_t length = 1;
    const char *c = text + (text_starts(text, "in ") && !text_starts(text, "in lb") ? 3 : 0);
    for (; *c && length + 2 < sizeof word; c++)
        if (text_starts(c, "·") || text_starts(c, "⋅"))
            c += text_starts(c, "·") ? strlen("·") - 1 : strlen("⋅") - 1;
        else if (!strchr(" ()[]{}._*-#", *c))
            word[length++] = (char)(*c >= 'A' && *c <= 'Z' ? *c - 'A' + 'a' : *c);
    word[length] = ' ';
    // Normalised EMG may be in fractions or in per cent.
    if (length == 1 || strstr(" 1 none unitless id au mvc mvic norm normalised normalized ", word))
        return (Unit){text, QUANTITY_UNSTATED, 0};
    for (int i = 0; i < COUNT(UNITS); i++)
        if (strstr(UNITS[i].text, word))
            return (Unit){text, UNITS[i].quantity, UNITS[i].size};
    return (Unit){text, QUANTITY_UNKNOWN, 0};
}

// Where brackets at the end open, or the only slash; NULL if the text has neither after a name.
static const char *find_brackets(const char *text) {
    const char *open = text_ends(text, ")")                      ? strrchr(text, '(')
                       : text_ends(text, "]")                    ? strrchr(text, '[')
                       : text_ends(text, "}")                    ? strrchr(text, '{')
                       : strchr(text, '/') == strrchr(text, '/') ? strchr(text, '/')
                                                                 : NULL;
    return open == text ? NULL : open;
}

// Where the longest known unit at the end starts, or NULL. R writes "x (mm)" as "x..mm.".
static const char *find_last_word(const char *text) {
    for (const char *c = text + (*text != 0); *c; c++)
        if ((strchr(" _.,", c[-1]) || *c == '%' || text_starts(c, "°")) && unit_named(c).size > 0)
            return c;
    return NULL;
}

Heading heading_parse(Scope *scope, const char *written) {
    const char *text = scope_format(scope, "%s", written), *open = find_brackets(text),
               *start = open ? open : find_last_word(text);
    if (!start)
        return (Heading){text, text, unit_named(""), SOURCE_NONE};
    size_t length = (size_t)(start - text);
    while (length > 1 && strchr(" _.,/", text[length - 1]))
        length--;
    char *unit = scope_format(scope, "%s", start + (open != NULL));
    if (open && *open != '/')
        unit[strlen(unit) - 1] = 0;
    return (Heading){text, scope_text(scope, text, length), unit_named(text_trim(unit)),
                     open ? SOURCE_BRACKETS : SOURCE_LAST_WORD};
}

void heading_add_unit(Scope *scope, Heading *heading, const char *cell) {
    Unit own = heading->unit, unit = unit_named(scope_format(scope, "%s", cell));
    if (!unit.quantity)
        return;
    bool rival = own.size > 0 && (heading->source != SOURCE_LAST_WORD || own.quantity == unit.quantity);
    if (rival && (own.quantity != unit.quantity || own.size != unit.size))
        unit = (Unit){scope_format(scope, "%s' and also in '%s", own.text, cell), QUANTITY_UNKNOWN, 0};
    heading->unit = unit;
    heading->source = SOURCE_ROW;
}

double heading_size(Scope *scope, const Heading *heading, Quantity quantity, double otherwise, Place place) {
    if (heading->unit.quantity && heading->unit.quantity != quantity)
        fail(scope, place, "the column '%s' is in '%s'; convert it, or state one unit of %s", heading->text,
             heading->unit.text, EXAMPLES[quantity]);
    return heading->unit.quantity ? heading->unit.size : otherwise;
}
