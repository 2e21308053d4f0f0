/* Tells how this process was started, and which run it belongs to. `gptl run` preloads the library
 * into scripts and child processes too, so the first process that measures something claims the
 * run. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "format/stamp.h"

/* The variable holds "PID:NANOSECONDS", which are the process that `gptl run` started and the
 * calendar time. The library adds ":1" once the run is claimed, and ":0" until then. */
#define LAUNCH_VARIABLE "GPTL_RUN"

/* Reads the variable, and returns whether this process descends from `gptl run`. Call it at load
 * time, while there is one thread. Only the first call does any work. */
bool stint_launch_read(void);
bool stint_is_launched(void);

/* Returns the calendar time at which `gptl run` started the program, or 0 if it did not. */
uint64_t stint_launch_ns(void);
bool stint_is_first_process(void);

/* Claims the run for this process, so that any process that it starts from now on counts as a child
 * process. */
void stint_launch_claim(void);
bool stint_is_claimed(void);
/* Tells whether an ancestor has claimed the run, and with it the reports' usual names. */
bool stint_is_child(void);

/* The rest tells which run this process belongs to. Ranks never ask one another, since each learns
 * it from the launcher. A forked child counts as its parent. */

/* Learns the rank and the job's size from MPI, if that is running. */
void stint_identity_ask_world(void);
void stint_identity_note_child(void);
void stint_identity_note_unmarked(void);
/* Makes this process a worker, even if it was forked or its parent is a rank. The workers of one
 * parent are a job of unknown size, in which a process's id is its rank. */
void stint_identity_become_worker(void);
bool stint_is_worker(void);

/* Returns the stamp for a file that is written now. It calls no MPI. */
struct stamp stint_own_stamp(void);
