/* A series in timing.json. */
#ifndef STINT_MODULES_STEPS_JSON_SERIES_H
#define STINT_MODULES_STEPS_JSON_SERIES_H

#include <stdio.h>

#include "modules/steps/series.h"

/* Nothing for null. */
void stint_json_series(FILE *out, const char *before, const struct series *series);

#endif
