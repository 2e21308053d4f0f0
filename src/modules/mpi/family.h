/* All that libgptl asks of MPI, in terms that fit any MPI.
 *
 * Open MPI and the MPICH family differ in every handle and constant. family.c is compiled once for
 * each that configure found, and world.c picks the one that the program has. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* This holds an MPI_Comm, which is a pointer in one family and an integer in the other. */
typedef uintptr_t stint_comm;

enum mpi_state { MPI_IS_NOT_BEGUN, MPI_IS_RUNNING, MPI_HAS_ENDED };

/* The functions that send or receive return false where MPI reports an error. */
struct mpi_family {
    const char *marker;   /* A symbol that only this family defines, and that tools leave alone. */
    const char *wrappers; /* The file of the wrappers that were compiled for it. */
    /* Returns whether the linker or the loader has found this family in the program. */
    bool (*is_linked)(void);
    enum mpi_state (*state)(void);
    void (*describe)(char *text, size_t size);
    double (*time)(void);
    bool (*is_spawned)(void);

    stint_comm (*world)(void);
    /* Cleans an argument of the program's, whose upper half may be garbage. Returns 0 for
     * MPI_COMM_NULL. */
    stint_comm (*from_c)(stint_comm comm);
    stint_comm (*from_fortran)(int comm);
    int (*rank)(stint_comm comm);
    int (*size)(stint_comm comm);
    /* Returns a communicator over the same processes, in which Stint's messages cannot meet the
     * program's, or 0 on failure. It is collective. */
    stint_comm (*open_private)(stint_comm comm);
    void (*close_private)(stint_comm comm);

    int (*highest_tag)(void);
    bool (*send)(stint_comm comm, int to, int tag, const void *bytes, size_t size);
    bool (*receive)(stint_comm comm, int from, int tag, void *bytes, size_t size);
    /* Returns the rank from which a message with this tag is waiting, or -1. */
    int (*next_sender)(stint_comm comm, int tag);
    bool (*broadcast)(stint_comm comm, void *bytes, size_t size);
    bool (*is_true_anywhere)(stint_comm comm, bool is_true_here);
    /* Calls MPI_Barrier as the program would, so that the wrappers see it. Returns MPI's code. */
    int (*wrapped_barrier)(stint_comm comm);
    /* Waits at a barrier, and calls `meanwhile` again and again until all ranks have come. */
    void (*polled_barrier)(stint_comm comm, void (*meanwhile)(void));
};

extern const struct mpi_family stint_first_mpi, stint_second_mpi;

/* A weak reference takes nothing out of a static MPI. A reference to this array makes the linker
 * take all that family.c needs. */
extern const void *const stint_static_mpi[];
