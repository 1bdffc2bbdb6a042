#include "tools/analysis/foot_loads.h"

#include "base/xml.h"
#include "body/engine/ground.h"
#include "tools/capture/trial.h"
#include "tools/export/export.h"
#include "tools/output/tables.h"
#include "tools/subject/segments.h"

#include <string.h>

enum { COLUMNS = 18 };
// In N. A contact lasts while the plate reads more than the first, and counts if it reaches the second.
static const double TOUCHING = 20, BEARING = 50;
static const double NOTABLE_OFFSET = 5; // N
// In metres from the centre of pressure to a foot. Past the first a contact is doubtful, and past the second
// it is not that foot's.
static const double NEAR_FOOT = 0.15, FAR_FROM_FOOT = 0.4;

typedef struct {
    Scope *scope;
    const ForcePlates *plates;
    PoseSeries poses;
    Mat3 turn;
    Build build;
    Pose *pose;
    FootLoads *loads;
    Spatial *sums[2];        // [sample_count], on each foot
    const Frame **planes[2]; // [sample_count], that it stands on; or NULL
} Assigner;

// The heaviest bone of the foot, as OpenSim's users take the calcaneus.
static int find_foot(const Build *build, int side) {
    const Body *body = build->skeleton->body;
    int foot = GROUND;
    for (int b = 1; b < body->bone_names.count; b++) {
        bool belongs = body->feet[side] != GROUND
                           ? bone_carries(body, body->feet[side], b)
                           : build->kinds[b] == SEGMENT_FOOT && build->sides[b] == (side ? -1 : 1);
        if (belongs && (foot == GROUND || body->bones[b].mass > body->bones[foot].mass))
            foot = b;
    }
    return foot;
}

static Spatial upright(const Assigner *a, Spatial wrench) {
    return (Spatial){mat_apply(&a->turn, wrench.angular), mat_apply(&a->turn, wrench.linear)};
}

static double pressing(const ForcePlate *plate, int sample) {
    return vec_dot(plate->wrenches[sample].linear, plate->surface.rotation.y);
}

// From the line along the foot, which has the bone's centre of mass at its middle.
static double distance_to_foot(const Assigner *a, int side, Vec3 point) {
    int foot = a->loads->bones[side];
    if (foot == GROUND)
        return LONGEST;
    const Frame *frame = &a->pose->frames[foot];
    Vec3 centre = frame_apply(frame, a->build.skeleton->body->bones[foot].centre),
         heel = vec_step(centre, frame->rotation.x, -0.1), toe = vec_step(centre, frame->rotation.x, 0.12);
    return vec_distance(point, vec_lerp(heel, toe, segment_share(heel, toe, point)));
}

// Each foot's distance from the centre of pressure, as a mean weighted by the force. False if the motion has
// no pose in that time.
static bool measure_distances(const Assigner *a, const ForcePlate *plate, int first, int end,
                              double distances[2]) {
    const ForcePlates *plates = a->plates;
    double weight = 0;
    distances[0] = distances[1] = 0;
    for (int row = find_interval(a->poses.time, a->poses.rows, plates->start + first / plates->rate);
         row < a->poses.rows; row++) {
        double sample = round((a->poses.time[row] - plates->start) * plates->rate);
        if (sample >= end)
            break;
        if (sample < first)
            continue;
        pose_set(a->pose, &a->poses.q[row * a->poses.stride], NULL);
        Vec3 point = mat_apply(&a->turn, centre_of_pressure(plate->wrenches[(int)sample], &plate->surface));
        for (int side = 0; side < 2; side++)
            distances[side] += pressing(plate, (int)sample) * distance_to_foot(a, side, point);
        weight += pressing(plate, (int)sample);
    }
    for (int side = 0; side < 2; side++)
        distances[side] /= weight;
    return weight > 0;
}

static void assign_contact(Assigner *a, int index, int first, int end) {
    const ForcePlates *plates = a->plates;
    const ForcePlate *plate = &plates->plates[index];
    double distances[2];
    if (!measure_distances(a, plate, first, end, distances))
        return;
    int side = distances[1] < distances[0];
    bool doubtful = distances[side] > NEAR_FOOT || distances[!side] < 1.5 * distances[side];
    if (doubtful)
        note(a->scope, IN_FILE(plates->path),
             "warning: from %.3f to %.3f s, force plate %d is pressed %.2f m from the %s foot and %.2g m "
             "from the other, so %s",
             plates->start + first / plates->rate, plates->start + (end - 1) / plates->rate, index + 1,
             distances[side], side ? "left" : "right", distances[!side],
             distances[side] > FAR_FROM_FOOT ? "that force is left out; check the plate's corners"
                                             : "both may be on it, but the nearer takes all of its force");
    if (distances[side] > FAR_FROM_FOOT)
        return;
    Frame *plane = COPY(a->scope, Frame, &plate->surface, 1);
    *plane = frame_mul((Frame){a->turn, {0, 0, 0}}, *plane);
    for (int i = first; i < end; i++) {
        a->sums[side][i] = spatial_add(a->sums[side][i], upright(a, plate->wrenches[i]));
        a->planes[side][i] = plane;
    }
}

static void assign_plate(Assigner *a, int index) {
    const ForcePlate *plate = &a->plates->plates[index];
    double idle = 0, idle_count = 0;
    for (int first = 0, end; first < a->plates->sample_count; first = end + 1) {
        double peak = 0;
        for (end = first; end < a->plates->sample_count && pressing(plate, end) > TOUCHING; end++)
            peak = fmax(peak, pressing(plate, end));
        if (peak > BEARING)
            assign_contact(a, index, first, end);
        idle += end == first ? pressing(plate, first) : 0;
        idle_count += end == first;
    }
    if (fabs(idle) > NOTABLE_OFFSET * idle_count && idle_count > 0.05 * a->plates->sample_count)
        note(a->scope, IN_FILE(a->plates->path),
             "warning: force plate %d reads %.0f N with nobody on it, and its forces keep that offset",
             index + 1, idle / idle_count);
}

static void put_vec3(double *values, Vec3 v) {
    for (int i = 0; i < 3; i++)
        values[i] = vec_at(v, i);
}

// A foot in the air has the point of its next contact, or else of its last, so that rows can be interpolated.
static void fill_table(const Assigner *a, Table *table) {
    for (int side = 0; side < 2; side++) {
        Vec3 point = {0};
        for (int row = table->rows - 1; row >= 0; row--) {
            double *values = &table->values[(size_t)row * COLUMNS];
            int touching = !a->planes[side][row] && row && a->planes[side][row - 1] ? row - 1 : row;
            if (a->planes[side][touching])
                point = centre_of_pressure(a->sums[side][touching], a->planes[side][touching]);
            put_vec3(values + 6 * side, a->sums[side][row].linear);
            put_vec3(values + 6 * side + 3, point);
            put_vec3(values + 12 + 3 * side, wrench_about(a->sums[side][row], point).angular);
        }
    }
    for (int row = 0; row < table->rows; row++)
        table->time[row] = a->plates->start + row / a->plates->rate;
}

const FootLoads *foot_loads_find(Scope *scope, const ForcePlates *plates, Vec3 up, PoseSeries poses) {
    int samples = plates->sample_count;
    FootLoads *loads = NEW(scope, FootLoads, 1);
    Assigner a = {scope,
                  plates,
                  poses,
                  turn_upright(up),
                  build_find(scope, poses.skeleton),
                  pose_create(scope, poses.skeleton),
                  loads,
                  {NEW(scope, Spatial, samples), NEW(scope, Spatial, samples)},
                  {NEW(scope, const Frame *, samples), NEW(scope, const Frame *, samples)}};
    for (int side = 0; side < 2; side++)
        loads->bones[side] = find_foot(&a.build, side);
    if (loads->bones[0] == GROUND && loads->bones[1] == GROUND)
        fail(scope, IN_FILE(plates->path),
             "the body has no feet for the force plates to push; name them with the key 'feet' of a body "
             "file");
    for (int p = 0; p < plates->count; p++)
        assign_plate(&a, p);
    loads->table = (Table){.path = plates->path,
                           .rows = samples,
                           .columns = COLUMNS,
                           .time = NEW(scope, double, samples),
                           .values = NEW(scope, double, (size_t)samples *COLUMNS)};
    fill_table(&a, &loads->table);
    return loads;
}

void foot_loads_write(Results *results, const Body *body, const FootLoads *loads) {
    static const char *const PARTS[] = {"force_r_v", "force_r_p", "force_l_v",
                                        "force_l_p", "torque_r_", "torque_l_"};
    Scope *scope = results->scope;
    const char *names[COLUMNS];
    for (int i = 0; i < COLUMNS; i++)
        names[i] = scope_format(scope, "ground_%s%c", PARTS[i / 3], "xyz"[i % 3]);
    TableWriter *table = table_open(results, "ground_reactions.mot", names, COLUMNS);
    table->figures = 7;
    for (int row = 0; row < loads->table.rows; row++)
        table_write(scope, table, loads->table.time[row], &loads->table.values[(size_t)row * COLUMNS]);
    table_finish(scope, table);

    Output *xml = results_add(results, "ground_reactions.xml");
    export_stamp(xml);
    fputs("<OpenSimDocument Version=\"40000\"><ExternalLoads name=\"ground_reactions\"><objects>\n",
          xml->stream);
    for (int side = 0; side < 2; side++)
        if (loads->bones[side] != GROUND)
            fprintf(xml->stream,
                    "<ExternalForce name=\"%s\"><applied_to_body>%s</applied_to_body>\n"
                    "  "
                    "<force_expressed_in_body>ground</"
                    "force_expressed_in_body><point_expressed_in_body>ground</point_expressed_in_body>\n"
                    "  "
                    "<force_identifier>ground_%s</force_identifier><point_identifier>ground_%s</"
                    "point_identifier>\n"
                    "  <torque_identifier>ground_%s</torque_identifier></ExternalForce>\n",
                    side ? "left" : "right", xml_escape(scope, body->bones[loads->bones[side]].name),
                    PARTS[2 * side], PARTS[2 * side + 1], PARTS[4 + side]);
    fputs("</objects><datafile>ground_reactions.mot</datafile></ExternalLoads></OpenSimDocument>\n",
          xml->stream);
}
