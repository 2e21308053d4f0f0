/* The part that src/modules/rescue plays in the life of a run: signals, live files and snapshots.
 */
#ifndef STINT_MODULES_RESCUE_RESCUE_H
#define STINT_MODULES_RESCUE_RESCUE_H

#include "profile/snapshot.h"

/* Before a run has any tree. */
void stint_rescue_plan(void);
/* Once it has begun, and again whenever more is known: that it is watched, or its rank. Handlers
 * and the keeper wait for the first call path, so a script or an interpreter that measures nothing
 * is left as it is. */
void stint_rescue_begin(bool is_implicit, bool has_wrappers);
/* It is a spawned job, which shares its folder and its rank numbers with another. */
void stint_rescue_as_child(void);
/* The facts have changed. */
void stint_rescue_update_notes(void);

/* Before a run ends. Snapshots wait for the next stint_rescue_begin. */
void stint_rescue_pause(void);
/* Once it has ended, where it is kept for a final report. */
void stint_rescue_keep(const struct snapshot *earlier_runs);
/* The reports are written, or the figures discarded. */
void stint_rescue_end(void);

/* The process is about to end by its own hand. Returns false if it is not to be rescued. */
bool stint_rescue_cut_short(enum fate fate, int code);
/* At exit: whether a signal or MPI has led to it, so that the profile is on disk already. */
bool stint_rescue_has_ended_run(void);

#endif
