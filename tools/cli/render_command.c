#include "base/base64.h"
#include "base/text.h"
#include "storage/authorship.h"
#include "tools/cli/browser.h"
#include "tools/cli/cli.h"

#include <string.h>
#include <unistd.h>

static const char *const SKIN_LOOKS[] = {"plain", "see-through", "strain", NULL};

typedef struct {
    Browser *browser;
    const char *view; // the page's own options, as JSON
    double start, end;
} Camera;

static Bytes take_picture(Scope *scope, const Camera *camera, double time) {
    const char *address = cJSON_GetStringValue(browser_evaluate(
        scope, camera->browser, scope_format(scope, "sinew.picture(%.6f, %s)", time, camera->view)));
    if (!address || !strchr(address, ','))
        fail_run(scope, NOWHERE, "Chromium gave no picture; try a smaller size");
    return base64_decode(scope, strchr(address, ',') + 1);
}

static void film(Scope *scope, const Camera *camera, const char *ffmpeg, double rate, Output *output) {
    bool gif = text_ends(output->path, ".gif");
    Child *encoder = child_start(scope,
                                 WORDS(ffmpeg, "-v", "error", "-y", "-f", "image2pipe", "-framerate",
                                       scope_format(scope, "%g", rate), "-i", "-", "-vf",
                                       gif ? "split[a][b];[a]palettegen=max_colors=128[p];[b][p]paletteuse="
                                             "dither=none:diff_mode=rectangle"
                                           : "pad=ceil(iw/2)*2:ceil(ih/2)*2,format=yuv420p",
                                       scope_format(scope, "file:%s", output->draft)),
                                 STDIN_FILENO, -1);
    const Progress *progress = progress_create(scope, 2);
    int count = max_int(1, (int)lround((camera->end - camera->start) * rate));
    for (int i = 0; i < count && !ferror(encoder->to); i++) {
        Scope *scratch = scope_child(scope);
        Bytes picture = take_picture(scratch, camera, camera->start + i / rate);
        fwrite(picture.data, 1, picture.size, encoder->to);
        scope_destroy(scratch);
        progress->report(progress->context, "rendering", (i + 1.0) / count);
    }
    if (!child_finish(encoder))
        fail_run(scope, IN_FILE(output->path), "ffmpeg could not write this; its own message is above");
}

// Adds a comment by which the guard knows the file: a PNG's tEXt chunk, with its CRC, before the closing
// chunk; a GIF's comment extension before its last byte; or an MP4's `free` box.
static void mark_picture(const Output *output) {
    static const char PNG[] = "\0\0\0\x18tEXtComment\0" PICTURE_MARK "\x7c\xee\x9c\x05"
                              "\0\0\0\0IEND\xae\x42\x60\x82",
                      GIF[] = "\x21\xfe\x10" PICTURE_MARK "\0;",
                      MP4[] = "\0\0\0\x18"
                              "free" PICTURE_MARK;
    bool png = text_ends(output->path, ".png"), gif = text_ends(output->path, ".gif");
    fseek(output->stream, png ? -12 : gif ? -1 : 0, SEEK_END);
    fwrite(png   ? PNG
           : gif ? GIF
                 : MP4,
           1,
           (png   ? sizeof PNG
            : gif ? sizeof GIF
                  : sizeof MP4) -
               1,
           output->stream);
}

static const char *describe_view(Scope *scope, const Arguments *arguments) {
    cJSON *view = json_object(scope), *hidden = cJSON_AddArrayToObject(view, "hide");
    cJSON_AddNumberToObject(view, "width", (double)option_integer(arguments, "width", 16, 8192, 1280));
    cJSON_AddNumberToObject(view, "height", (double)option_integer(arguments, "height", 16, 8192, 720));
    cJSON_AddNumberToObject(view, "zoom", option_number(arguments, "zoom", 0.05, 50, 1));
    for (const char *const *angle = WORDS("azimuth", "elevation"); *angle; angle++)
        if (option_text(arguments, *angle))
            cJSON_AddNumberToObject(view, *angle, option_number(arguments, *angle, -360, 360, 0));
    if (option_text(arguments, "follow"))
        cJSON_AddStringToObject(view, "follow", option_text(arguments, "follow"));
    cJSON_AddStringToObject(view, "skin", SKIN_LOOKS[option_choice(arguments, "skin", SKIN_LOOKS, 0)]);
    const char *const *layers =
        WORDS("bones", "muscles", "superficial", "intermediate", "deep", "gaze", "marks", "skin", "ground");
    char *list =
        option_text(arguments, "hide") ? scope_format(scope, "%s", option_text(arguments, "hide")) : NULL;
    for (char *name; (name = strsep(&list, ","));)
        cJSON_AddItemToArray(
            hidden,
            cJSON_CreateString(layers[choose_word(scope, text_trim(name), layers, "layer", NOWHERE)]));
    return json_text(scope, view, false);
}

static void require_look(Scope *scope, const Camera *camera, const char *page, const char *look) {
    if (!cJSON_IsTrue(browser_evaluate(scope, camera->browser,
                                       scope_format(scope, "Boolean(sinew.looks?.includes('%s'))", look))))
        fail(scope, IN_FILE(page), "this page cannot show --skin %s; simulate its tissue with sinew skin",
             look);
}

static void render(Scope *scope, const Arguments *arguments) {
    const char *source = arguments->operands[0], *path = option_text(arguments, "output");
    const char *page = folder_exists(source) ? path_join(scope, source, "index.html") : source;
    if (!file_exists(page) || !text_ends(page, ".html"))
        fail(scope, NOWHERE, "'%s' is not a run's folder or a page; make one with sinew run or sinew show",
             source);
    path = path ? path : path_beside(scope, page, "picture.png");
    bool still = text_ends(path, ".png");
    if (!still && !text_ends(path, ".mp4") && !text_ends(path, ".gif"))
        fail(scope, NOWHERE, "cannot tell what '%s' should be; end it in .png, .mp4 or .gif", path);
    if (still ? option_text(arguments, "from") || option_text(arguments, "to")
              : option_text(arguments, "at") != NULL)
        fail(scope, NOWHERE, "use --at for a .png, and --from and --to for an .mp4 or .gif");
    const char *ffmpeg = still ? NULL : find_program(scope, WORDS("ffmpeg"), "ffmpeg");
    double rate = option_number(arguments, "fps", 1, 240, text_ends(path, ".gif") ? 20 : 30);
    Camera camera = {.view = describe_view(scope, arguments)};
    Output *output = output_create(scope, path);
    camera.browser = browser_open(scope, page);
    if (option_text(arguments, "skin"))
        require_look(scope, &camera, page, SKIN_LOOKS[option_choice(arguments, "skin", SKIN_LOOKS, 0)]);
    if (option_text(arguments, "follow") &&
        !cJSON_IsTrue(
            browser_evaluate(scope, camera.browser,
                             scope_format(scope, "Boolean(sinew.agents?.includes(%s.follow))", camera.view))))
        fail(scope, IN_FILE(page),
             "this page has no agent '%s' to follow; give one's name, as its tables have it",
             option_text(arguments, "follow"));
    double first = cJSON_GetNumberValue(browser_evaluate(scope, camera.browser, "sinew.start"));
    double last = cJSON_GetNumberValue(browser_evaluate(scope, camera.browser, "sinew.end"));
    first = round_figures(first, 6);
    last = round_figures(last, 6);
    camera.start = option_number(arguments, still ? "at" : "from", first, last, first);
    camera.end = option_number(arguments, "to", camera.start, last, last);

    if (still) {
        Bytes picture = take_picture(scope, &camera, camera.start);
        fwrite(picture.data, 1, picture.size, output->stream);
    } else {
        film(scope, &camera, ffmpeg, rate, output);
    }
    mark_picture(output);
    output_commit(scope, output);
    fprintf(stderr, "Wrote %s\n", path);
}

const Command RENDER_COMMAND = {
    .name = "render",
    .summary = "Make a picture or a video of a run",
    .operands = {"RUN"},
    .options = {{"output", "FILE", "a .png, .mp4 or .gif (default: picture.png in RUN)"},
                {"at", "S", "the moment of a .png (default: the start)"},
                {"from", "S", "where a video starts"},
                {"to", "S", "where it ends"},
                {"fps", "N", "frames a second (default 30, or 20 for a .gif)"},
                {"width", "N", "in pixels (default 1280)"},
                {"height", "N", "in pixels (default 720)"},
                {"azimuth", "DEG", "the camera's side: 0 is in front, 90 the body's right, 180 behind"},
                {"elevation", "DEG", "how far above the camera is"},
                {"zoom", "X", "above 1 is closer"},
                {"follow", "NAME", "keep this one of several agents in the middle"},
                {"hide", "LAYERS",
                 "any of bones,muscles,superficial,intermediate,deep,gaze,marks,skin,ground"},
                {"skin", "LOOK", "plain (the default), see-through or strain, for a run with tissue"}},
    .output_optional = true,
    .details =
        "RUN is a folder with an index.html, or such a page. Needs Chromium on PATH, and ffmpeg for video.",
    .example = "sinew render runs/head-gaze -o gaze.mp4 --from 2 --to 8",
    .run = render,
};
