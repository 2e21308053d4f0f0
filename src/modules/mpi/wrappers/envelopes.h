/* Notes whom a call may block on, before the call, so that a reader can tell where a rank is
 * stuck. The arguments are only copied, since MPI has not checked them yet. */
#pragma once

#include "modules/mpi/symbols.h"
#include "modules/mpi/traffic.h"
#include "modules/mpi/wrappers/arguments.h"

/* These keep the table that tells a reader what a communicator's handle stands for. Call the first
 * once, after the job has begun. */
void stint_envelopes_begin(void);
void stint_describe_comm(MPI_Comm comm);
void stint_describe_new_comm(struct array comm);
void stint_forget_comm(struct array comm);

static ALWAYS_INLINE uint32_t stint_comm_key(MPI_Comm comm)
{
    return (uint32_t)(uintptr_t)comm;
}

static ALWAYS_INLINE struct envelope stint_envelope(enum envelope_role role, int peer, int tag,
                                                    MPI_Comm comm)
{
    return (struct envelope){role, stint_comm_key(comm), peer, tag};
}

/* The traffic is null if the call is not timed. */
static ALWAYS_INLINE void stint_address_to(struct traffic *traffic, int position,
                                           struct envelope envelope)
{
    if (LIKELY(traffic))
        traffic->site.envelopes[position] = envelope;
}
