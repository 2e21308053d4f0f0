/* The events of a run: those that the program asks for, and those in GPTL_EVENTS. */
#ifndef STINT_MODULES_EVENTS_EVENTS_H
#define STINT_MODULES_EVENTS_EVENTS_H

#include "core/run.h"

/* For the next run. Returns 0, or -1 after an error. */
int stint_events_request(const char *name, bool is_wanted);
void stint_events_forget(void);

/* With no run on: fills in the plan's metrics and meters. */
void stint_events_plan(struct plan *plan);

#endif
