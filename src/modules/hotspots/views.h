/* What the reports say of the samples. */
#pragma once

#include "report/findings.h"

extern const struct listing stint_hotspots_listings[];
extern const struct block stint_hotspots_blocks[];

void stint_diagnose_hotspots(struct diagnosis *diagnosis);
