/* All that libgptl asks of MPI, in terms that fit any MPI.
 *
 * Open MPI and the MPICH family differ in every handle and constant. family.c is compiled once for
 * each that configure found, and world.c picks the one that the program has. */
#ifndef STINT_MODULES_MPI_FAMILY_H
#define STINT_MODULES_MPI_FAMILY_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* An MPI_Comm: a pointer in one family and an integer in the other. */
typedef uintptr_t stint_comm;

enum mpi_state { MPI_IS_NOT_BEGUN, MPI_IS_RUNNING, MPI_HAS_ENDED };

/* Calls that give a bool give false where MPI reports an error. */
struct mpi_family {
    const char *marker;   /* A symbol that only this family defines, and that tools leave alone. */
    const char *wrappers; /* The file of the wrappers that were compiled for it. */
    /* Whether the linker or the loader has found this family in the program. */
    bool (*is_linked)(void);
    enum mpi_state (*state)(void);
    void (*describe)(char *text, size_t size);
    double (*time)(void);
    bool (*is_spawned)(void);

    stint_comm (*world)(void);
    /* Takes an argument of the program's, whose upper half may be garbage. Gives 0 for a null one.
     */
    stint_comm (*from_c)(stint_comm comm);
    stint_comm (*from_fortran)(int comm);
    int (*rank)(stint_comm comm);
    int (*size)(stint_comm comm);
    /* Collective. Gives a communicator over the same processes, in which Stint's messages cannot
     * meet the program's, or 0. */
    stint_comm (*open_private)(stint_comm comm);
    void (*close_private)(stint_comm comm);

    int (*highest_tag)(void);
    bool (*send)(stint_comm comm, int to, int tag, const void *bytes, size_t size);
    bool (*receive)(stint_comm comm, int from, int tag, void *bytes, size_t size);
    /* The rank from which a message with this tag is waiting, or -1. */
    int (*next_sender)(stint_comm comm, int tag);
    bool (*broadcast)(stint_comm comm, void *bytes, size_t size);
    bool (*is_true_anywhere)(stint_comm comm, bool is_true_here);
    /* MPI_Barrier as the program would call it, so that the wrappers see it. Gives MPI's code. */
    int (*wrapped_barrier)(stint_comm comm);
    /* A barrier that calls `meanwhile` again and again until all ranks have come. */
    void (*polled_barrier)(stint_comm comm, void (*meanwhile)(void));
};

extern const struct mpi_family stint_first_mpi, stint_second_mpi;

/* A weak reference takes nothing out of a static MPI. Referring to this takes all that is needed.
 */
extern const void *const stint_static_mpi[];

#endif
