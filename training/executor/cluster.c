#include "training/executor/cluster.h"

#include <stdlib.h>

// Open MPI, PMIx (as under Slurm) and MPICH each name a rank in their own way.
static bool launched(void) {
    return getenv("OMPI_COMM_WORLD_RANK") || getenv("PMIX_RANK") || getenv("PMI_RANK");
}

#ifdef SINEW_MPI
#include <mpi.h>

static void leave(void *scope) {
    if (scope_fault(scope))
        MPI_Abort(MPI_COMM_WORLD, (int)scope_fault(scope));
    MPI_Finalize();
}

Cluster cluster_join(Scope *scope) {
    if (!launched())
        return (Cluster){0};
    int level, rank, size, local;
    MPI_Comm machine;
    MPI_Init_thread(NULL, NULL, MPI_THREAD_FUNNELED, &level);
    scope_defer(scope, leave, scope);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &size);
    MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &machine);
    MPI_Comm_size(machine, &local);
    MPI_Comm_free(&machine);
    return (Cluster){rank, size - 1, local - 1};
}

void cluster_share(const Cluster *cluster, void *data, size_t size, int owner) {
    const size_t most = (size_t)1 << 30; // MPI counts in ints
    for (size_t at = 0; at < size && cluster->others; at += most)
        MPI_Bcast((char *)data + at, (int)(size - at < most ? size - at : most), MPI_BYTE, owner,
                  MPI_COMM_WORLD);
}

void cluster_add(const Cluster *cluster, double *values, int count) {
    if (cluster->others)
        MPI_Allreduce(MPI_IN_PLACE, values, count, MPI_DOUBLE, MPI_SUM, MPI_COMM_WORLD);
}

bool cluster_any(const Cluster *cluster, bool flag) {
    if (cluster->others)
        MPI_Allreduce(MPI_IN_PLACE, &flag, 1, MPI_C_BOOL, MPI_LOR, MPI_COMM_WORLD);
    return flag;
}

#else

Cluster cluster_join(Scope *scope) {
    if (launched())
        note(scope, NOWHERE,
             "this sinew was built without MPI, so each process works alone; install Open MPI and build "
             "again");
    return (Cluster){0};
}

void cluster_share(const Cluster *cluster, void *data, size_t size, int owner) {
    (void)cluster, (void)data, (void)size, (void)owner;
}

void cluster_add(const Cluster *cluster, double *values, int count) {
    (void)cluster, (void)values, (void)count;
}

bool cluster_any(const Cluster *cluster, bool flag) {
    (void)cluster;
    return flag;
}
#endif
