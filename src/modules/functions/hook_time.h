/* Taking the function hooks' cost out of a thread's paths, and making the estimates fit together.
 */
#ifndef STINT_MODULES_FUNCTIONS_HOOK_TIME_H
#define STINT_MODULES_FUNCTIONS_HOOK_TIME_H

#include "profile/snapshot.h"

/* On paths as stint_read_node gives them. Afterwards no path's children have more time within it
 * than it has: estimates give way to what was timed in full. False when memory has run out. */
bool stint_take_out_hooks(const struct source *source, const struct tree *tree,
                          struct thread_snapshot *thread);

#endif
