#include "tools/subject/ik_tasks.h"

#include "base/text.h"
#include "tools/capture/motion.h"
#include "tools/capture/setup_file.h"

#include <string.h>

typedef enum { VALUE_DEFAULT, VALUE_MANUAL, VALUE_FROM_FILE } ValueType;

typedef struct {
    Scope *scope;
    const Skeleton *skeleton;
    const Xml *tool;
    MotionTable file; // of coordinates, once a task has needed it
    const char **unknown;
    int unknown_count;
    IkTasks tasks;
} Reader;

// As in OpenSim, a task that states no weight has none.
static double read_weight(const Xml *task) {
    double weight = xml_number_or(task, "weight", 0);
    if (!(weight >= 0 && weight <= LARGEST))
        fail(task->scope, task->place, "a task's weight should be from 0 to %g, not %g", LARGEST, weight);
    return xml_flag_or(task, "apply", true) ? weight : 0;
}

static Function read_from_file(Reader *reader, const Xml *task, int coordinate) {
    Scope *scope = reader->scope;
    const char *path = setup_path(reader->tool, "coordinate_file");
    if (!path)
        fail(scope, task->place,
             "this task takes its values from a file, but no <coordinate_file> names one; add it");
    if (!reader->file.table) {
        Scope *quiet = scope_trial(scope); // the file is meant to lack most coordinates
        if (CATCH(quiet))
            fail(scope, NOWHERE, "%s", scope_error(quiet));
        reader->file = motion_table_of(quiet, reader->skeleton, table_read(scope, path, task->place),
                                       (MotionOptions){0});
    }
    const Table *table = reader->file.table;
    int dof = reader->skeleton->dof_of[coordinate];
    if (reader->skeleton->coordinate_of[dof] != coordinate || reader->file.columns[dof] < 0)
        fail(scope, task->place, "%s has no column for this coordinate, or it is not free; change the task",
             path);
    double *values = NEW(scope, double, table->rows);
    motion_table_values(scope, reader->skeleton, &reader->file, dof, values);
    return function_through(scope, FUNCTION_PIECEWISE_LINEAR, table->time, values, table->rows, task->place);
}

static void read_coordinate_task(Reader *reader, const Xml *task, const char *name) {
    const Skeleton *skeleton = reader->skeleton;
    int coordinate = names_find(&skeleton->body->coordinate_names, path_name(name));
    double weight = read_weight(task), manual = xml_number_or(task, "value", 0);
    if (coordinate < 0 && weight > 0)
        *APPEND(reader->scope, reader->unknown, reader->unknown_count) = name;
    if (coordinate < 0 || weight == 0 || skeleton->dof_of[coordinate] < 0)
        return;
    ValueType type =
        choose_word(reader->scope, xml_text_or(task, "value_type", "default_value"),
                    WORDS("default_value", "manual_value", "from_file"), "value_type", task->place);
    if (xml_flag_or(task, "from_file", false)) // before OpenSim 2
        type = VALUE_FROM_FILE;
    if (!(fabs(manual) <= LONGEST))
        fail(reader->scope, task->place,
             "the value %g is beyond any coordinate; give it in radians or metres", manual);
    *APPEND(reader->scope, reader->tasks.coordinates, reader->tasks.coordinate_count) = (CoordinateTask){
        coordinate, weight,
        type == VALUE_FROM_FILE
            ? read_from_file(reader, task, coordinate)
            : function_linear(0,
                              type == VALUE_MANUAL ? manual : skeleton->body->coordinates[coordinate].rest)};
}

static void read_task(Reader *reader, const Xml *task) {
    IkTasks *tasks = &reader->tasks;
    const char *name = xml_attribute(task, "name", "");
    if (choose_word(reader->scope, task->tag, WORDS("IKMarkerTask", "IKCoordinateTask"), "kind of task",
                    task->place)) {
        read_coordinate_task(reader, task, name);
        return;
    }
    int count = names_add(reader->scope, &tasks->markers, name, "marker", task->place);
    *APPEND(reader->scope, tasks->weights, count) = read_weight(task);
}

IkTasks ik_tasks_of(Scope *scope, const Skeleton *skeleton, const Xml *tool) {
    Reader reader = {.scope = scope, .skeleton = skeleton, .tool = tool, .tasks = NO_TASKS};
    reader.tasks.place = tool->place;
    for (const Xml *task = setup_members(setup_element(tool, "IKTaskSet")); task; task = task->next)
        read_task(&reader, task);
    if (reader.unknown_count)
        note(scope, tool->place, "warning: the body lacks these coordinates, so their tasks are left out: %s",
             list_names(scope, reader.unknown, reader.unknown_count));
    double range[2];
    if (xml_array(tool, "time_range", range, 2)) {
        reader.tasks.from = range[0];
        reader.tasks.until = range[1];
    }
    return reader.tasks;
}

IkTasks ik_tasks_read(Scope *scope, const Skeleton *skeleton, const char *path) {
    const Xml *root = xml_load(scope, path, NOWHERE), *tool = setup_element(root, "InverseKinematicsTool");
    if (!tool && !setup_element(root, "IKTaskSet"))
        fail(scope, root->place,
             "there is no <IKTaskSet> or <InverseKinematicsTool> here; give OpenSim's task set, or its "
             "set-up file for inverse kinematics");
    return ik_tasks_of(scope, skeleton, tool ? tool : root);
}
