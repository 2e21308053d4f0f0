/* Finds the gaps in each device's work, and what the host was doing during them.
 *
 * A gap ends with work that some thread launched. Before that launch the thread made a pause in its
 * launching, and at the launch its tree still shows which calls filled the pause. So a launch logs
 * those calls, and a gap is laid over the log when its records have come. Start and stop do
 * nothing for this. */
#pragma once

#include "modules/gpu/accounting.h"
#include "profile/figures.h"

/* launches.c has the members of struct gpu_host that have like names. `device_now` reads the clock
 * of the records. */
gpu_ticket stint_gpu_begin_launch(uint64_t (*device_now)(void));
void stint_gpu_end_launch(void);

/* pauses.c has the log. The caller holds LOCK_GPU. */

/* A stay is a part of a pause, on the records' clock, that the host spent in one path. */
struct host_stay {
    uint64_t from, until;
    gpu_ticket ticket;
};

void stint_pauses_add(const struct host_stay *stays, size_t count, uint64_t launched_at);
/* Charges a gap to the paths that the launching thread was in. What the log does not cover goes to
 * the launcher, which is the path that launched the work after the gap. */
void stint_pauses_charge(uint64_t from, uint64_t until, struct gpu_node *launcher);
void stint_pauses_release(void);

/* devices.c keeps the process's record. */

/* Makes the record if there is none. Returns false when memory has run out. */
bool stint_devices_prepare(void);
void stint_devices_note_attached(void);
void stint_devices_describe(uint32_t device, const char *model, const char *uuid);
void stint_devices_count_launch(uint64_t ticks);

/* The caller of these three holds LOCK_GPU. Intervals must come in the order of their starts. */
void stint_devices_settle(const struct interval *interval);
/* Begins the figures again if everything has been reset since the last call. */
void stint_devices_follow_reset(void);
void stint_devices_end_run(void);
