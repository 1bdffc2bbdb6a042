#include "tools/capture/c3d.h"

#include "base/text.h"
#include "body/model/body.h"
#include "tools/table/units.h"

#include <string.h>

enum { BLOCK = 512, KEY = 80, LARGEST_FILE_MB = 1024, MOST_DIMENSIONS = 7 };
// Bytes into the header.
enum {
    AT_POINTS = 2,
    AT_ANALOGUE = 4,
    AT_FIRST = 6,
    AT_LAST = 8,
    AT_SCALE = 12,
    AT_DATA = 16,
    AT_SAMPLES = 18,
    AT_RATE = 20
};

static unsigned word_at(const C3d *c3d, const unsigned char *at) {
    return c3d->processor == C3D_MIPS ? at[0] * 256U + at[1] : at[1] * 256U + at[0];
}

// A DEC real has its high word first, and reads four times too large as an IEEE one.
static double real_at(const C3d *c3d, const unsigned char *at) {
    uint32_t first = word_at(c3d, at), second = word_at(c3d, at + 2),
             bits = c3d->processor == C3D_INTEL ? second << 16 | first : first << 16 | second;
    float value;
    memcpy(&value, &bits, sizeof value);
    return c3d->processor == C3D_DEC ? value / 4 : value;
}

static _Noreturn void refuse_damage(const C3d *c3d, const char *what) {
    fail(c3d->scope, IN_FILE(c3d->path), "%s; the file is damaged, so export it again", what);
}

// `at` is its type, which its dimensions and its values follow.
static void read_parameter(C3d *c3d, int group, const char *name, const unsigned char *at,
                           const unsigned char *end) {
    if (end - at < 2 || at[1] > MOST_DIMENSIONS || end - at < 2 + at[1])
        refuse_damage(c3d, "a parameter's dimensions cannot be read");
    C3dParameter parameter = {
        group, name,          at[0] == UINT8_MAX ? -1 : at[0], at[1] ? at[2] : 1, at[1] > 1 ? at[3] : 1,
        1,     at + 2 + at[1]};
    for (int i = 0; i < at[1]; i++)
        parameter.count *= at[2 + i];
    size_t size = parameter.type < 0 ? 1 : (size_t)parameter.type;
    if ((size != 1 && size != 2 && size != 4) || parameter.count * size > (size_t)(end - parameter.data))
        refuse_damage(c3d, "a parameter's values cannot be read");
    *APPEND(c3d->scope, c3d->parameters, c3d->parameter_count) = parameter;
}

// A record has its name's length (negative if it is locked), its group (negative if it is the group's own
// record), its name, and the offset of the next.
static void read_parameters(C3d *c3d, const unsigned char *at, const unsigned char *end) {
    while (end - at >= 2 && at[0] && at[1]) {
        int length = at[0] > INT8_MAX ? 256 - at[0] : at[0];
        const unsigned char *link = at + 2 + length;
        if (end - at < 4 + length)
            refuse_damage(c3d, "the parameters are cut short");
        const char *name = scope_text(c3d->scope, (const char *)at + 2, (size_t)length);
        if (at[1] > INT8_MAX)
            c3d->groups[256 - at[1]] = name;
        else
            read_parameter(c3d, at[1], name, link + 2, end);
        unsigned offset = word_at(c3d, link);
        if (!offset || offset > end - link)
            return;
        at = link + offset;
    }
}

const C3dParameter *c3d_find(const C3d *c3d, const char *group, const char *name) {
    for (int i = 0; i < c3d->parameter_count; i++) {
        const C3dParameter *p = &c3d->parameters[i];
        if (c3d->groups[p->group] && text_same(c3d->groups[p->group], group) && text_same(p->name, name))
            return p;
    }
    return NULL;
}

double c3d_number(const C3d *c3d, const C3dParameter *parameter, size_t index, double otherwise) {
    if (!parameter || parameter->type < 0 || index >= parameter->count)
        return otherwise;
    const unsigned char *at = parameter->data + index * (size_t)parameter->type;
    return parameter->type == 4 ? real_at(c3d, at) : parameter->type == 2 ? (int16_t)word_at(c3d, at) : *at;
}

const char *c3d_text(const C3d *c3d, const C3dParameter *parameter, size_t index) {
    if (!parameter || parameter->type > 0 || !parameter->width ||
        index >= parameter->count / (size_t)parameter->width)
        return NULL;
    size_t width = (size_t)parameter->width;
    char *text = text_trim(scope_text(c3d->scope, (const char *)parameter->data + index * width, width));
    for (char *c = text; *c; c++) // the format's texts are ASCII
        *c = (char)(*c < ' ' || *c > '~' ? '_' : *c);
    return text;
}

double c3d_length_unit(const C3d *c3d) {
    const char *text = c3d_text(c3d, c3d_find(c3d, "POINT", "UNITS"), 0);
    Unit unit = unit_named(text ? text : "");
    return unit.quantity == QUANTITY_LENGTH ? unit.size : 0;
}

// A frame's number in two words, the low one first; 0 if the file lacks it.
static double long_frame(const C3d *c3d, const char *name) {
    const C3dParameter *p = c3d_find(c3d, "TRIAL", name);
    return p && p->type == 2 && p->count == 2 ? word_at(c3d, p->data) + 65536.0 * word_at(c3d, p->data + 2)
                                              : 0;
}

// The header counts frames in 16 bits. Programs keep a longer count in one of three parameters.
static double count_frames(const C3d *c3d, const unsigned char *header, double *first) {
    *first = word_at(c3d, header + AT_FIRST);
    double last = word_at(c3d, header + AT_LAST), count = last - *first + 1;
    if (long_frame(c3d, "ACTUAL_END_FIELD") > UINT16_MAX) {
        *first = long_frame(c3d, "ACTUAL_START_FIELD");
        return long_frame(c3d, "ACTUAL_END_FIELD") - *first + 1;
    }
    for (const char *const *name = WORDS("LONG_FRAMES", "FRAMES"); *name && last == UINT16_MAX; name++)
        count = fmax(count, c3d_number(c3d, c3d_find(c3d, "POINT", *name), 0, 0));
    return count;
}

static size_t word_size(const C3d *c3d) {
    return c3d->point_scale < 0 ? 4 : 2;
}

// Each point has x, y, z and a residual. The analogue samples follow them.
static size_t frame_size(const C3d *c3d) {
    return word_size(c3d) *
           (4 * (size_t)c3d->point_count + (size_t)c3d->channel_count * (size_t)c3d->samples_a_frame);
}

static void find_frames(C3d *c3d, const unsigned char *header, size_t size) {
    int analogue = (int)word_at(c3d, header + AT_ANALOGUE);
    c3d->point_count = (int)word_at(c3d, header + AT_POINTS);
    c3d->samples_a_frame = analogue ? (int)word_at(c3d, header + AT_SAMPLES) : 0;
    c3d->channel_count = c3d->samples_a_frame ? analogue / c3d->samples_a_frame : 0;
    c3d->point_scale = real_at(c3d, header + AT_SCALE);
    c3d->rate = real_at(c3d, header + AT_RATE);
    if (c3d->channel_count * c3d->samples_a_frame != analogue || !(fabs(c3d->point_scale) < LARGEST) ||
        !(c3d->rate >= 1e-3 && c3d->rate <= 1e6))
        refuse_damage(c3d, "the header's rate, scale or count of analogue samples is impossible");
    if (c3d->point_count > MOST_MARKERS)
        fail(c3d->scope, IN_FILE(c3d->path), "there are more than %d markers; export fewer", MOST_MARKERS);
    size_t block = word_at(c3d, header + AT_DATA);
    double first, count = count_frames(c3d, header, &first);
    if (block < 2 || (block - 1) * BLOCK > size || !frame_size(c3d) || count < 1)
        refuse_damage(c3d, "the header points to no frames");
    size_t held = (size - (block - 1) * BLOCK) / frame_size(c3d);
    if (count > (double)held)
        fail(c3d->scope, IN_FILE(c3d->path),
             "the file ends after %zu of its %.0f frames; copy or export it again", held, count);
    c3d->frame_count = (int)count;
    c3d->start = fmax(first - 1, 0) / c3d->rate;
    c3d->frames = header + (block - 1) * BLOCK;
}

const C3d *c3d_read(Scope *scope, const char *path, Place named_at) {
    Bytes bytes = file_read(scope, path, MEGABYTES(LARGEST_FILE_MB), named_at);
    const unsigned char *data = (const unsigned char *)bytes.data;
    if (bytes.size < BLOCK || data[1] != KEY || !data[0] || bytes.size < (size_t)data[0] * BLOCK)
        fail(scope, IN_FILE(path), "this is not a C3D file; if it is a marker table, end its name in .trc");
    C3d *c3d = NEW(scope, C3d, 1);
    size_t start = (size_t)(data[0] - 1) * BLOCK, most = start + (size_t)UINT8_MAX * BLOCK;
    *c3d = (C3d){.scope = scope, .path = path, .processor = data[start + 3]};
    if (c3d->processor < C3D_INTEL || c3d->processor > C3D_MIPS)
        refuse_damage(c3d, "its numbers are not Intel's, DEC's or MIPS's");
    // Programs miscount the parameters' blocks, so the records' own links are followed.
    read_parameters(c3d, data + start + 4, data + (most < bytes.size ? most : bytes.size));
    const char *format = c3d_text(c3d, c3d_find(c3d, "ANALOG", "FORMAT"), 0);
    c3d->unsigned_analogue = format && text_same(format, "UNSIGNED");
    find_frames(c3d, data, bytes.size);
    return c3d;
}

static double value_at(const C3d *c3d, size_t frame, size_t word, bool is_unsigned) {
    const unsigned char *at = c3d->frames + frame * frame_size(c3d) + word * word_size(c3d);
    if (c3d->point_scale < 0)
        return real_at(c3d, at);
    return is_unsigned ? (double)word_at(c3d, at) : (int16_t)word_at(c3d, at);
}

// A negative residual marks a gap. Some programs write zeros or NaN instead.
bool c3d_point(const C3d *c3d, int frame, int point, Vec3 *place) {
    double values[4];
    for (size_t i = 0; i < 4; i++)
        values[i] = value_at(c3d, (size_t)frame, 4 * (size_t)point + i, false);
    *place = vec_scale(vec_from(values), c3d->point_scale < 0 ? 1 : c3d->point_scale);
    return !(values[3] < 0) && vec_length(*place) > 0 && vec_length(*place) < LARGEST;
}

double c3d_analogue(const C3d *c3d, size_t sample, int channel) {
    size_t samples = (size_t)c3d->samples_a_frame;
    return value_at(c3d, sample / samples,
                    4 * (size_t)c3d->point_count + sample % samples * (size_t)c3d->channel_count +
                        (size_t)channel,
                    c3d->unsigned_analogue);
}
