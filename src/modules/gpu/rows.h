/* Putting what GPUs did into a thread's snapshot. */
#ifndef STINT_MODULES_GPU_ROWS_H
#define STINT_MODULES_GPU_ROWS_H

#include "profile/snapshot.h"

/* Gives the tree's rows their GPU metrics, and adds a row for each kind of work under the path that
 * launched it. False when memory has run out. */
bool stint_add_gpu_rows(const struct source *source, const struct tree *tree,
                        const struct snapshot *snapshot, struct thread_snapshot *thread);

#endif
