#include "tools/cli/markers_cli.h"

Vec3 read_up(const Arguments *arguments, Vec3 otherwise) {
    int axis = option_choice(arguments, "up", WORDS("x", "y", "z", "-x", "-y", "-z"), -1);
    return axis < 0 ? otherwise : vec_scale(vec_axis(axis % 3), axis < 3 ? 1 : -1);
}

void read_time_range(const Arguments *arguments, double *from, double *until) {
    *from = option_number(arguments, "from", -LARGEST, LARGEST, *from);
    *until = option_number(arguments, "until", -LARGEST, LARGEST, *until);
}

// Plates that cannot be used are no reason to lose the motion.
static const FootLoads *try_plates(Scope *scope, const Tracking *tracking) {
    const Trial *trial = &tracking->trial;
    Scope *attempt = scope_trial(scope);
    if (CATCH(attempt)) {
        note(scope, NOWHERE, "warning: the force plates are left out: %s", scope_error(attempt));
        return NULL;
    }
    C3d *c3d = COPY(attempt, C3d, trial->c3d, 1);
    c3d->scope = attempt;
    ForcePlates plates = force_plates_read(attempt, c3d, trial->unit);
    const Skeleton *skeleton = tracking->match.skeleton;
    const FootLoads *loads = plates.count
                                 ? foot_loads_find(attempt, &plates, trial->up,
                                                   (PoseSeries){skeleton, trial->times, tracking->q,
                                                                trial->frame_count, skeleton->dof_count})
                                 : NULL;
    for (const char *text; (text = scope_take_note(attempt));)
        note(scope, NOWHERE, "%s", text);
    return loads;
}

Kinematics find_kinematics(const Arguments *arguments, const Skeleton *skeleton, const char *markers,
                           bool crops, const Progress *progress) {
    Scope *scope = arguments->scope;
    const char *path = option_text(arguments, "tasks");
    IkTasks *tasks = NEW(scope, IkTasks, 1);
    *tasks = path ? ik_tasks_read(scope, skeleton, path) : NO_TASKS;
    if (crops)
        read_time_range(arguments, &tasks->from, &tasks->until);
    Trial trial = trial_read(scope, markers, NOWHERE);
    trial.up = read_up(arguments, trial.up);
    Kinematics kinematics = {.tracking = track_markers(scope, skeleton, trial, tasks, progress)};
    if (kinematics.tracking.match.skeleton != skeleton)
        note(
            scope, IN_FILE(markers),
            "the body is held in space, so the motion is that on the subject's trunk, whose own is left out");
    kinematics.errors = marker_errors_find(scope, &kinematics.tracking);
    kinematics.plates = trial.c3d && kinematics.tracking.match.skeleton == skeleton
                            ? try_plates(scope, &kinematics.tracking)
                            : NULL;
    return kinematics;
}

Results *draft_kinematics(const Arguments *arguments, const Skeleton *skeleton,
                          const Kinematics *kinematics) {
    Results *results = results_open(arguments->scope, option_text(arguments, "output"), RESULTS_KINEMATICS);
    tracking_write(results, &kinematics->tracking, skeleton);
    if (kinematics->plates)
        foot_loads_write(results, skeleton->body, kinematics->plates);
    return results;
}

void print_kinematics(const Kinematics *kinematics) {
    const Tracking *tracking = &kinematics->tracking;
    const MarkerErrors *errors = &kinematics->errors;
    fprintf(stderr,
            "Followed %d markers through %d frames. Their error is %.1f mm RMS, and at most %.1f mm, for %s "
            "at %g s.\n",
            tracking->match.count, tracking->trial.frame_count, 1000 * errors->rms, 1000 * errors->largest,
            tracked_name(tracking, errors->furthest), tracking->trial.times[errors->furthest_frame]);
}
