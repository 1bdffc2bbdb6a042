#include "tools/capture/force_plates.h"

#include "body/model/body.h"
#include "tools/table/units.h"

enum { MOST_CHANNELS = 8 };
typedef enum {
    PLATE_PRESSURE = 1, // Fx, Fy, Fz, the centre of pressure's x and y, and the free moment
    PLATE_WRENCH,       // Fx, Fy, Fz, Mx, My, Mz
    PLATE_KISTLER,      // Fx12, Fx34, Fy14, Fy23 and four Fz, at its corners' sensors
    PLATE_CALIBRATED    // six signals, which a matrix turns into those of the second type
} PlateType;

// A plate that reads more than this, in N, has somebody on it.
static const double UNLOADED = 50;

typedef struct {
    const C3d *c3d;
    int index;
    PlateType type;
    int channel_count, channels[MOST_CHANNELS];
    double offsets[MOST_CHANNELS], scales[MOST_CHANNELS];
    double calibration[6][6]; // by columns
    Vec3 origin;              // m; ORIGIN, whose meaning depends on the type
    double moment_unit;       // m in the unit of its moments' arms, or of its centre of pressure
} Wiring;

static const C3dParameter *plate_parameter(const C3d *c3d, const char *name) {
    return c3d_find(c3d, "FORCE_PLATFORM", name);
}

static _Noreturn void refuse_plate(const Wiring *wiring, const char *why) {
    fail(wiring->c3d->scope, IN_FILE(wiring->c3d->path),
         "force plate %d %s; mend it in the capture software, or export the forces as a table",
         wiring->index + 1, why);
}

static Vec3 vec3_at(const C3d *c3d, const char *name, int index) {
    double xyz[3];
    for (size_t i = 0; i < 3; i++)
        xyz[i] = c3d_number(c3d, plate_parameter(c3d, name), 3 * (size_t)index + i, NAN);
    return vec_from(xyz);
}

// The corners go round from the plate's own +x +y quadrant to −x +y. Its z points into the floor.
static bool find_plate_frame(const C3d *c3d, int index, Frame *frame) {
    Vec3 corners[4];
    frame->origin = vec3(0, 0, 0);
    for (int i = 0; i < 4; i++) {
        corners[i] = vec3_at(c3d, "CORNERS", 4 * index + i);
        frame->origin = vec_step(frame->origin, corners[i], 0.25);
    }
    Vec3 x = vec_unit(vec_sub(corners[0], corners[1])),
         z = vec_unit(vec_cross(x, vec_sub(corners[0], corners[3])));
    frame->rotation = (Mat3){x, vec_cross(z, x), z};
    return vec_length(z) > 0.5 && vec_length(frame->origin) < LARGEST;
}

static double count_plates(const C3d *c3d) {
    return c3d_number(c3d, plate_parameter(c3d, "USED"), 0, 0);
}

Vec3 force_plates_up(const C3d *c3d) {
    Frame frame;
    if (count_plates(c3d) >= 1 && find_plate_frame(c3d, 0, &frame))
        for (int i = 0; i < 3; i++)
            if (fabs(vec_at(frame.rotation.z, i)) > 0.9)
                return vec_scale(vec_axis(i), -copysign(1, vec_at(frame.rotation.z, i)));
    return vec3(0, 0, 0);
}

static void find_channels(Wiring *w) {
    const C3d *c3d = w->c3d;
    const C3dParameter *list = plate_parameter(c3d, "CHANNEL");
    w->channel_count = w->type == PLATE_KISTLER ? 8 : 6;
    for (int i = 0; i < w->channel_count; i++) {
        double number = list && i < list->width
                            ? c3d_number(c3d, list, (size_t)w->index * (size_t)list->width + (size_t)i, 0)
                            : 0;
        if (!(number >= 1 && number <= c3d->channel_count))
            refuse_plate(w, "names an analogue channel that the file lacks");
        size_t channel = (size_t)(w->channels[i] = (int)number - 1);
        double offset = c3d_number(c3d, c3d_find(c3d, "ANALOG", "OFFSET"), channel, 0);
        w->offsets[i] = c3d->unsigned_analogue && offset < 0 ? offset + 65536 : offset;
        w->scales[i] = c3d_number(c3d, c3d_find(c3d, "ANALOG", "SCALE"), channel, NAN) *
                       c3d_number(c3d, c3d_find(c3d, "ANALOG", "GEN_SCALE"), 0, 1);
        if (!isfinite(w->scales[i]))
            refuse_plate(w, "has a channel with no scale");
    }
}

static void find_calibration(Wiring *w) {
    const C3dParameter *matrix = plate_parameter(w->c3d, "CAL_MATRIX");
    for (int i = 0; i < 36; i++) {
        double *value = &w->calibration[i / 6][i % 6];
        *value = matrix && matrix->width >= 6 && matrix->height >= 6
                     ? c3d_number(w->c3d, matrix,
                                  ((size_t)w->index * (size_t)matrix->height + (size_t)i / 6) *
                                          (size_t)matrix->width +
                                      (size_t)i % 6,
                                  NAN)
                     : NAN;
        if (!isfinite(*value))
            refuse_plate(w, "is of type 4, but has no calibration matrix");
    }
}

// The format has moments in newtons times the points' unit, but a channel may state another.
static double find_moment_unit(const Wiring *w, double unit) {
    const char *text = c3d_text(w->c3d, c3d_find(w->c3d, "ANALOG", "UNITS"), (size_t)w->channels[3]);
    Unit stated = unit_named(text ? text : "");
    return (w->type == PLATE_WRENCH && stated.quantity == QUANTITY_MOMENT) ||
                   (w->type == PLATE_PRESSURE && stated.quantity == QUANTITY_LENGTH)
               ? stated.size
               : unit;
}

static Wiring find_wiring(const C3d *c3d, int index, double unit) {
    Wiring w = {.c3d = c3d, .index = index, .origin = vec_scale(vec3_at(c3d, "ORIGIN", index), unit)};
    double type = c3d_number(c3d, plate_parameter(c3d, "TYPE"), (size_t)index, 0);
    if (!(type >= PLATE_PRESSURE && type <= PLATE_CALIBRATED))
        refuse_plate(&w, scope_format(c3d->scope, "is of type %g, and only types 1 to 4 are read", type));
    w.type = (PlateType)type;
    if (!(vec_length(w.origin) < LONGEST))
        refuse_plate(&w, "has no origin");
    // The surface lies toward −z from the sensors, but many programs store the vector the other way round.
    if (w.origin.z > 0)
        w.origin =
            w.type == PLATE_KISTLER ? vec3(w.origin.x, w.origin.y, -w.origin.z) : vec_scale(w.origin, -1);
    find_channels(&w);
    if (w.type == PLATE_CALIBRATED)
        find_calibration(&w);
    w.moment_unit = find_moment_unit(&w, unit);
    return w;
}

static void read_signals(const Wiring *w, size_t sample, double s[MOST_CHANNELS]) {
    double raw[MOST_CHANNELS] = {0};
    for (int i = 0; i < w->channel_count; i++)
        s[i] = raw[i] = (c3d_analogue(w->c3d, sample, w->channels[i]) - w->offsets[i]) * w->scales[i];
    for (int i = 0; i < 6 && w->type == PLATE_CALIBRATED; i++) {
        s[i] = 0;
        for (int k = 0; k < 6; k++)
            s[i] += w->calibration[k][i] * raw[k];
    }
}

// In the plate's axes, about the middle of its surface.
static Spatial plate_wrench(const Wiring *w, size_t sample) {
    double s[MOST_CHANNELS] = {0};
    read_signals(w, sample, s);
    if (w->type == PLATE_PRESSURE) {
        Spatial wrench = wrench_at(vec_scale(vec3(s[3], s[4], 0), w->moment_unit), vec_from(s));
        wrench.angular.z += s[5] * w->moment_unit;
        return wrench;
    }
    if (w->type != PLATE_KISTLER)
        return wrench_about((Spatial){vec_scale(vec_from(s + 3), w->moment_unit), vec_from(s)}, w->origin);
    double a = fabs(w->origin.x), b = fabs(w->origin.y); // from the middle to the sensors
    Spatial wrench = {{b * (s[4] + s[5] - s[6] - s[7]), a * (s[5] + s[6] - s[4] - s[7]),
                       b * (s[1] - s[0]) + a * (s[2] - s[3])},
                      {s[0] + s[1], s[2] + s[3], s[4] + s[5] + s[6] + s[7]}};
    return wrench_about(wrench, vec3(0, 0, w->origin.z));
}

static Spatial mean_wrench(const Spatial *wrenches, int first, int end) {
    Spatial mean = {0};
    for (int i = first; i < end; i++)
        mean = spatial_step(mean, wrenches[i], 1.0 / (end - first));
    return mean;
}

// ZERO names the frames whose mean is the baseline. A trial may have been cut so that they are loaded.
static void remove_baseline(const Wiring *w, Spatial *wrenches, int count) {
    const C3d *c3d = w->c3d;
    double first = fmax(c3d_number(c3d, plate_parameter(c3d, "ZERO"), 0, 0), 1),
           last = c3d_number(c3d, plate_parameter(c3d, "ZERO"), 1, 0);
    if (!(last >= first && last <= c3d->frame_count))
        return;
    Spatial baseline =
        mean_wrench(wrenches, ((int)first - 1) * c3d->samples_a_frame, (int)last * c3d->samples_a_frame);
    if (vec_length(baseline.linear) > UNLOADED) {
        note(c3d->scope, IN_FILE(c3d->path),
             "force plate %d is loaded in the frames that should give its baseline, so none is taken off",
             w->index + 1);
        return;
    }
    for (int i = 0; i < count; i++)
        wrenches[i] = spatial_step(wrenches[i], baseline, -1);
}

// A plate can only push. One that seems to pull has recorded the force on itself.
static double reaction_sign(const Wiring *w, const Spatial *wrenches, int count) {
    double pushed = 0;
    for (int i = 0; i < count; i++)
        pushed -= vec_length(wrenches[i].linear) > UNLOADED ? wrenches[i].linear.z : 0;
    if (pushed >= 0)
        return 1;
    note(w->c3d->scope, IN_FILE(w->c3d->path),
         "force plate %d pulls downward, so its signals are taken as the force on the plate, and reversed",
         w->index + 1);
    return -1;
}

static ForcePlate read_plate(Scope *scope, const C3d *c3d, int index, double unit) {
    Wiring wiring = find_wiring(c3d, index, unit);
    Frame frame;
    if (!find_plate_frame(c3d, index, &frame))
        refuse_plate(&wiring, "has corners that span no area");
    frame.origin = vec_scale(frame.origin, unit);
    const Mat3 *axes = &frame.rotation;
    int count = c3d->frame_count * c3d->samples_a_frame;
    ForcePlate plate = {{{axes->x, vec_scale(axes->z, -1), axes->y}, frame.origin},
                        NEW(scope, Spatial, count)};
    for (int i = 0; i < count; i++) {
        plate.wrenches[i] = plate_wrench(&wiring, (size_t)i);
        if (!(vec_length(plate.wrenches[i].linear) + vec_length(plate.wrenches[i].angular) < LARGEST))
            refuse_plate(&wiring, scope_format(scope, "has no finite value in frame %d",
                                               1 + i / c3d->samples_a_frame));
    }
    remove_baseline(&wiring, plate.wrenches, count);
    double sign = reaction_sign(&wiring, plate.wrenches, count);
    for (Spatial *w = plate.wrenches; w < plate.wrenches + count; w++)
        *w = wrench_about(
            spatial_scale((Spatial){mat_apply(axes, w->angular), mat_apply(axes, w->linear)}, sign),
            vec_scale(frame.origin, -1));
    return plate;
}

ForcePlates force_plates_read(Scope *scope, const C3d *c3d, double unit) {
    double count = count_plates(c3d);
    if (!(count >= 1))
        return (ForcePlates){.path = c3d->path};
    if (count > MOST_PLATES || 6 * count > c3d->channel_count)
        fail(scope, IN_FILE(c3d->path),
             "there are %g force plates on %d analogue channels; export up to %d, each with its six or eight "
             "channels",
             count, c3d->channel_count, MOST_PLATES);
    ForcePlates plates = {c3d->path,  NEW(scope, ForcePlate, count),
                          (int)count, c3d->frame_count * c3d->samples_a_frame,
                          c3d->start, c3d->rate * c3d->samples_a_frame};
    for (int p = 0; p < plates.count; p++)
        plates.plates[p] = read_plate(scope, c3d, p, unit);
    if (plate_parameter(c3d, "FPCOPPOLY"))
        note(scope, IN_FILE(c3d->path),
             "the plates' polynomial correction of the centre of pressure is not applied");
    return plates;
}
