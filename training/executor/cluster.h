// The processes that share a training under MPI. Rank 0 alone reads and writes the folder.
#pragma once

#include "base/scope.h"

// All zeros is a process on its own.
typedef struct {
    int rank, others;
    int neighbours; // the other ranks on this machine
} Cluster;

// Joins the other ranks if a launcher started this process, until the scope ends. A failure ends them all.
Cluster cluster_join(Scope *scope);
// Gives every rank the owner's bytes.
void cluster_share(const Cluster *cluster, void *data, size_t size, int owner);
// Leaves on every rank the sums of all the ranks' values.
void cluster_add(const Cluster *cluster, double *values, int count);
// Whether it is true on any rank.
bool cluster_any(const Cluster *cluster, bool flag);
