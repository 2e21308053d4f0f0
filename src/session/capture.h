/* Takes this process's figures out of the running library. */
#pragma once

#include "io/writers.h"

/* Describes this process's arena to a reader of finished calls. Hold LOCK_RUN, with a run on. */
struct source stint_live_source(void);

/* These return 0, or -1 after an error with nothing to free. */
int stint_capture_report(struct process_report *report);
/* This captures a report over finished calls only. */
int stint_capture_finished(struct process_report *report);
/* This leaves functions as addresses, by which runs can be joined. stint_name_report names them
 * afterwards. */
int stint_capture_unnamed(struct process_report *report);
/* This is like stint_capture_unnamed, but takes only what a profile needs. */
int stint_capture_figures(struct process_report *report);
int stint_name_report(struct process_report *report);
int stint_profile_of_report(const struct process_report *report, uint32_t rank,
                            struct profile *profile);
int stint_capture_profile(uint32_t rank, struct profile *profile);
int stint_capture_finished_profile(uint32_t rank, struct profile *profile);
