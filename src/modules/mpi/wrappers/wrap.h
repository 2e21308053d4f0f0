/* The two steps around every wrapped call. */
#pragma once

#include "core/exported.h"
#include "modules/gpu/gpu.h"
#include "modules/mpi/calls.h"
#include "modules/mpi/symbols.h"
#include "modules/mpi/wrappers/binding.h"

/* This is the wrapped call that a thread is in. What MPI calls from there, be it its C binding from
 * Fortran or its own messages from file I/O, passes through and is not counted again. */
struct running_call {
    const struct mpi_function *function; /* Null outside any wrapped call. */
    const void *frame;                   /* Where on the stack its wrapper is. */
};

extern HIDDEN THREAD_LOCAL struct running_call stint_running_call;

/* These are the reasons why no call may take the quick way. */
enum detour {
    DETOUR_PAUSED = 1, /* MPI_Pcontrol has turned the timing of calls off. */
    DETOUR_SYNC = 2    /* GPTLsync_mpi is on. */
};

extern HIDDEN uintptr_t stint_detours;

void stint_set_detour(enum detour detour, bool is_on);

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
    stint_running_call = (struct running_call){function, origin.frame};
    return UNLIKELY(LOAD(stint_detours) & DETOUR_PAUSED) ? NULL
                                                         : stint_call_enter(function, origin);
}

/* Returns the record again, or null if the call no longer counts. */
static ALWAYS_INLINE struct traffic *stint_wrap_end(const struct mpi_function *function,
                                                    struct traffic *entered)
{
    stint_running_call.function = NULL;
    return LIKELY(entered) ? stint_call_leave(function, entered) : NULL;
}

/* The commonest calls have a quick way too, which is inline and makes no call before MPI's. */

/* Returns the record of the call's site, or null if the call must take the general way. */
static ALWAYS_INLINE struct traffic *
stint_quick_site(struct thread *self, const struct mpi_function *function, bool has_buffer)
{
    const uintptr_t sees_devices = has_buffer ? (uintptr_t)LOAD(stint_is_device_memory) : 0;
    if (UNLIKELY(LOAD(stint_detours) | sees_devices | (uintptr_t)stint_running_call.function))
        return NULL;
    return stint_call_guess(self, LOAD(stint_exported_epoch.word), function, stint_origin());
}

static ALWAYS_INLINE void
stint_quick_begin(struct thread *self, const struct mpi_function *function, struct traffic *traffic)
{
    stint_go_inside_mpi(function);
    stint_call_open(self, traffic);
}

static ALWAYS_INLINE struct traffic *stint_quick_end(const struct mpi_function *function,
                                                     struct traffic *entered)
{
    struct thread *self = stint_exported_self;
    stint_running_call.function = NULL;
    if (!stint_call_is_top(self, LOAD(stint_exported_epoch.word), entered) || UNLIKELY(self->spans))
        return stint_call_leave(function, entered);
    stint_call_close(self, entered);
    return entered;
}
