/* All that the rest of the library knows of PAPI. In a build without PAPI, absent.c defines
 * these. */
#pragma once

#include "format/layout.h"

/* This equals PAPI_MAX_STR_LEN, by which programs size their buffers. */
enum { EVENT_NAME_BYTES = 128 };

/* An excuse tells the user why an event cannot be counted, and what to do about it. */
struct excuse {
    char text[512];
};

struct event_list {
    char names[MAX_METERS][EVENT_NAME_BYTES];
    uint8_t meters[MAX_METERS];
    uint32_t count;
    bool multiplexes;
};

/* Loads PAPI and initialises it for the calling thread, unless that has been done. It refuses once
 * the program has shut PAPI down. The next three functions need it to have succeeded. */
bool stint_papi_start(struct excuse *excuse);
bool stint_papi_code_of(const char *name, int *code);
bool stint_papi_name_of(int code, char name[EVENT_NAME_BYTES]);
/* Returns whether PAPI defines the event for this processor. That does not prove that it can be
 * counted. */
bool stint_papi_defines(const char *name);

typedef void event_visitor(const char *name, const char *description);
/* Visits PAPI's presets and the native events of its first component, if PAPI starts. */
void stint_papi_each_event(event_visitor *visit);

/* Returns whether the list's last event can be counted together with the others. */
bool stint_papi_try_last(const struct event_list *list, bool *is_estimate, struct excuse *excuse);

/* These start, read and stop the calling thread's counters, as struct meters describes. An event
 * that the thread cannot count gives a warning. The list must outlast the counters. */
struct counters *stint_papi_attach(const struct event_list *list);
uint64_t stint_papi_read(struct counters *counters, uint64_t *values);
void stint_papi_detach(struct counters *counters, bool is_exiting);
