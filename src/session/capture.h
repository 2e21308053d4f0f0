/* Taking this process's figures out of the running library. */
#ifndef STINT_SESSION_CAPTURE_H
#define STINT_SESSION_CAPTURE_H

#include "io/writers.h"

/* This process's arena, for finished intervals only. Hold LOCK_RUN, with a run on. */
struct source stint_live_source(void);

/* These return 0, or -1 after an error with nothing to free. */
int stint_capture_report(struct process_report *report);
/* The same over finished calls only. */
int stint_capture_finished(struct process_report *report);
/* The same in two steps, between which runs can be joined by their functions' addresses. */
int stint_capture_unnamed(struct process_report *report);
/* In place of the first step, where only a profile is to be made. */
int stint_capture_figures(struct process_report *report);
int stint_name_report(struct process_report *report);
int stint_profile_of_report(const struct process_report *report, uint32_t rank,
                            struct profile *profile);
int stint_capture_profile(uint32_t rank, struct profile *profile);
int stint_capture_finished_profile(uint32_t rank, struct profile *profile);

#endif
