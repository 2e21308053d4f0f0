/* What a call of a function does to a thread's tree, and the table that remembers it. The guard
 * must be up. Nothing here calls malloc, but for a filter's first look at a library. */
#ifndef STINT_MODULES_FUNCTIONS_EDGES_H
#define STINT_MODULES_FUNCTIONS_EDGES_H

#include "modules/functions/hooks.h"

/* Makes the index fit for use, forgetting all addresses if libraries have been unloaded since. */
bool stint_edges_prepare(struct thread *self, uint64_t unloads);
void stint_edges_release(struct thread *thread);

/* For a call from the top node. This fills in the parent, the node and the action. */
struct edge stint_edge_decide(struct thread *self, uintptr_t function);
/* The same, whatever the filter says. */
struct edge stint_edge_for_calibration(struct thread *scratch, uintptr_t function);
/* If there is room. */
void stint_edge_keep(struct thread *self, const struct edge *edge);
/* From the top node; an empty one if there is none. */
const struct edge *stint_edge_find(const struct thread *self, uint64_t key);

#endif
