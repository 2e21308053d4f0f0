/* These are what the reports say about instrumented functions. */
#pragma once

#include "report/findings.h"

extern const struct block stint_functions_blocks[];

void stint_diagnose_hooks(struct diagnosis *diagnosis);
