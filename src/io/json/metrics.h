/* The metrics in timing.json. Each of these continues an object that has other members. */
#ifndef STINT_IO_JSON_METRICS_H
#define STINT_IO_JSON_METRICS_H

#include "io/writers.h"

void stint_json_metrics(FILE *out, const struct profile *profile);
void stint_json_tallies(FILE *out, const struct profile *profile, const struct row *row);

#endif
