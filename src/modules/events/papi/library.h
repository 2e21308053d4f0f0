/* libpapi, loaded at the first request for an event, so that no other program needs it. */
#ifndef STINT_MODULES_EVENTS_PAPI_LIBRARY_H
#define STINT_MODULES_EVENTS_PAPI_LIBRARY_H

#include <papi.h>

#include "modules/events/papi/counters.h"

// clang-format off
#define FOR_PAPI_FUNCTIONS(apply) \
    apply(PAPI_add_event) apply(PAPI_assign_eventset_component) apply(PAPI_cleanup_eventset) \
    apply(PAPI_create_eventset) apply(PAPI_destroy_eventset) apply(PAPI_event_code_to_name) \
    apply(PAPI_event_name_to_code) apply(PAPI_get_component_info) apply(PAPI_get_event_component) \
    apply(PAPI_get_event_info) \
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

#endif
