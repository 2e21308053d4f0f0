/* All that the rest of the library knows of PAPI. modules/events/papi/absent.c answers in builds
 * without it. */
#ifndef STINT_MODULES_EVENTS_PAPI_COUNTERS_H
#define STINT_MODULES_EVENTS_PAPI_COUNTERS_H

#include "format/layout.h"

enum { EVENT_NAME_BYTES = 128 }; /* PAPI_MAX_STR_LEN, by which programs size their buffers. */

/* Why not, and what to do about it. */
struct excuse {
    char text[512];
};

struct event_list {
    char names[MAX_METERS][EVENT_NAME_BYTES];
    uint8_t meters[MAX_METERS];
    uint32_t count;
    bool multiplexes;
};

/* Loads and initialises PAPI, unless that has been done, for the calling thread. It never does so
 * after a shutdown. The next three need it. */
bool stint_papi_start(struct excuse *excuse);
bool stint_papi_code_of(const char *name, int *code);
bool stint_papi_name_of(int code, char name[EVENT_NAME_BYTES]);
/* Whether PAPI defines it for this processor, which does not prove that it can be counted. */
bool stint_papi_defines(const char *name);

/* Whether the last can be counted with the others. */
bool stint_papi_try_last(const struct event_list *list, bool *is_estimate, struct excuse *excuse);

/* As in struct meters. What a thread cannot count costs a remark. The list must outlast the
 * counters. */
struct counters *stint_papi_attach(const struct event_list *list);
uint64_t stint_papi_read(struct counters *counters, uint64_t *values);
void stint_papi_detach(struct counters *counters, bool is_exiting);

#endif
