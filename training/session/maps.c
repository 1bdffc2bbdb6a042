#include "training/session/maps.h"

#include "base/xml.h"
#include "training/session/chart.h"

// The outline's strokes are this many metres wide: for a muscle, for a bone, and for a head.
static const double MUSCLE_WIDTH = 0.03, BONE_WIDTH = 0.05, HEAD_WIDTH = 0.17, HEAD_HEIGHT = 0.07;
// Behind a head's angles the body is drawn at this many degrees a metre, as far as so many metres from it.
static const double DEGREES_A_METRE = 130, NEAR_HEAD = 0.45;

typedef struct {
    const char *caption, *titles[2];
    int axes[2];       // of a place
    int world_axes[2]; // of the outline
    double side;       // -1 where the body's right is on the left
} View;

static const View VIEWS[2][2] = {
    {{"from its right", {"forward (m)", "up (m)"}, {0, 1}, {0, 1}, 1},
     {"from behind", {"right (m)", "up (m)"}, {2, 1}, {2, 1}, 1}},
    {{"from the front", {"yaw to its left (degrees)", "pitch up (degrees)"}, {0, 1}, {2, 1}, -1},
     {"from behind", {"roll to its right (degrees)", "pitch up (degrees)"}, {2, 1}, {2, 1}, 1}}};

typedef struct {
    Chart chart;
    const View *view;
    const Pose *rest;
    const Effector *effector;
    bool drawing; // or else making room
} Map;

static void add_stroke(Map *map, const Vec3 *points, int count, double width) {
    bool gazes = map->effector->gazes;
    Vec3 origin =
        gazes ? vec_step(pose_effector(map->rest, map->effector), vec3(0, 1, 0), HEAD_HEIGHT) : vec3(0, 0, 0);
    double x[MOST_DRAWN_POINTS], y[MOST_DRAWN_POINTS], scale = gazes ? DEGREES_A_METRE : 1;
    for (int i = 0; i < count; i++) {
        Vec3 at = vec_sub(points[i], origin);
        if (gazes && vec_length(at) > NEAR_HEAD)
            return;
        x[i] = scale * map->view->side * vec_at(at, map->view->world_axes[0]);
        y[i] = scale * vec_at(at, map->view->world_axes[1]);
    }
    for (int i = 0; i < 2 * count && !map->drawing; i++)
        chart_cover(&map->chart, x[i / 2], y[i / 2] + (i % 2 - 0.5) * scale * width);
    if (map->drawing)
        chart_stroke(&map->chart, x, y, count, scale * width);
}

// Muscles and bones at rest, drawn broad, merge into the shape of any body.
static void add_outline(Map *map) {
    const Body *body = map->rest->skeleton->body;
    const Frame *frames = map->rest->frames;
    for (int m = 0; m < body->muscle_names.count; m++) {
        Trace trace;
        Drawing drawing;
        path_trace(&body->muscles[m].path, map->rest, &trace, &drawing);
        add_stroke(map, drawing.points, drawing.count, MUSCLE_WIDTH);
    }
    for (int b = 1; b < body->bone_names.count; b++) {
        const Bone *bone = &body->bones[b];
        Vec3 joint = frames[b].origin;
        add_stroke(map, (Vec3[]){bone->parent == GROUND ? joint : frames[bone->parent].origin, joint}, 2,
                   BONE_WIDTH);
    }
    for (const Effector *e = body->effectors; e < body->effectors + body->effector_names.count; e++) {
        Vec3 point = vec_step(pose_effector(map->rest, e), vec3(0, 1, 0), e->gazes * HEAD_HEIGHT);
        add_stroke(map, (Vec3[]){e->gazes ? point : frames[e->bone].origin, point}, 2,
                   e->gazes ? HEAD_WIDTH : BONE_WIDTH);
    }
}

static void add_dot(Map *map, Vec3 place, double radius, const char *colour, const char *tip) {
    double unit = map->effector->gazes ? DEGREE : 1, x = vec_at(place, map->view->axes[0]) / unit,
           y = vec_at(place, map->view->axes[1]) / unit;
    if (map->drawing)
        chart_dot(&map->chart, x, y, radius, colour, tip);
    else
        chart_cover(&map->chart, x, y);
}

static void draw_map(Scope *scope, FILE *out, const Report *report, int e, const View *view) {
    const Body *body = report->model->body;
    const Effector *effector = &body->effectors[e];
    const EffectorFigures *figures = &report->evaluation->effectors[e];
    Map map = {chart_create(out, view->titles[0], false, view->titles[1], false), view,
               pose_create(scope, report->model->skeleton), effector, false};
    double worst = 1e-12, unit = error_unit(effector);
    for (int i = 0; i < MAPPED_MOVES; i++)
        worst = fmax(worst, figures->errors[i]);
    map.chart.to_scale = true;
    for (int pass = 0; pass < 2; pass++) {
        if ((map.drawing = pass))
            chart_begin(&map.chart,
                        scope_format(scope, "%s, seen %s", xml_escape(scope, effector->name), view->caption));
        add_outline(&map);
        for (int i = 0; i < SURVEY_POSTURES; i++)
            add_dot(&map, report->survey->places[i * body->effector_names.count + e], 1.6,
                    report->survey->lacks[i] <= 1 ? "#aaa" : "#000", "");
        for (int i = 0; i < MAPPED_MOVES; i++) {
            double share = fmin(1, figures->errors[i] / worst);
            add_dot(&map, figures->places[i], 3 + 4 * share, chart_colour(scope, share),
                    scope_format(scope, "%.2f %s", figures->errors[i] / unit, error_unit_name(effector)));
        }
    }
    chart_scale(scope, &map.chart, worst / unit, error_unit_name(effector));
    chart_end(&map.chart);
}

static void write_ranges(Scope *scope, FILE *out, const Skeleton *skeleton, const Ranges *ranges) {
    fputs("<p>The muscles cannot steer the body throughout its joints' ranges, so postures keep within these",
          out);
    if (ranges->limit_count)
        fprintf(out, ", and within %d limits on combinations of joints", ranges->limit_count);
    fputs(".</p><div><table><tr><th>Joint<th>Workspace<th>Whole range\n", out);
    for (int d = 0; d < skeleton->dof_count; d++) {
        const Coordinate *c = skeleton_coordinate(skeleton, d);
        const char *symbol = c->slides ? " m" : "°";
        double low, high, unit = c->slides ? 1 : DEGREE;
        limbs_range(skeleton, d, &low, &high);
        if (ranges->high[d] - ranges->low[d] < high - low - 1e-6)
            fprintf(out, "<tr><td>%s<td>%.*f to %.*f%s<td>%.3g to %.3g%s\n", xml_escape(scope, c->name),
                    3 * c->slides, ranges->low[d] / unit, 3 * c->slides, ranges->high[d] / unit, symbol,
                    low / unit, high / unit, symbol);
    }
    fputs("</table></div>\n", out);
}

void write_workspace(Scope *scope, FILE *out, const Report *report) {
    const Body *body = report->model->body;
    const Ranges *ranges = &report->controller->workspace.limbs->ranges;
    fputs(
        "<h2>Workspace</h2><p>The <dfn>workspace</dfn> is where the muscles can take an effector and hold "
        "it. A "
        "goal outside it is approached as nearly as may be. The pale shape is the body at rest. Small dots "
        "are random "
        "postures: grey ones can be held, and black ones cannot. Coloured dots are tested goals, with their "
        "uncorrected errors.</p>\n",
        out);
    for (int e = 0; e < body->effector_names.count; e++)
        for (int view = 0; view < 2; view++)
            draw_map(scope, out, report, e, &VIEWS[body->effectors[e].gazes][view]);
    if (ranges->low)
        write_ranges(scope, out, report->model->skeleton, ranges);
}
