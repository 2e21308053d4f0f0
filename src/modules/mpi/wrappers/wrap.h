/* The two steps around every wrapped call. */
#pragma once

#include "modules/mpi/symbols.h"
#include "modules/mpi/traffic.h"
#include "modules/mpi/wrappers/binding.h"

/* This is the wrapped call that a thread is in. What MPI calls from there, be it its C binding from
 * Fortran or its own messages from file I/O, passes through and is not counted again. */
struct running_call {
    const struct call_site *site; /* Null outside any wrapped call. */
    const void *frame;            /* Where on the stack its wrapper is. */
};

extern HIDDEN THREAD_LOCAL struct running_call stint_running_call;
/* This is true while MPI_Pcontrol has turned the timing of calls off. */
extern HIDDEN bool stint_is_paused;

/* Ends the running call now, if there is one, since its wrapper may never go on. */
void stint_abandon_call(void);

static ALWAYS_INLINE bool stint_is_inside_mpi(void)
{
    if (LIKELY(!stint_running_call.site))
        return false;
    if ((uintptr_t)__builtin_dwarf_cfa() < (uintptr_t)stint_running_call.frame)
        return true;
    stint_abandon_call(); /* An exception or a longjmp has left the call. */
    return false;
}

static ALWAYS_INLINE void stint_go_inside_mpi(const struct call_site *site)
{
    stint_running_call = (struct running_call){site, __builtin_dwarf_cfa()};
}

static ALWAYS_INLINE struct node *stint_wrap_begin(struct call_site *site)
{
    stint_go_inside_mpi(site);
    return UNLIKELY(LOAD(stint_is_paused)) ? NULL : stint_call_enter(site);
}

static ALWAYS_INLINE struct traffic *stint_wrap_end(const struct call_site *site, struct node *node,
                                                    bool wants_traffic)
{
    stint_running_call.site = NULL;
    return LIKELY(node) ? stint_call_leave(site, node, wants_traffic) : NULL;
}
