#include "control/task/picture.h"

static const Vec3 SKY = {0.93, 0.94, 0.96}, BONE = {0.92, 0.88, 0.78}, RELAXED = {0.35, 0.45, 0.75},
                  ACTIVE = {0.9, 0.12, 0.1}, TARGET = {0.1, 0.7, 0.3},
                  TILES[] = {{0.78, 0.8, 0.8}, {0.7, 0.73, 0.73}};
static const double AZIMUTH = 50 * DEGREE,
                    ELEVATION = 12 * DEGREE; // of the camera, from the front toward the right
static const double MUSCLE_RADIUS = 0.0035, TARGET_RADIUS = 0.02, GAZE_LENGTH = 0.3, TILE = 0.5; // m

// An orthographic view. A point's x and y are in pixels, and its z grows toward the camera.
typedef struct {
    Picture picture;
    float *depths;
    Frame camera; // x to the right, y up
    double zoom;  // pixels a metre
} Canvas;

static Vec3 project(const Canvas *c, Vec3 point) {
    Vec3 p = vec_scale(frame_unapply(&c->camera, point), c->zoom);
    return vec3(c->picture.width / 2.0 + p.x, c->picture.height / 2.0 - p.y, p.z);
}

// `facing` is the cosine between the surface's normal and the view.
static void paint(const Canvas *c, int x, int y, double depth, Vec3 colour, double facing) {
    int at = y * c->picture.width + x;
    if (depth < c->depths[at])
        return;
    c->depths[at] = (float)depth;
    for (int i = 0; i < 3; i++)
        c->picture.pixels[3 * at + i] = (uint8_t)(255 * vec_at(colour, i) * lerp(0.35, 1, facing));
}

// The first pixel whose middle lies at or after a place, kept on a side of `size` pixels.
static int pixel_at(double place, int size) {
    return (int)clamp(ceil(place - 0.5), 0, size);
}

static void draw_triangle(const Canvas *c, Vec3 a, Vec3 b, Vec3 d) {
    Vec3 u = vec_sub(b, a), v = vec_sub(d, a), normal = vec_cross(u, v);
    int width = c->picture.width, height = c->picture.height,
        right = pixel_at(fmax(a.x, fmax(b.x, d.x)), width),
        bottom = pixel_at(fmax(a.y, fmax(b.y, d.y)), height);
    for (int y = pixel_at(fmin(a.y, fmin(b.y, d.y)), height); y < bottom && normal.z != 0; y++)
        for (int x = pixel_at(fmin(a.x, fmin(b.x, d.x)), width); x < right; x++) {
            double dx = x + 0.5 - a.x, dy = y + 0.5 - a.y, s = (dx * v.y - dy * v.x) / normal.z,
                   t = (dy * u.x - dx * u.y) / normal.z;
            if (s >= 0 && t >= 0 && s + t <= 1)
                paint(c, x, y, a.z + s * u.z + t * v.z, BONE, fabs(normal.z) / vec_length(normal));
        }
}

static void draw_capsule(const Canvas *c, Vec3 from, Vec3 to, double radius, Vec3 colour) {
    Vec3 a = project(c, from), b = project(c, to);
    double r = fmax(radius * c->zoom, 0.8);
    int width = c->picture.width, height = c->picture.height, right = pixel_at(fmax(a.x, b.x) + r, width),
        bottom = pixel_at(fmax(a.y, b.y) + r, height);
    for (int y = pixel_at(fmin(a.y, b.y) - r, height); y < bottom; y++)
        for (int x = pixel_at(fmin(a.x, b.x) - r, width); x < right; x++) {
            Vec3 on = vec_lerp(
                a, b, segment_share(vec3(a.x, a.y, 0), vec3(b.x, b.y, 0), vec3(x + 0.5, y + 0.5, 0)));
            double rise = square(r) - square(x + 0.5 - on.x) - square(y + 0.5 - on.y);
            if (rise > 0)
                paint(c, x, y, on.z + sqrt(rise), colour, sqrt(rise) / r);
        }
}

static void draw_background(const Canvas *c, bool ground) {
    const Mat3 *axes = &c->camera.rotation;
    for (int y = 0; y < c->picture.height; y++)
        for (int x = 0; x < c->picture.width; x++) {
            Vec3 on = frame_apply(&c->camera, vec3((x - c->picture.width / 2.0) / c->zoom,
                                                   (c->picture.height / 2.0 - y) / c->zoom, 0));
            on = vec_step(on, axes->z, -on.y / axes->z.y);
            bool near = ground && vec_distance(on, c->camera.origin) < 3;
            c->depths[y * c->picture.width + x] = -INFINITY;
            paint(c, x, y, -LARGEST,
                  near ? TILES[fmod(fabs(floor(on.x / TILE) + floor(on.z / TILE)), 2) > 0.5] : SKY, 1);
        }
}

// It follows a body on the ground. For a reach it stands still, and takes in what the effector can get to.
static void aim_camera(Canvas *c, const Task *task, const Pose *pose) {
    const Skeleton *skeleton = pose->skeleton;
    Vec3 toward = {cos(ELEVATION) * cos(AZIMUTH), sin(ELEVATION), cos(ELEVATION) * sin(AZIMUTH)},
         right = vec_unit(vec_cross(vec_axis(1), toward)), centre;
    double span = 2.3 * task->height;
    if (task->effector < 0) {
        centre = pose->frames[skeleton->bases->bone].origin;
        centre.y = 0.95 * task->height;
    } else {
        const Effector *effector = &skeleton->body->effectors[task->effector];
        int first = effector->bone;
        while (skeleton->links[skeleton->body->bones[first].parent].last_mobility >= 0 && first != GROUND)
            first = skeleton->body->bones[first].parent;
        Vec3 end = frame_apply(&skeleton->rest_frames[effector->bone], effector->point),
             base = skeleton->rest_frames[first].origin;
        centre = vec_lerp(base, end, 0.3);
        span = fmax(2 * vec_distance(base, end), 0.7);
    }
    c->camera = (Frame){{right, vec_cross(toward, right), toward}, centre};
    c->zoom = min_int(c->picture.width, c->picture.height) / span;
}

void task_draw(Scope *scope, const Task *task, const Agent *agent, const Mesh *meshes, Vec3 target,
               Picture picture) {
    const Pose *pose = agent->simulation->pose;
    const Body *body = pose->skeleton->body;
    Canvas canvas = {.picture = picture, .depths = NEW(scope, float, picture.width *picture.height)};
    aim_camera(&canvas, task, pose);
    draw_background(&canvas, task->effector < 0);
    for (int b = 0; b < body->bone_names.count; b++) {
        Vec3 *corners = NEW(scope, Vec3, meshes[b].vertex_count);
        for (int v = 0; v < meshes[b].vertex_count; v++)
            corners[v] = project(&canvas, frame_apply(&pose->frames[b], meshes[b].vertices[v]));
        for (const Triangle *t = meshes[b].triangles; t < meshes[b].triangles + meshes[b].triangle_count; t++)
            draw_triangle(&canvas, corners[t->corners[0]], corners[t->corners[1]], corners[t->corners[2]]);
    }
    Trace *trace = NEW(scope, Trace, 1);
    Drawing drawing;
    for (int m = 0; m < body->muscle_names.count; m++) {
        path_trace(&body->muscles[m].path, pose, trace, &drawing);
        for (int i = 1; i < drawing.count; i++)
            draw_capsule(
                &canvas, drawing.points[i - 1], drawing.points[i], MUSCLE_RADIUS,
                vec_lerp(RELAXED, ACTIVE, sqrt(clamp(agent->simulation->muscles->activation[m], 0, 1))));
    }
    if (task_turns_head(task))
        target = vec_step(pose_effector(pose, &body->effectors[task->effector]), target, GAZE_LENGTH);
    if (task->effector >= 0)
        draw_capsule(&canvas, target, target, TARGET_RADIUS, TARGET);
}
