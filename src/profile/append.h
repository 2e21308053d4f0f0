/* These functions join the snapshots of a process's successive runs. */
#ifndef STINT_PROFILE_APPEND_H
#define STINT_PROFILE_APPEND_H

#include "profile/snapshot.h"

/* Adds the later run's figures to the earlier's, thread by thread. Both must come from one arena.
 * When memory runs out the result is false, and `earlier` holds a part of them. */
bool stint_snapshot_append(struct snapshot *earlier, const struct snapshot *later);
/* Appends a run into which the implicit root and the running functions went on, so that their calls
 * are not counted twice. */
bool stint_snapshot_continue(struct snapshot *earlier, const struct snapshot *later);
/* Makes the pieces of the implicit root count as one call, once the last run has been added. */
void stint_snapshot_conclude(struct snapshot *snapshot);
bool stint_thread_snapshot_append(struct thread_snapshot *into, const struct thread_snapshot *from);

#endif
