/* The functions of counters.h for a build without PAPI. They refuse every event. */
#include "modules/events/papi/counters.h"

// NOLINTBEGIN(misc-unused-parameters)
#pragma GCC diagnostic ignored "-Wunused-parameter"

bool stint_papi_start(struct excuse *excuse)
{
    *excuse =
        (struct excuse){"this build has no PAPI counters; install PAPI, and build Stint again"};
    return false;
}

bool stint_papi_code_of(const char *name, int *code)
{
    return false;
}

bool stint_papi_name_of(int code, char name[EVENT_NAME_BYTES])
{
    return false;
}

bool stint_papi_defines(const char *name)
{
    return false;
}

void stint_papi_each_event(event_visitor *visit)
{
}

bool stint_papi_try_last(const struct event_list *list, bool *is_estimate, struct excuse *excuse)
{
    return stint_papi_start(excuse);
}

struct counters *stint_papi_attach(const struct event_list *list)
{
    return NULL;
}

uint64_t stint_papi_read(struct counters *counters, uint64_t *values)
{
    return 0;
}

void stint_papi_detach(struct counters *counters, bool is_exiting)
{
}
// NOLINTEND(misc-unused-parameters)
