/* What it means to be started by `gptl run`, which preloads the library into scripts and children
 * too. */
#ifndef STINT_SESSION_LAUNCH_H
#define STINT_SESSION_LAUNCH_H

#include <stdbool.h>
#include <stdint.h>

#include "format/stamp.h"

/* "PID:NANOSECONDS": the process that was started, and the calendar time. The library adds
 * ":1" once the run is claimed, and ":0" until then. */
#define LAUNCH_VARIABLE "GPTL_RUN"

/* At load time, while there is one thread. Only the first call does anything. Returns whether this
 * process descends from such a start.
 */
bool stint_launch_read(void);
bool stint_is_launched(void);

/* Returns the calendar time of that start, or 0 if there was none. */
uint64_t stint_launch_ns(void);
bool stint_is_first_process(void);

/* This process measures something, so its children from now on are guests. */
void stint_launch_claim(void);
bool stint_is_claimed(void);
/* Whether an ancestor has claimed the run, and with it the reports' usual names. */
bool stint_is_child(void);

/* Which run this process belongs to. Ranks never ask one another: each learns it from the launcher.
 * A forked child counts as its parent. */

/* Learns the rank and the job's size from MPI, if that is running. */
void stint_identity_ask_world(void);
void stint_identity_note_child(void);
void stint_identity_note_unmarked(void);

/* The stamp for a file that is written now. It calls no MPI. */
struct stamp stint_own_stamp(void);

#endif
