/* Which functions are measured.
 *
 * Naming a function takes malloc, which a hook must not call in a signal handler or within malloc
 * itself. So all functions of an executable or a library are decided at once, when its first is
 * called. */
#ifndef STINT_MODULES_FUNCTIONS_FILTER_H
#define STINT_MODULES_FUNCTIONS_FILTER_H

#include "modules/functions/address.h"

/* Once, before the others. */
void stint_filter_read(void);
bool stint_filter_admits(const struct address *address);
uint32_t stint_filter_depth(void);

#endif
