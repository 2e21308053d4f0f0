/* Regions that come from another interface's ranges. The program has not asked for them one by one,
 * so whatever goes wrong with them is no error. All take a name's id, and are as in struct
 * gpu_host. */
#ifndef STINT_CORE_RANGES_H
#define STINT_CORE_RANGES_H

#include "modules/gpu/backend.h"

bool stint_range_enter(uint32_t id);
void stint_range_leave(uint32_t id);
struct moment stint_range_now(void);
void stint_range_add_span(uint32_t id, struct moment began);

#endif
