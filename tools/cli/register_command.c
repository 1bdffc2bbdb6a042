#include "body/import/load.h"
#include "body/tissue/skin.h"
#include "tools/cli/cli.h"
#include "tools/export/export.h"
#include "tools/output/json.h"
#include "tools/output/obj_frames.h"
#include "tools/registration/reshape.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

static void check_options(const Arguments *arguments) {
    Scope *scope = arguments->scope;
    if (!option_text(arguments, "skin") == !arguments->repeated_count)
        fail(scope, NOWHERE, "give either the bones' meshes or --skin");
    if (option_text(arguments, "separate") &&
        (option_text(arguments, "skin") || option_text(arguments, "keep-pose")))
        fail(scope, NOWHERE,
             "--separate is for bones that lie in no one pose; drop it, or --skin and --keep-pose");
}

static const char *target_name(const Body *body, const Target *target) {
    return target->bone < 0 ? "skin" : body->bones[target->bone].name;
}

// A scanned bone is drawn by its warped surface.
static void write_body(Results *results, Body *body, const Reshaped *reshaped) {
    Scope *scope = results->scope;
    for (int b = 1; b < body->bone_names.count; b++) {
        if (!reshaped->meshes[b].triangle_count)
            continue;
        char *name = scope_format(scope, "bone-%s.obj", body->bones[b].name);
        for (char *c = name; (c = strpbrk(c, "/\\"));)
            *c = '_';
        obj_write(results_add(results, name), &reshaped->meshes[b]);
        body->bones[b].shapes = COPY(scope, Shape,
                                     (&(Shape){.kind = SHAPE_MESH,
                                               .frame = FRAME_IDENTITY,
                                               .size = {1, 1, 1},
                                               .file = name,
                                               .beside = true}),
                                     1);
        body->bones[b].shape_count = 1;
    }
    Output *output = results_add(results, "body.yaml");
    export_stamp(output);
    export_yaml(scope, reshaped->model, output->stream);
}

static void print_json(Scope *scope, const Scans *scans, const Registration *registration,
                       const Reshaped *reshaped) {
    const Body *body = reshaped->model->body;
    cJSON *json = json_object(scope), *distances = cJSON_AddObjectToObject(json, "distances"),
          *bones = cJSON_AddObjectToObject(json, "bones");
    for (int t = 0; t < scans->count; t++)
        json_add_figure(distances, target_name(body, &scans->targets[t]),
                        registration->distances[t][STAGE_WARP]);
    for (int b = 1; b < body->bone_names.count; b++) {
        cJSON *bone = cJSON_AddObjectToObject(bones, body->bones[b].name);
        Quat q = rotation_to_quat(reshaped->in_scan[b].rotation);
        cJSON_AddItemToObject(bone, "factors", json_vec3(reshaped->fit.scaling.factors[b]));
        cJSON_AddItemToObject(bone, "position", json_vec3(reshaped->in_scan[b].origin));
        cJSON_AddItemToObject(bone, "orientation",
                              cJSON_CreateDoubleArray((double[]){q.x, q.y, q.z, q.w}, 4));
    }
    json_add_figure(json, "height", body->person.height);
    json_add_figure(json, "mass", body_mass(body));
    puts(json_text(scope, json, true));
}

static void print_distances(const Scans *scans, const Registration *registration, const Body *body) {
    printf("From each scan to the body, in mm RMS:\n  %-20s %8s %8s %8s\n", "after fitting", "joints",
           "sizes", "warp");
    for (int t = 0; t < scans->count; t++) {
        const double *distances = registration->distances[t];
        printf("  %-20s %8.2f %8.2f %8.2f\n", target_name(body, &scans->targets[t]),
               1000 * distances[STAGE_JOINTS], 1000 * distances[STAGE_SIZES], 1000 * distances[STAGE_WARP]);
    }
    printf("The subject is taken as %.3f m tall and %.1f kg in mass.\n", body->person.height,
           body->person.mass);
}

static void register_scans(Scope *scope, const Arguments *arguments) {
    check_options(arguments);
    const char *folder = option_text(arguments, "output"), *skin = option_text(arguments, "skin");
    double unit = UNIT_SIZES[option_choice(arguments, "unit", UNIT_NAMES, 0)];
    Subject subject = {.person = {option_number(arguments, "height", 0.4, 3, 0),
                                  option_number(arguments, "mass", 1, 500, 0)},
                       .keep_strength = option_text(arguments, "keep-strength")};
    bool keep_pose = option_text(arguments, "keep-pose");
    Body *body = body_load(scope, arguments->operands[0], NOWHERE);
    const Model *model = model_compile(scope, body);
    Scans scans = skin ? scans_of_skin(scope, model, skin, unit, USUAL_FAT)
                       : scans_of_bones(scope, model, arguments->repeated, arguments->repeated_count, unit);
    Results *results = results_open(scope, folder, RESULTS_REGISTRATION);
    Registration registration =
        register_body(scope, &scans, option_text(arguments, "separate"), progress_create(scope, 2));
    const BodyDeformation *deformation = &registration.deformation;
    check_registration(scope, &scans, &registration);
    if (keep_pose && deformation->moves[GROUND].rotation.y.y < cos(30 * DEGREE))
        note(scope, NOWHERE,
             "warning: the subject does not stand along y in the scan, and with --keep-pose the body does "
             "not either");
    if (skin)
        note(scope, IN_FILE(skin),
             "a skin shows bones and attachments only roughly. This one lies as if over %.0f mm of fat",
             1000 * fmax(USUAL_FAT + deformation->fat, 0));
    Reshaped reshaped = reshape_body(scope, body, &scans, deformation, subject, keep_pose);
    char real[PATH_MAX];
    body->name =
        realpath(folder, real) && *path_name(real) ? scope_format(scope, "%s", path_name(real)) : body->name;
    write_body(results, body, &reshaped);
    results_commit(results);
    print_notes(scope);
    if (option_text(arguments, "json"))
        print_json(scope, &scans, &registration, &reshaped);
    else
        print_distances(&scans, &registration, body);
    fflush(stdout);
    fprintf(stderr, "Wrote %s; 'sinew show' draws it, and 'sinew train' gives it nets\n",
            path_join(scope, folder, "body.yaml"));
}

const Command REGISTER_COMMAND = {
    .name = "register",
    .summary = "Fit a body to the surfaces of a subject's bones, or to a scan of the skin",
    .operands = {"BODY", "[MESH...]"},
    .options = {{"output", "DIR", "where body.yaml and its bones' surfaces go"},
                {"skin", "FILE", "a scan of the skin, in place of bones"},
                {"unit", "U", "of the meshes: m (default), dm, cm, mm or in"},
                {"separate", NULL, "each bone's mesh lies in a frame of its own"},
                {"keep-pose", NULL, "the body rests where and as it was scanned, with y up"},
                {"height", "M", "the subject's, which with the mass sets the muscles' strength"},
                {"mass", "KG", "the subject's whole mass (default: by the volume)"},
                {"keep-strength", NULL, "leave peak forces and joint stiffness as they are"},
                {"json", NULL,
                 "print the distances, and each bone's factors and place in the scan, as JSON"}},
    .details = BODY_HELP
    "\nMESH is an .stl, .obj or .vtp named after its bone, or BONE=FILE. It may also be a folder of"
    "\nmeshes, or a body whose bones have them.",
    .example = "sinew register walker femur_r=femur.stl tibia_r=tibia.stl --unit mm -o runs/subject",
    .run = register_scans,
};
