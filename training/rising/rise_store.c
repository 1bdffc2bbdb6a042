#include "training/rising/rise_store.h"

#include "base/base64.h"

static void write_list(FILE *out, const char *key, const double *values, int count, double unit) {
    fprintf(out, "%s: ", key);
    for (int i = 0; i < count; i++)
        fprintf(out, "%s%g", i ? ", " : "[", round(100 * values[i] / unit) / 100 + 0);
    fputc(']', out);
}

static void write_angles(FILE *out, const double *angles) {
    bool alike = true;
    for (int a = AXIAL_ANGLES; a < ANGLE_KINDS; a++)
        alike &= angles[a] == angles[a + SIDE_ANGLES];
    write_list(out, "middle", angles, AXIAL_ANGLES, DEGREE);
    write_list(out, ",\n         right", angles + AXIAL_ANGLES, SIDE_ANGLES, DEGREE);
    if (!alike)
        write_list(out, ",\n         left", angles + ANGLE_KINDS, SIDE_ANGLES, DEGREE);
    fputs("}\n", out);
}

static void write_manoeuvre(FILE *out, const SkillKind *kind, const Manoeuvre *manoeuvre) {
    fprintf(out, "  %s:\n    gains: ", kind->name);
    for (Gain gain = 0; gain < GAINS; gain++)
        fprintf(out, "%s%s: %.4g", gain ? ", " : "{", GAIN_KINDS[gain].name, manoeuvre->gains[gain]);
    fputs("}\n    keys:\n", out);
    for (const KeyPose *key = manoeuvre->keys; key < manoeuvre->keys + kind->key_count; key++) {
        fprintf(out, "      - {time: %.4g, ", key->time);
        write_list(out, "bears", key->bears, SUPPORT_KINDS, 1);
        fprintf(out, ", balance: %.3g, ahead: %.3g, ", key->balance, key->ahead);
        write_angles(out, key->angles);
    }
    for (Shift shift = 0; shift < SHIFTS; shift++) {
        bool any = false;
        for (int a = 0; a < KEY_ANGLES; a++)
            any |= manoeuvre->shifts[shift][a] != 0;
        if (!any)
            continue;
        fprintf(out, "    %s: {", SHIFT_NAMES[shift]);
        write_angles(out, manoeuvre->shifts[shift]);
    }
}

static void write_precondition(FILE *out, const char *name, const Precondition *precondition,
                               Accuracy accuracy) {
    fprintf(out,
            "  %s:\n    accuracy: {right: %d, of: %d, successes: %d}\n    gamma: %g\n    bias: %.6g\n    "
            "vectors:%s\n",
            name, accuracy.right, accuracy.count, accuracy.successes, precondition->gamma, precondition->bias,
            precondition->count ? "" : " []");
    for (int v = 0; v < precondition->count; v++) {
        fprintf(out, "      - [%.5g, \"", precondition->coefficients[v]);
        base64_write(out, &precondition->vectors[v], sizeof(Features));
        fputs("\"]\n", out);
    }
}

static void write_nets(Scope *scope, const char *folder, const RegionNets *nets, FILE *out, Names *files) {
    fputs("nets:\n", out);
    for (BodyRegion r = 0; r < BODY_REGIONS; r++) {
        if (!nets->regions[r].net)
            continue;
        fprintf(out, "  %s:\n", BODY_REGION_NAMES[r]);
        store_net(scope, folder, nets->regions[r].net, scope_format(scope, "rise-%d", r + 1), out, "    ",
                  files);
    }
}

void rise_store(Scope *holder, const char *folder, const Model *model, const Repertoire *repertoire,
                const Accuracy *accuracies, const char *lines) {
    Scope *scope = scope_child(holder);
    Output *output = store_skill_begin(scope, &RISE_SKILL, folder, model_identity(model), lines);
    FILE *out = output->stream;
    fputs("manoeuvres:\n", out);
    for (Skill skill = FIRST_MANOEUVRE; skill < SKILLS; skill++)
        write_manoeuvre(out, &SKILL_KINDS[skill], &repertoire->manoeuvres[skill]);
    fputs("preconditions:\n", out);
    for (Skill skill = 0; skill < SKILLS; skill++)
        write_precondition(out, SKILL_KINDS[skill].name, &repertoire->preconditions[skill],
                           accuracies[skill]);
    Names files = {0};
    if (repertoire->nets)
        write_nets(scope, folder, repertoire->nets, out, &files);
    store_skill_end(scope, &RISE_SKILL, folder, output, &files);
    scope_destroy(scope);
}
