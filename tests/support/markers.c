#include "tests/support/markers.h"

#include "tools/subject/landmarks.h"

enum { BLOCK = 512, PARAMETER_BLOCKS = 12, SAMPLES = 2, POINT = 1, ANALOG, PLATFORM, LABEL = 24, OFFSET = 7 };
static const double POINT_SCALE = 0.1, DEPTH = 40, HALF_X = 200, HALF_Y = 300; // mm

Trial trial_of_poses(const Skeleton *skeleton, const double *poses, int frames) {
    const Body *body = skeleton->body;
    int count = body->marker_names.count;
    Trial trial = {.names = COPY(scope, const char *, body->marker_names.names, count),
                   .marker_count = count,
                   .frame_count = frames,
                   .times = NEW(scope, double, frames),
                   .points = NEW(scope, Vec3, frames * count)};
    Pose *pose = pose_create(scope, skeleton);
    for (int f = 0; f < frames; f++) {
        trial.times[f] = f / 100.0;
        pose_set(pose, &poses[f * skeleton->dof_count], NULL);
        for (int m = 0; m < count; m++)
            trial_frame(&trial, f)[m] = marker_at(pose->frames, &body->markers[m]);
    }
    return trial;
}

const char *put_trc(const char *name, const Trial *trial) {
    FILE *out = fopen(name, "w");
    fputs("PathFileType\t4\t(X/Y/Z)\nDataRate\tUnits\n100\tmm\nFrame#\tTime", out);
    for (int m = 0; m < trial->marker_count; m++)
        fprintf(out, "\t%s\t\t", trial->names[m]);
    for (int f = 0; f < trial->frame_count; f++) {
        fprintf(out, "\n%d\t%.3f", f + 1, trial->times[f]);
        for (const Vec3 *p = trial_frame(trial, f); p < trial_frame(trial, f + 1); p++)
            fprintf(out, is_seen(*p) ? "\t%.4f\t%.4f\t%.4f" : "\t\t\t", 1000 * p->x, 1000 * p->y,
                    1000 * p->z);
    }
    fclose(out);
    return name;
}

typedef struct {
    C3dRecipe recipe;
    unsigned char *at;
} Writer;

static void put_word(Writer *w, long value) {
    bool big = w->recipe.processor == C3D_MIPS;
    *w->at++ = (unsigned char)((unsigned long)value >> (big ? 8 : 0));
    *w->at++ = (unsigned char)((unsigned long)value >> (big ? 0 : 8));
}

static void put_real(Writer *w, double value) {
    float single = (float)(w->recipe.processor == C3D_DEC ? 4 * value : value);
    uint32_t bits;
    memcpy(&bits, &single, sizeof bits);
    bool low_first = w->recipe.processor == C3D_INTEL;
    put_word(w, low_first ? bits : bits >> 16);
    put_word(w, low_first ? bits >> 16 : bits);
}

static void start_record(Writer *w, int group, const char *name, int size) {
    *w->at++ = (unsigned char)strlen(name);
    *w->at++ = (unsigned char)group;
    w->at = mempcpy(w->at, name, strlen(name));
    put_word(w, 2 + size);
}

// `values` are doubles, or for a type of -1 texts.
static void put_parameter(Writer *w, int group, const char *name, int type, int width, int height,
                          const void *values) {
    start_record(w, group, name, 5 + abs(type) * width * height);
    w->at = mempcpy(
        w->at, (unsigned char[]){(unsigned char)type, 2, (unsigned char)width, (unsigned char)height}, 4);
    for (int i = 0; i < height && type < 0; i++)
        w->at += snprintf((char *)w->at, (size_t)width + 1, "%-*s", width, ((const char *const *)values)[i]);
    for (int i = 0; i < width * height && type > 0; i++)
        type == 2 ? put_word(w, lround(((const double *)values)[i]))
                  : put_real(w, ((const double *)values)[i]);
    *w->at++ = 0;
}

static Frame plate_frame(void) {
    return (Frame){mat_mul(rotation_about(vec_axis(2), 30 * DEGREE), rotation_about(vec_axis(0), M_PI)),
                   {300, 200, 0}};
}

static int count_channels(int type) {
    return type == 3 ? 8 : type ? 6 : 0;
}

static double channel_scale(int type, int channel) {
    return channel < 3 || type == 3 ? 0.05 : type == 1 ? (channel < 5 ? 0.02 : 1) : 10;
}

static void put_plate(Writer *w) {
    int type = w->recipe.plate_type, count = count_channels(type);
    double corners[12], scales[8], offsets[8], channels[8], matrix[36] = {0};
    Frame frame = plate_frame();
    for (int i = 0; i < 12; i++)
        corners[i] = vec_at(
            frame_apply(&frame, vec3(i / 3 % 3 ? -HALF_X : HALF_X, i < 6 ? HALF_Y : -HALF_Y, 0)), i % 3);
    for (int i = 0; i < count; i++) {
        scales[i] = channel_scale(type, i) / 2;
        offsets[i] = OFFSET;
        channels[i] = i + 1;
        matrix[i % 6 * 7] = 1;
    }
    matrix[6 * 2] = 0.25; // the third signal adds to the first force
    put_parameter(w, ANALOG, "SCALE", 4, count, 1, scales);
    put_parameter(w, ANALOG, "OFFSET", 2, count, 1, offsets);
    put_parameter(w, ANALOG, "GEN_SCALE", 4, 1, 1, (double[]){2});
    put_parameter(w, PLATFORM, "USED", 2, 1, 1, (double[]){1});
    put_parameter(w, PLATFORM, "TYPE", 2, 1, 1, (double[]){type});
    put_parameter(w, PLATFORM, "ZERO", 2, 2, 1, (double[]){1, w->recipe.zero_frames});
    put_parameter(w, PLATFORM, "CORNERS", 4, 3, 4, corners);
    put_parameter(w, PLATFORM, "ORIGIN", 4, 3, 1,
                  type == 3 ? (double[]){120, 200, -DEPTH} : (double[]){3, -2, -DEPTH});
    put_parameter(w, PLATFORM, "CHANNEL", 2, count, 1, channels);
    put_parameter(w, PLATFORM, "CAL_MATRIX", 4, 6, 6, matrix);
}

// In newtons and millimetres.
static void find_signals(int type, Spatial wrench, double s[8]) {
    Frame frame = plate_frame();
    wrench.angular = vec_scale(wrench.angular, 1000);
    Vec3 sensors = type == 1 ? vec3(0, 0, 0) : type == 3 ? vec3(0, 0, DEPTH) : vec3(-3, 2, DEPTH);
    Vec3 f = mat_unapply(&frame.rotation, wrench.linear),
         m = mat_unapply(&frame.rotation, wrench_about(wrench, frame_apply(&frame, sensors)).angular);
    double x = f.z != 0 ? -m.y / f.z : 0, y = f.z != 0 ? m.x / f.z : 0, a = m.y / 480, b = m.x / 800,
           twist = m.z / 400;
    const double signals[][8] = {{f.x, f.y, f.z, x, y, m.z - x * f.y + y * f.x},
                                 {f.x, f.y, f.z, m.x, m.y, m.z},
                                 {f.x / 2 - twist, f.x / 2 + twist, f.y / 2, f.y / 2, f.z / 4 + b - a,
                                  f.z / 4 + b + a, f.z / 4 - b + a, f.z / 4 - b - a},
                                 {f.x - 0.25 * f.z, f.y, f.z, m.x, m.y, m.z}};
    memcpy(s, signals[type - 1], sizeof *signals);
}

static void put_value(Writer *w, double value) {
    w->recipe.integers ? put_word(w, lround(value)) : put_real(w, value);
}

static void put_frame(Writer *w, int frame) {
    const Trial *trial = w->recipe.trial;
    int type = w->recipe.plate_type, count = count_channels(type);
    for (const Vec3 *p = trial_frame(trial, frame); p < trial_frame(trial, frame + 1); p++) {
        for (int i = 0; i < 3; i++)
            put_value(w, is_seen(*p) ? vec_at(*p, i) * 1000 / (w->recipe.integers ? POINT_SCALE : 1) : 99);
        put_value(w, is_seen(*p) ? 1 : -1);
    }
    double signals[8];
    if (type)
        find_signals(type, w->recipe.wrenches[frame], signals);
    for (int i = 0; i < SAMPLES * count; i++)
        put_value(w, signals[i % count] / channel_scale(type, i % count) + OFFSET);
}

Bytes c3d_bytes(C3dRecipe recipe) {
    const Trial *trial = recipe.trial;
    int analogue = SAMPLES * count_channels(recipe.plate_type);
    unsigned char *data =
        NEW(scope, unsigned char,
            BLOCK *(1 + PARAMETER_BLOCKS) + 4 * trial->frame_count * (4 * trial->marker_count + analogue));
    Writer w = {recipe, mempcpy(data, "\2P", 2)};
    for (const int *word = (int[]){trial->marker_count, analogue, 1, trial->frame_count, 0, -1}; *word >= 0;
         word++)
        put_word(&w, *word);
    put_real(&w, recipe.integers ? POINT_SCALE : -POINT_SCALE);
    put_word(&w, 2 + PARAMETER_BLOCKS);
    put_word(&w, SAMPLES);
    put_real(&w, 100);
    w.at = mempcpy(data + BLOCK, (unsigned char[]){1, 'P', PARAMETER_BLOCKS, recipe.processor}, 4);
    put_parameter(&w, POINT, "LABELS", -1, LABEL, trial->marker_count, trial->names);
    put_parameter(&w, POINT, "UNITS", -1, 2, 1, WORDS("mm"));
    if (recipe.plate_type)
        put_plate(&w);
    for (int group = POINT; group <= PLATFORM; group++) { // a group may follow its parameters
        start_record(&w, -group, WORDS("POINT", "ANALOG", "FORCE_PLATFORM")[group - POINT], 1);
        *w.at++ = 0;
    }
    w.at = data + BLOCK * (1 + PARAMETER_BLOCKS);
    for (int f = 0; f < trial->frame_count; f++)
        put_frame(&w, f);
    return (Bytes){(char *)data, (size_t)(w.at - data)};
}

const char *put_c3d(const char *name, C3dRecipe recipe) {
    Bytes bytes = c3d_bytes(recipe);
    put_bytes(name, bytes.data, bytes.size);
    return name;
}
