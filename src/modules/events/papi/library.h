/* What the files in this folder share. libpapi is loaded at the first request for an event, so that
 * no other program needs it. */
#pragma once

#include <papi.h>

#include "modules/events/papi/counters.h"

// clang-format off
#define FOR_PAPI_FUNCTIONS(apply) \
    apply(PAPI_add_event) apply(PAPI_assign_eventset_component) apply(PAPI_cleanup_eventset) \
    apply(PAPI_create_eventset) apply(PAPI_destroy_eventset) apply(PAPI_event_code_to_name) \
    apply(PAPI_event_name_to_code) apply(PAPI_get_component_info) apply(PAPI_get_event_component) \
    apply(PAPI_enum_cmp_event) apply(PAPI_get_event_info) \
    apply(PAPI_get_eventset_component) apply(PAPI_is_initialized) apply(PAPI_library_init) \
    apply(PAPI_multiplex_init) apply(PAPI_num_components) apply(PAPI_query_named_event) \
    apply(PAPI_read) apply(PAPI_set_multiplex) apply(PAPI_shutdown) apply(PAPI_start) apply(PAPI_stop) \
    apply(PAPI_register_thread) apply(PAPI_strerror) apply(PAPI_thread_init) apply(PAPI_unregister_thread)
// clang-format on

struct papi {
    FOR_PAPI_FUNCTIONS(POINTER_TO)
};

extern HIDDEN struct papi stint_papi;

const char *stint_papi_error(int result);

/* An event set (sets.c) holds the events of one component, for the thread that made it. */

struct event_set {
    int handle, component;
    uint32_t count;
    uint8_t meters[MAX_METERS];
    long long latest[MAX_METERS];
    uint64_t left_out; /* A bit for each meter whose readings are not to be used. */
    bool is_running, is_multiplexed;
};

/* Returns the number of an event's component, or PAPI's negative error code. */
int stint_component_of(const char *name);
/* Makes a set of the list's events, from `first` on, that belong to the component. Returns PAPI's
 * result. The caller must close the set even after a failure. */
int stint_set_open(struct event_set *set, const struct event_list *list, uint32_t first,
                   int component);
void stint_set_close(struct event_set *set);

/* A region's count is the difference of two readings, and reports add those up over threads and
 * ranks. That is right only for a thread's own running sum of integers, so kinds.c finds the events
 * that are something else. */

#define IS_FLOATING "its values are floating-point numbers, and only whole numbers can be counted"
#define IS_LEVEL "it is a level that can fall, and only running sums can be counted"

/* Returns why PAPI's description of an event rules out counting it, or null if it does not. */
const char *stint_papi_objection(const char *name);
/* Returns why two readings in a row rule out counting an event, or null. Some components do not
 * describe their events. */
static inline const char *stint_reading_objection(long long before, long long now)
{
    /* No count gets this far, but the bits of any double beyond 1e-231 do. */
    const long long beyond_counts = 1LL << 60;
    if (now >= beyond_counts || now <= -beyond_counts)
        return IS_FLOATING;
    return now < before ? IS_LEVEL : NULL;
}

/* Returns whether the event is that of a whole node or socket, whichever thread reads it. */
bool stint_papi_is_shared(const char *name);
/* Returns whether the event is shared, and another thread of the node is the one to count it. */
bool stint_is_for_another_thread(const char *name);
