/* MPI_Init, MPI_Finalize, MPI_Abort and MPI_Pcontrol, for both languages. */
#ifndef STINT_MODULES_MPI_WRAPPERS_LIFETIME_H
#define STINT_MODULES_MPI_WRAPPERS_LIFETIME_H

#include "modules/mpi/wrappers/wrap.h"

extern HIDDEN struct call_site stint_init_site, stint_init_thread_site;

struct init_call {
    const struct call_site *site; /* Null where one binding, or another tool, is calling on. */
    struct node *node;
};

/* Around the real MPI_Init. */
static ALWAYS_INLINE struct init_call stint_before_init(struct call_site *site)
{
    if (stint_is_inside_mpi())
        return (struct init_call){NULL, NULL};
    stint_go_inside_mpi(site);
    return (struct init_call){site, stint_call_enter_nested(site)};
}

void stint_after_init(struct init_call call, int result);
/* Before the real MPI_Finalize. */
void stint_before_finalize(void);
void stint_control(int level);

#endif
