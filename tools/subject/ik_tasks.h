// OpenSim's tasks for inverse kinematics: the weights of markers, and the values that coordinates should
// keep.
#pragma once

#include "base/xml.h"
#include "body/skeleton/skeleton.h"

typedef struct {
    int coordinate;
    double weight;
    Function value; // of time; rad or m
} CoordinateTask;

typedef struct {
    Place place;
    Names markers;   // that have a task; with none, all markers weigh alike
    double *weights; // beside `markers`; 0 for one that is switched off
    CoordinateTask *coordinates;
    int coordinate_count;
    double from, until; // s
} IkTasks;

#define NO_TASKS ((IkTasks){.from = -INFINITY, .until = INFINITY})

// From a task set, or the set-up file of the IK tool.
IkTasks ik_tasks_read(Scope *scope, const Skeleton *skeleton, const char *path);
// From the element that holds an <IKTaskSet>, a <coordinate_file> and a <time_range>.
IkTasks ik_tasks_of(Scope *scope, const Skeleton *skeleton, const Xml *tool);
