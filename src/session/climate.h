/* The climate dialect's reports, for libgptl_e3sm. They return 0, or -1 after an error. */
#ifndef STINT_SESSION_CLIMATE_H
#define STINT_SESSION_CLIMATE_H

#include "io/writers.h"
#include "session/print.h"

EXPORT int stint_print_climate_process(struct target target, struct climate_style style);
/* The statistics of this process alone, and its timing.json. */
EXPORT int stint_summarise_climate_alone(struct target target, struct climate_style style);

int stint_print_climate_statistics(struct target target, const struct profile *profile,
                                   struct climate_style style);

/* The dialect's own errors. */
EXPORT int stint_climate_error(const char *text);

#endif
