/* GCC's flag that leaves out the functions which are too small to be worth a hook. */
#ifndef STINT_MODULES_FUNCTIONS_EXCLUDE_LIST_H
#define STINT_MODULES_FUNCTIONS_EXCLUDE_LIST_H

#include "io/writers.h"

/* Nothing, if there are none. False when memory has run out. */
bool stint_put_exclude_list(FILE *out, const struct profile *profile);

#endif
