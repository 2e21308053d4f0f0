/* The two steps around every wrapped call. */
#pragma once

#include "modules/mpi/symbols.h"
#include "modules/mpi/traffic.h"
#include "modules/mpi/wrappers/binding.h"

/* This is the wrapped call that a thread is in. What MPI calls from there, be it its C binding from
 * Fortran or its own messages from file I/O, passes through and is not counted again. */
struct running_call {
    const struct mpi_function *function; /* Null outside any wrapped call. */
    const void *frame;                   /* Where on the stack its wrapper is. */
};

extern HIDDEN THREAD_LOCAL struct running_call stint_running_call;
/* This is true while MPI_Pcontrol has turned the timing of calls off. */
extern HIDDEN bool stint_is_paused;

/* Ends the running call now, if there is one, since its wrapper may never go on. */
void stint_abandon_call(void);

static ALWAYS_INLINE bool stint_is_inside_mpi(void)
{
    if (LIKELY(!stint_running_call.function))
        return false;
    if ((uintptr_t)__builtin_dwarf_cfa() < (uintptr_t)stint_running_call.frame)
        return true;
    stint_abandon_call(); /* An exception or a longjmp has left the call. */
    return false;
}

static ALWAYS_INLINE void stint_go_inside_mpi(const struct mpi_function *function)
{
    stint_running_call = (struct running_call){function, __builtin_dwarf_cfa()};
}

/* Returns from where the function into which this is inlined was called. */
static ALWAYS_INLINE struct call_origin stint_origin(void)
{
    return (struct call_origin){__builtin_dwarf_cfa(), __builtin_return_address(0)};
}

site_unwinder stint_unwind_to_callers;

/* Returns the record of the call's site, or null if the call is not timed. */
static ALWAYS_INLINE struct traffic *stint_wrap_begin(struct mpi_function *function,
                                                      struct call_origin origin)
{
    stint_go_inside_mpi(function);
    return UNLIKELY(LOAD(stint_is_paused)) ? NULL : stint_call_enter(function, origin);
}

/* Returns the record again, or null if the call no longer counts. */
static ALWAYS_INLINE struct traffic *stint_wrap_end(const struct mpi_function *function,
                                                    struct traffic *entered)
{
    stint_running_call.function = NULL;
    return LIKELY(entered) ? stint_call_leave(function, entered) : NULL;
}
