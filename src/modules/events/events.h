/* The events of a run: those that the program asks for, and those in GPTL_EVENTS. */
#ifndef STINT_MODULES_EVENTS_EVENTS_H
#define STINT_MODULES_EVENTS_EVENTS_H

#include "core/run.h"
#include "modules/events/papi/counters.h"

bool stint_event_name(int code, char name[EVENT_NAME_BYTES], struct excuse *excuse);
/* Asks for an event in the next run, or takes that back. Returns 0, or -1 after an error. */
int stint_set_event_option(int code, bool is_wanted);

/* Logs growth in peak resident memory, at thread 0's starts and stops. */
void stint_log_memory_growth(struct thread *self, bool is_start, const struct key *key);

#endif
