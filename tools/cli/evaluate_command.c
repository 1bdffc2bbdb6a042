#include "body/import/load.h"
#include "tools/cli/soft_cli.h"
#include "tools/cli/training_cli.h"
#include "tools/output/json.h"
#include "training/session/report.h"

static void add_tests(cJSON *object, const LoopErrors *errors, double unit) {
    for (Test test = 0; test < TESTS; test++) {
        cJSON *figures = cJSON_AddObjectToObject(object, TEST_NAMES[test]);
        json_add_figure(figures, "mean", errors[test].mean / unit);
        json_add_figure(figures, "worst", errors[test].worst / unit);
        json_add_figure(figures, "tracking", errors[test].tracking / unit);
        json_add_figure(figures, "diverged", errors[test].diverged);
    }
}

static const char *figures_json(Scope *scope, const Body *body, const Controller *controller,
                                const Evaluation *evaluation, const Survey *survey) {
    cJSON *json = json_object(scope);
    cJSON_AddNumberToObject(json, "format", 1);
    json_add_figure(json, "score", evaluation->score);
    cJSON *effectors = cJSON_AddObjectToObject(json, "effectors"),
          *regions = cJSON_AddArrayToObject(json, "regions");
    for (int e = 0; e < body->effector_names.count; e++) {
        cJSON *effector = cJSON_AddObjectToObject(effectors, body->effectors[e].name);
        cJSON_AddStringToObject(effector, "unit", error_unit_name(&body->effectors[e]));
        if (!body->effectors[e].gazes)
            json_add_figure(effector, "workspace_share", survey->shares[e]);
        add_tests(cJSON_AddObjectToObject(effector, "nets"), evaluation->effectors[e].nets,
                  error_unit(&body->effectors[e]));
        add_tests(cJSON_AddObjectToObject(effector, "baseline"), evaluation->effectors[e].baseline,
                  error_unit(&body->effectors[e]));
    }
    for (int r = 0; r < controller->region_count; r++) {
        cJSON *region = json_append(regions);
        cJSON_AddStringToObject(region, "name", controller->regions[r].name);
        for (int kind = 0; kind < NET_KINDS; kind++) {
            cJSON *net = cJSON_AddObjectToObject(region, NET_NAMES[kind]);
            json_add_figure(net, "activation_rms", evaluation->held_out[r][kind].activation);
            json_add_figure(net, "task_rms", evaluation->held_out[r][kind].task);
        }
    }
    return json_text(scope, json, true);
}

static void evaluate(Scope *scope, const Arguments *arguments) {
    if (is_soft_body(scope, arguments->operands[0], NOWHERE)) {
        evaluate_swimming(arguments);
        return;
    }
    const char *body = arguments->operands[0], *folder = option_text(arguments, "output");
    const Model *model =
        model_for_nets(scope, model_load(scope, body, NOWHERE), option_text(arguments, "nets"));
    const Controller *controller = find_controller(scope, model, body, option_text(arguments, "nets"));
    if (!controller)
        fail(scope, NOWHERE,
             "'%s' has no bundled nets; name the folder that 'sinew train' wrote, with --nets", body);
    if (folder) {
        output_guard(scope, path_join(scope, folder, "report.html"));
        folder_prepare(scope, folder);
    }
    Executor executor = executor_with_progress(arguments, "testing", WORK_TRIALS, evaluation_work());
    Evaluation *evaluation = scope_alloc(scope, 1, evaluation_size(model));
    Survey survey = survey_postures(&executor, model, controller);
    evaluate_nets(&executor, model, controller, evaluation);
    evaluate_loop(&executor, model, controller,
                  option_choice(arguments, "engine", ENGINE_NAMES, ENGINE_JOINT_SPACE), false, evaluation);
    if (folder)
        report_write(scope, folder, &(Report){model, controller, evaluation, &survey, NULL});
    if (option_text(arguments, "json"))
        puts(figures_json(scope, model->body, controller, evaluation, &survey));
    else
        print_evaluation(scope, stdout, model, evaluation, &survey);
}

const Command EVALUATE_COMMAND = {
    .name = "evaluate",
    .summary = "Test a body's nets, beside inverse dynamics",
    .operands = {"BODY"},
    .options = {{"output", "DIR", "also write report.html there"},
                {"nets", "DIR", "a folder from sinew train (default: the bundled nets)"},
                {"engine", "E", "ode, auto or joint-space (the default, as in training)"},
                {"json", NULL, "print all the figures as JSON"},
                THREADS_OPTION},
    .output_optional = true,
    .details = BODY_HELP "\nThe figures are those that training reports.",
    .example = "sinew evaluate my-neck.yaml --nets my-nets",
    .run = evaluate,
};
