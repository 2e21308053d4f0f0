/* GCC's flag that leaves out the functions which are too small to be worth a hook. */
#ifndef STINT_REPORT_EXCLUDE_LIST_H
#define STINT_REPORT_EXCLUDE_LIST_H

#include "report/writers.h"

/* Nothing, if there are none. False when memory has run out. */
bool stint_put_exclude_list(FILE *out, const struct profile *profile);

#endif
