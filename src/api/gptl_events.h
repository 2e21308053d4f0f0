/* The part of GPTLsetoption that is about events. */
#ifndef STINT_API_GPTL_EVENTS_H
#define STINT_API_GPTL_EVENTS_H

#include <stdbool.h>

/* For any number that is no other option. Returns 0, or -1 after an error. */
int stint_set_event_option(int code, bool is_wanted);

#endif
