/* The log of growth in peak resident memory, kept at thread 0's starts and stops. */
#ifndef STINT_MODULES_EVENTS_MEMORY_LOG_H
#define STINT_MODULES_EVENTS_MEMORY_LOG_H

#include "base/key.h"
#include "core/thread.h"

void stint_log_memory_growth(struct thread *self, const char *moment, const struct key *key);

#endif
