/* The events that the library itself defines: ratios, groups, and what it reads from the system. */
#ifndef STINT_MODULES_EVENTS_CATALOGUE_H
#define STINT_MODULES_EVENTS_CATALOGUE_H

#include "format/layout.h"

#define WALL_TIME_TERM "wall time"

struct formula {
    const char *numerator, *denominator;
};

struct own_event {
    const char *name;
    const char *heading, *unit;
    /* One of these three. Of the formulas, the first that the processor can count is used. */
    struct formula formulas[2];
    bool (*read)(uint64_t *value);
    const char *members;
    int code; /* For GPTLsetoption. */
};

/* Null if there is none. Case does not matter. */
const struct own_event *stint_own_event_named(const char *name);
const struct own_event *stint_own_event_coded(int code);

#endif
