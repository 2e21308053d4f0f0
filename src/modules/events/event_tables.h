/* What the text reports add when events were counted. */
#ifndef STINT_MODULES_EVENTS_EVENT_TABLES_H
#define STINT_MODULES_EVENTS_EVENT_TABLES_H

#include "io/writers.h"

void stint_put_event_legend(FILE *out);
/* GPTL's columns in the summary: each event's extremes. With no row, this puts the headings. */
void stint_put_event_extremes(FILE *out, const struct profile *profile, const struct row *row,
                              bool with_thread);
/* The sums over all ranks; nothing if there are no events. */
void stint_put_event_table(FILE *out, const struct profile *profile);

#endif
