/* The trace's part in a run: which ranks and steps it covers, and who writes it. */
#ifndef STINT_MODULES_TRACE_TIMELINE_H
#define STINT_MODULES_TRACE_TIMELINE_H

#include "core/run.h"
#include "modules/trace/trace_json.h"
#include "session/print.h"

/* Whether a rank has been asked to trace. */
bool stint_timeline_is_wanted(int rank);
/* Hands over the trace that has ended, once. False if there is none. Release the table of names. */
bool stint_timeline_take(int rank, struct rank_trace *own);

/* Writes what no one has taken, to a file of this process's own. */
void stint_timeline_print_alone(void);

#endif
