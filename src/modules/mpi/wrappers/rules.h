/* All that the wrappers use, be they generated or written by hand. */
#pragma once

#include "modules/gpu/gpu.h"
#include "modules/mpi/job.h"
#include "modules/mpi/wrappers/arguments.h"
#include "modules/mpi/wrappers/completion.h"
#include "modules/mpi/wrappers/groups.h"
#include "modules/mpi/wrappers/wrap.h"

/* MPI's error handlers. The program's own may throw or jump out of a wrapped call, and the fatal
 * one ends the process with no signal. So Stint stands in front of both, where the program cannot
 * see it. */

/* While this is set, Stint is making a call of its own, and no handler hears of its errors. */
extern HIDDEN THREAD_LOCAL bool stint_hides_errors;

/* Call the first after MPI_Init, and the second at the end of MPI_Finalize. */
void stint_errors_begin(void);
void stint_errors_end(void);

/* Replaces the function of a handler that the program is about to make, by one that ends the
 * running call first. */
void stint_adopt_handler(void *function);

/* These replace the fatal handler, after the program has set a handler or made a window. */
void stint_watch_comm(MPI_Comm comm);
void stint_watch_window(MPI_Win window);
void stint_watch_new_window(struct array window);
void stint_watch_file(MPI_File file);

/* Gives the program the fatal handler, where it has asked for a handler and got Stint's
 * replacement. */
void stint_hide_handler(struct array given);

/* GPTLsync_mpi times the wait for other ranks apart from the transfer.
 *
 * A barrier that only some ranks enter would hang the program. So barriers begin only once every
 * rank has agreed to them, and then go on until MPI_Finalize, whether or not anything is being
 * timed. */

extern HIDDEN bool stint_has_sync_barriers;

/* Turns the barriers and probes on if the option is set. Call it after MPI_Init and after each
 * GPTLinitialize. */
void stint_sync_consider(const struct job *job);
void stint_sync_end(void);

void stint_sync_collective(struct mpi_function *function, MPI_Comm comm, struct call_origin origin);
void stint_sync_receive(int source, int tag, MPI_Comm comm, struct call_origin origin);

static ALWAYS_INLINE bool stint_syncs_collectives(void)
{
    return LOAD(stint_has_sync_barriers);
}

static ALWAYS_INLINE bool stint_syncs_receives(void)
{
    return LOAD(stint_detours) & DETOUR_SYNC;
}

static ALWAYS_INLINE void stint_await(int source, int tag, MPI_Comm comm, struct call_origin origin)
{
    if (UNLIKELY(stint_syncs_receives()))
        stint_sync_receive(source, tag, comm, origin);
}

/* The next functions tell the bytes in a GPU's memory from the rest. A rule counts as usual, and
 * what it adds in each direction is then ascribed to that direction's buffer. No buffer is read. */

static ALWAYS_INLINE bool stint_sees_devices(void)
{
    return UNLIKELY(LOAD(stint_is_device_memory));
}

/* Call these before and after a rule. A buffer is null if the call lacks it or works in place. The
 * request is null if the rule keeps no record of it. The traffic may be null too. */
void stint_device_before(const struct traffic *traffic);
void stint_device_after(struct traffic *traffic, const void *sent, const void *received,
                        struct array request);

/* The rest serves the wrappers of MPI_Init, MPI_Finalize, MPI_Abort and MPI_Pcontrol in both
 * languages. */

extern HIDDEN struct mpi_function stint_init_function, stint_init_thread_function;

struct init_call {
    const struct mpi_function *function; /* Null if this call is made within another MPI_Init. */
    struct traffic *entered;
};

/* Call this before the real MPI_Init, and stint_after_init after it. */
static ALWAYS_INLINE struct init_call stint_before_init(struct mpi_function *function)
{
    if (stint_is_inside_mpi())
        return (struct init_call){NULL, NULL};
    stint_go_inside_mpi(function);
    return (struct init_call){function, stint_call_enter_nested(function)};
}

void stint_after_init(struct init_call call, int result);
/* Call this before the real MPI_Finalize. */
void stint_before_finalize(struct call_origin origin);

/* A static link takes an object only if the program names something in it, and a Fortran program
 * names no C wrapper, though MPI may lead it there. Referring to this brings them in. */
extern HIDDEN const char stint_c_wrappers;
