/* The efficiency tree says where the processors' time went, as factors from 0 to 1. The POP centre
 * defines them. */
#pragma once

#include "report/findings.h"
#include "report/listing.h"

extern const struct listing stint_efficiency_listings[];

/* Writes the whole run's tree, if any of its factors is known. */
void stint_put_efficiency_tree(const struct block_context *context);
