/* The buffers that CUPTI fills with records. There is a bounded number of them, and they are
 * reused. */
#ifndef STINT_CUDA_BUFFERS_H
#define STINT_CUDA_BUFFERS_H

#include "libraries.h"

CUptiResult stint_buffers_register(void);
/* Returns how many buffers CUPTI holds now. */
uint64_t stint_buffers_lent(void);
void stint_buffers_count_dropped(void);

#endif
