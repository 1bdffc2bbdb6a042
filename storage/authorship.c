#include "storage/authorship.h"

#include "base/file.h"
#include "base/text.h"

#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

enum { HEAD_SIZE = 4096, TAIL_SIZE = 64 };

#define HEX8 "[0-9a-f][0-9a-f][0-9a-f][0-9a-f][0-9a-f][0-9a-f][0-9a-f][0-9a-f]"
#define COUNTED "+([0-9])"
#define SPACE "*([[:space:]])"
#define SIX_PLACES " ?(-)+([0-9]).[0-9][0-9][0-9][0-9][0-9][0-9]"
#define BODY_START "format: 1\nname: *\nengine: @(auto|ode|joint-space)\ngravity: \\[*"

// How each kind of file without a stamp begins, in this release and in every earlier one. The first two are
// fnmatch patterns; in the second, a space also stands for a zero byte.
static const struct {
    const char *name, *start;
    const char *companion; // where the start says little, a file of Sinew's that must lie beside it
    Author author;
} SIGNATURES[] = {
    {"*.html", "<!doctype html>\n<html lang=\"en\">\n*\n<title>Sinew</title>\n<style>\n*", NULL,
     AUTHOR_SINEW},
    {"@(report|walk|rise|swim).html",
     "<!doctype html><html lang=en>*: @(controller|gait|falling and rising|swimming)</title><style>*", NULL,
     AUTHOR_SINEW},
    {"summary.json", "{" SPACE "\"format\":" SPACE COUNTED "," SPACE "\"@(scenario|agents)\":*", NULL,
     AUTHOR_SINEW},
    {"scene?(-humanoid).glb", "glTF*\"generator\":\"Sinew *", NULL, AUTHOR_SINEW},
    {"motion.bvh", "HIERARCHY\nROOT ground\n{\n OFFSET" SIX_PLACES "*", NULL, AUTHOR_SINEW},
    {"motion-humanoid*.bvh", "HIERARCHY\nROOT Hips\n{\n OFFSET" SIX_PLACES "*", NULL, AUTHOR_SINEW},
    {"landmarks.csv", "time,*nose_tip.z*chin.z*inner_eye_r.x*", NULL, AUTHOR_SINEW},
    {"@(effectors|plan|bones|things).csv", "time@(\n0\n|,tone\n0,|,*.qx?(\"),*.qy?(\"),)*", NULL,
     AUTHOR_SINEW},
    {"gaze.csv", "time,id,head.x,head.y,head.z,head.qx,head.qy,head.qz,head.qw,gaze.x,*", NULL, AUTHOR_SINEW},
    {"swimmers.csv", "time,id,x,y,z,vx,vy,vz,intention,hunger,fear,libido\n*", NULL, AUTHOR_SINEW},
    {"samples.csv", "sample,tone,*.load*", NULL, AUTHOR_SINEW},
    {"*.data", COUNTED " " COUNTED " " COUNTED "\n*", "samples.csv", AUTHOR_SINEW},
    {"@(manifest|walk|rise|swim).yaml", "# Written by sinew train.\n*", NULL, AUTHOR_SINEW},
    {"*", "sinew surface " COUNTED " body *", NULL, AUTHOR_SINEW},
    // These are named after a digest of their content or their training, so even a damaged one is ours.
    {"@(@(checkpoint|journal)-" HEX8 ".bin|@(pose|tone|movement|walk|rise)-" COUNTED "-" HEX8 ".net)", "*",
     NULL, AUTHOR_SINEW},
    // Release 0.2.0 stamped and marked nothing. Its tables have a count of rows that is padded with spaces.
    {"*.sto", "*\nversion=1\nnRows=" COUNTED "+( )\nnColumns=" COUNTED "\ninDegrees=no\nendheader\ntime*",
     NULL, AUTHOR_SINEW},
    {COUNTED ".obj", "v" SIX_PLACES SIX_PLACES SIX_PLACES "\nv *", "../summary.json", AUTHOR_SINEW},
    {"picture.png", "?PNG\r\n?\n   \rIHDR?????????????????????IDATx\001*", "index.html", AUTHOR_SINEW},
    {"*.y?(a)ml", "?(# Assembled from the bundled body *)" BODY_START, NULL, AUTHOR_UNSTAMPED},
    {"*.osim",
     "<?xml *?>\n<OpenSimDocument Version=\"40000\">\n<Model name=*>\n<length_units>meters</length_units><f*",
     NULL, AUTHOR_UNSTAMPED},
    {"*.xml", "<mujoco model=*>\n<compiler angle=\"radian\" autolimits=\"true\"/>\n<option timestep=*", NULL,
     AUTHOR_UNSTAMPED},
};

uint64_t stamp_checksum(FILE *stream, long stamp) {
    char chunk[1 << 16];
    uint64_t checksum = HASH_START;
    rewind(stream);
    for (long at = 0, size; (size = (long)fread(chunk, 1, sizeof chunk, stream)); at += size) {
        if (!at && stamp + STAMP_DIGITS <= size)
            memset(chunk + stamp, '0', STAMP_DIGITS);
        checksum = hash_bytes(checksum, chunk, (size_t)size);
    }
    return checksum;
}

// Zero bytes become spaces.
static void read_part(FILE *stream, long offset, char *text, size_t size) {
    size_t got = fseek(stream, offset, SEEK_SET) == 0 ? fread(text, 1, size - 1, stream) : 0;
    for (size_t i = 0; i < got; i++)
        text[i] = (char)(text[i] ? text[i] : ' ');
    text[got] = 0;
}

static Author match_signature(Scope *scope, const char *path, const char *head) {
    for (int i = 0; i < COUNT(SIGNATURES); i++)
        if (fnmatch(SIGNATURES[i].name, path_name(path), FNM_EXTMATCH | FNM_CASEFOLD) == 0 &&
            fnmatch(SIGNATURES[i].start, head, FNM_EXTMATCH) == 0 &&
            (!SIGNATURES[i].companion ||
             file_author(scope, path_beside(scope, path, SIGNATURES[i].companion)) == AUTHOR_SINEW))
            return SIGNATURES[i].author;
    return AUTHOR_USER;
}

Author file_author(Scope *scope, const char *path) {
    struct stat status;
    if (lstat(path, &status) != 0 || (S_ISREG(status.st_mode) && !status.st_size))
        return AUTHOR_NOBODY;
    FILE *stream = S_ISREG(status.st_mode) ? fopen(path, "rbe") : NULL;
    if (!stream)
        return AUTHOR_USER;
    char head[HEAD_SIZE], tail[TAIL_SIZE + 1];
    read_part(stream, 0, head, sizeof head);
    read_part(stream, (long)status.st_size - TAIL_SIZE, tail, sizeof tail);
    const char *key = strstr(head, STAMP_KEY), *digits = key ? key + strlen(STAMP_KEY) : NULL;
    bool unchanged = digits && strtoull(digits, NULL, 16) == stamp_checksum(stream, digits - head);
    fclose(stream);
    // A table starts with its own name, so one that does not is the user's copy.
    if (text_ends(path, ".sto") && !text_starts(head, scope_format(scope, "%s\n", path_stem(scope, path))))
        return AUTHOR_USER;
    if (digits)
        return unchanged ? AUTHOR_SINEW : AUTHOR_EDITOR;
    return strstr(tail, PICTURE_MARK) ? AUTHOR_SINEW : match_signature(scope, path, head);
}
