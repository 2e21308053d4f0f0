/* What the program's OpenMP runtime, if it has one, says of the calling thread. */
#ifndef STINT_CORE_OPENMP_H
#define STINT_CORE_OPENMP_H

#include <stdbool.h>

#include "base/compiler.h"

/* The size of the next team; 1 without OpenMP. */
int stint_openmp_max_threads(void);
/* The size of the outermost team around the calling thread; 1 if there is none. */
int stint_openmp_outer_team_size(void);
/* The calling thread's number in an outermost team; -1 if it is no member of one. */
int stint_openmp_outer_number(void);

/* Whether it is within a parallel region, even one of a single thread. For libgptl_e3sm. */
EXPORT bool stint_openmp_is_in_region(void);

#endif
