#include "training/gait/gait_store.h"

void gait_write_parameters(FILE *out, const char *key, const GaitParameter *parameters,
                           const GaitTuning *tuning) {
    bool styled = gait_parameter_size(parameters) > 1;
    fprintf(out, "%s:", key);
    for (int i = 0; styled && i < GAIT_SPEEDS; i++)
        fprintf(out, "%s %g", i ? "," : " # lists are for", STYLE_SPEEDS[i]);
    fputs(styled ? " m/s, and for recovery\n" : "\n", out);
    for (const GaitParameter *p = parameters; p->name; p++) {
        int size = gait_parameter_size(p);
        fprintf(out, "  %s: ", p->name);
        for (int i = 0; i < size; i++)
            fprintf(out, "%s%.4g", size == 1 ? "" : i ? ", " : "[", *gait_parameter_in(tuning, p, i));
        fputs(size == 1 ? "\n" : "]\n", out);
    }
}

void gait_store(Scope *holder, const char *folder, const Model *model, const GaitController *controller,
                const char *lines) {
    Scope *scope = scope_child(holder);
    Output *output = store_skill_begin(scope, &GAIT_SKILL, folder, model_identity(model), lines);
    FILE *out = output->stream;
    Names files = {0};
    gait_write_parameters(out, "tuning", GAIT_PARAMETERS, &controller->tuning);
    fputs("nets:\n", out);
    for (int g = 0; g < MUSCLE_GROUPS; g++) {
        const GroupNet *net = &controller->nets[g];
        if (!net->net)
            continue;
        fprintf(out, "  %s:\n", GROUP_NAMES[g]);
        store_net(scope, folder, net->net, scope_format(scope, "walk-%d", g + 1), out, "    ", &files);
        for (int i = 0; i < controller->biped->groups[g].dof_count; i++)
            fprintf(out, "%s%g", i ? ", " : "    scales: [", net->scales[i]);
        fputs("]\n", out);
    }
    store_skill_end(scope, &GAIT_SKILL, folder, output, &files);
    scope_destroy(scope);
}
