/* From the events that were asked for to those that a run can count. */
#ifndef STINT_MODULES_EVENTS_SELECTION_H
#define STINT_MODULES_EVENTS_SELECTION_H

#include "modules/events/papi/counters.h"

enum { MAX_RATIOS = 16 };

struct selection {
    /* A meter that cannot be read has its place too, so that it shows as missing. */
    struct metric meters[MAX_METERS];
    bool (*system_readers[MAX_METERS])(uint64_t *value);
    struct metric ratios[MAX_RATIOS];
    uint32_t meter_count, ratio_count;
    struct event_list counted;
};

/* An event, a ratio or a group. What cannot be had costs a remark, and the rest is as it was. */
void stint_select(struct selection *selection, const char *name);
/* Each of a list with commas. */
void stint_select_all(struct selection *selection, const char *names);

#endif
