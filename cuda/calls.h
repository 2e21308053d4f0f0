/* The program's calls into CUDA: which ones matter, and what is done around each. */
#ifndef STINT_CUDA_CALLS_H
#define STINT_CUDA_CALLS_H

#include "libraries.h"

/* Subscribes to CUPTI's callbacks. Call it once in a process. The subscription never ends, since a
 * thread may be in the middle of a call. */
CUptiResult stint_calls_subscribe(void);

#endif
