/* All that the wrappers use, be they generated or written by hand. */
#ifndef STINT_MODULES_MPI_WRAPPERS_RULES_H
#define STINT_MODULES_MPI_WRAPPERS_RULES_H

#include "modules/gpu/gpu.h"
#include "modules/mpi/wrappers/arguments.h"
#include "modules/mpi/wrappers/completion.h"
#include "modules/mpi/wrappers/errors.h"
#include "modules/mpi/wrappers/sync.h"
#include "modules/mpi/wrappers/wrap.h"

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

extern HIDDEN struct call_site stint_init_site, stint_init_thread_site;

struct init_call {
    const struct call_site *site; /* Null if this call is made within another MPI_Init. */
    struct node *node;
};

/* Call this before the real MPI_Init, and stint_after_init after it. */
static ALWAYS_INLINE struct init_call stint_before_init(struct call_site *site)
{
    if (stint_is_inside_mpi())
        return (struct init_call){NULL, NULL};
    stint_go_inside_mpi(site);
    return (struct init_call){site, stint_call_enter_nested(site)};
}

void stint_after_init(struct init_call call, int result);
/* Call this before the real MPI_Finalize. */
void stint_before_finalize(void);
void stint_control(int level);

/* A static link takes an object only if the program names something in it, and a Fortran program
 * names no C wrapper, though MPI may lead it there. Referring to this brings them in. */
extern HIDDEN const char stint_c_wrappers;

#endif
