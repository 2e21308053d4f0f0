/* The two steps around every wrapped call. */
#ifndef STINT_WRAPPERS_WRAP_H
#define STINT_WRAPPERS_WRAP_H

#include "core/calls.h"
#include "mpi/symbols.h"

/* Set around the real call. What MPI calls from there, be it its C binding from Fortran or its own
 * messages from file I/O, passes through and is not counted again. */
extern HIDDEN THREAD_LOCAL bool stint_is_inside_mpi;
/* By MPI_Pcontrol. */
extern HIDDEN bool stint_is_paused;

static ALWAYS_INLINE struct node *stint_wrap_begin(struct call_site *site)
{
    stint_is_inside_mpi = true;
    return UNLIKELY(LOAD(stint_is_paused)) ? NULL : stint_call_enter(site);
}

static ALWAYS_INLINE struct traffic *stint_wrap_end(const struct call_site *site, struct node *node,
                                                    bool wants_traffic)
{
    stint_is_inside_mpi = false;
    return LIKELY(node) ? stint_call_leave(site, node, wants_traffic) : NULL;
}

#endif
