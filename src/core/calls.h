/* The hot path of the MPI wrappers, which live in another library. Their names are fixed, so a
 * guess is checked by number. With no run on these do nothing, and say nothing. */
#ifndef STINT_CORE_CALLS_H
#define STINT_CORE_CALLS_H

#include "format/layout.h"

/* One per wrapped call, static, with only the text filled in. */
struct call_site {
    const char *text;
    uint32_t name_id;
};

/* Null if the call is not timed. */
EXPORT struct node *stint_call_enter(struct call_site *site);
/* The same, but only inside some region: for MPI_Init, which is otherwise before the run's root. */
EXPORT struct node *stint_call_enter_nested(struct call_site *site);
/* Takes what stint_call_enter returned, if not null; or null to end the call if it is on. Returns
 * the path's traffic if that is wanted and can be had. */
EXPORT struct traffic *stint_call_leave(const struct call_site *site, struct node *node,
                                        bool wants_traffic);

#endif
