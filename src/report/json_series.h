/* A series in timing.json. */
#ifndef STINT_REPORT_JSON_SERIES_H
#define STINT_REPORT_JSON_SERIES_H

#include <stdio.h>

#include "profile/series.h"

/* Nothing for null. */
void stint_json_series(FILE *out, const char *before, const struct series *series);

#endif
