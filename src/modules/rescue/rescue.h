/* What the API and the MPI module tell the rescue module, which saves the figures of a run that is
 * cut short. */
#pragma once

#include "format/layout.h"

/* Notes that this is a spawned job, which shares its folder and its rank numbers with another. */
void stint_rescue_as_child(void);
/* Stores the run's notes again, after a fact has changed. */
void stint_rescue_update_notes(void);

/* Ends the rescue, because the reports have been written or the figures discarded. */
void stint_rescue_end(void);

/* Saves the run of a process that is about to end itself. Returns false if it is not to be
 * rescued. */
bool stint_rescue_cut_short(enum fate fate, int code);

/* Has a process rescued that has no call path, since its samples are worth saving. Any thread may
 * call this, with no lock held. */
void stint_rescue_unmarked(void);
