/* For the files that define the dialect's functions, which call GPTL 8's under their own names. */
#ifndef STINT_E3SM_DIALECT_H
#define STINT_E3SM_DIALECT_H

#define GPTL_E3SM_KEEPS_NAMES
#pragma GCC visibility push(default)
#include "include/gptl.h"

/* GPTL 8's gptl.h has the same constants with other values, so it cannot be included. */
int GPTLsetoption(int option, int val);
int GPTLsetutr(int option);
int GPTLfinalize(void);
int GPTLstart(const char *name);
int GPTLstop(const char *name);
int GPTLquery(const char *name, int t, int *count, int *onflg, double *wallclock, double *usr,
              double *sys, long long *papicounters_out, int maxcounters);
int GPTLget_wallclock(const char *name, int t, double *value);
int GPTLget_eventvalue(const char *name, const char *event, int t, double *value);
#pragma GCC visibility pop

#include "session/print.h"

/* As the options and the print mode have it now. */
struct climate_style stint_dialect_style(void);

#endif
