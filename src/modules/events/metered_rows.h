/* Reading what the meters counted. */
#ifndef STINT_MODULES_EVENTS_METERED_ROWS_H
#define STINT_MODULES_EVENTS_METERED_ROWS_H

#include "profile/snapshot.h"

/* Gives the rows their amounts. An open interval counts up to its thread's latest start or stop. A
 * row lacks a metric unless every interval of it was measured. False when memory has run out. */
bool stint_add_metered(const struct source *source, const struct tree *tree,
                       struct thread_snapshot *thread);

/* A region's totals over finished calls, by meter. Returns a bit for each that was measured. */
uint64_t stint_read_metered(const struct source *source, const struct tree *tree,
                            const struct region *region, uint64_t totals[MAX_METERS]);

#endif
