/* What it means to be started by `gptl run`, which preloads the library into scripts and children
 * too. */
#ifndef STINT_SESSION_LAUNCH_H
#define STINT_SESSION_LAUNCH_H

#include <stdbool.h>
#include <stdint.h>

/* "PID:NANOSECONDS": the process that was started, and the calendar time. The library adds
 * ":1" once the run is claimed, and ":0" until then. */
#define LAUNCH_VARIABLE "GPTL_RUN"

/* At load time, while there is one thread. Only the first call does anything. Returns whether this
 * process descends from such a start.
 */
bool stint_launch_read(void);
bool stint_is_launched(void);

struct launch {
    uint32_t first_process;
    uint64_t began_ns;
};

/* Zero if there was none. */
struct launch stint_launch(void);
bool stint_is_first_process(void);

/* This process measures something, so its children from now on are guests. */
void stint_launch_claim(void);
bool stint_is_claimed(void);
/* Whether an ancestor has claimed the run, and with it the reports' usual names. */
bool stint_is_child(void);

#endif
