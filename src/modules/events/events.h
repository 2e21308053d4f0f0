/* The events of a run: those that the program asks for, and those in GPTL_EVENTS. */
#pragma once

#include "core/run.h"
#include "modules/events/papi/counters.h"

/* Finds the name of an event's code. Returns false, with the reason, if there is none. */
bool stint_event_name(int code, char name[EVENT_NAME_BYTES], struct excuse *excuse);
/* Asks for an event in the next run, or takes that back. Returns 0, or -1 after an error. */
int stint_set_event_option(int code, bool is_wanted);

/* Logs growth in peak resident memory, at thread 0's starts and stops. */
void stint_log_memory_growth(struct thread *self, bool is_start, const struct key *key);

/* The library defines some events itself (catalogue.c): ratios, groups, and figures that it reads
 * from the system. */

#define WALL_TIME_TERM "wall time"

struct formula {
    const char *numerator, *denominator;
};

struct own_event {
    const char *name;
    const char *heading, *unit;
    /* An event has just one of the next three members. Of the formulas, the first that the
     * processor can count is used. */
    struct formula formulas[2];
    bool (*read)(uint64_t *value);
    const char *members;
    int code; /* The option's number for GPTLsetoption. */
};

/* These return null if there is no such event. The case of a name does not matter. */
const struct own_event *stint_own_event_named(const char *name);
const struct own_event *stint_own_event_coded(int code);

/* A selection (selection.c) holds those of the requested events that the run can count. */

enum { MAX_RATIOS = 16 };

struct selection {
    /* A meter that cannot be read has its place too, so that it shows as missing. */
    struct metric meters[MAX_METERS];
    bool (*system_readers[MAX_METERS])(uint64_t *value);
    struct metric ratios[MAX_RATIOS];
    uint32_t meter_count, ratio_count;
    struct event_list counted;
};

/* Adds an event, a ratio or a group. What cannot be counted gives a warning, and does not affect
 * the rest. */
void stint_select(struct selection *selection, const char *name);
/* Adds each name in a list that is separated by commas. */
void stint_select_all(struct selection *selection, const char *names);

/* These two are for gptl_avail. The first visits the library's own events, then PAPI's presets and
 * the processor's native events, whether or not they can be counted. */
EXPORT void stint_each_event(event_visitor *visit);
EXPORT bool stint_can_count(const char *name, struct excuse *excuse);
