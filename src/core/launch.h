/* What it means to be started by `gptl run`, which preloads the library into scripts and children
 * too. */
#ifndef STINT_CORE_LAUNCH_H
#define STINT_CORE_LAUNCH_H

#include <stdbool.h>
#include <sys/stat.h>

/* "PID:NANOSECONDS": the process that was started, and the calendar time. */
#define LAUNCH_VARIABLE "GPTL_RUN"
#define CLAIM_VARIABLE "GPTL_RUN_CLAIMED"

/* At load time, while there is one thread. Returns whether this process descends from such a start.
 */
bool stint_launch_read(void);
bool stint_is_launched(void);
bool stint_is_first_process(void);

/* This process measures something, so its children from now on are guests. */
void stint_launch_claim(void);
bool stint_is_claimed(void);
/* Whether an ancestor has claimed the run, and with it the reports' usual names. */
bool stint_is_guest(void);
bool stint_was_written_since_launch(const struct stat *file);

#endif
