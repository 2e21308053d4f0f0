/* PAPI's event sets. One holds the events of one component, for the thread that made it. */
#ifndef STINT_MODULES_EVENTS_PAPI_SETS_H
#define STINT_MODULES_EVENTS_PAPI_SETS_H

#include "modules/events/papi/library.h"

struct event_set {
    int handle, component;
    uint32_t count;
    uint8_t meters[MAX_METERS];
    long long latest[MAX_METERS];
    uint64_t left_out; /* A bit for each meter whose readings are not to be used. */
    bool is_running, is_multiplexed;
};

/* An event's component, or PAPI's error. */
int stint_component_of(const char *name);
/* Of the list's events from `first` on that belong to the component. Returns PAPI's result; close
 * the set either way. */
int stint_set_open(struct event_set *set, const struct event_list *list, uint32_t first,
                   int component);
void stint_set_close(struct event_set *set);

#endif
