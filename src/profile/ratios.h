/* The metrics that are derived from others. */
#ifndef STINT_PROFILE_RATIOS_H
#define STINT_PROFILE_RATIOS_H

#include "profile/snapshot.h"

/* Gives each row the ratios of which it has both terms. It is done thread by thread, so that a rank
 * that measured only one term adds to neither. False when memory has run out. */
bool stint_add_ratios(const struct snapshot *snapshot, struct thread_snapshot *thread);

#endif
