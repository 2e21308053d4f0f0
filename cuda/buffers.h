/* The buffers that CUPTI fills with records: a bounded number, used over and over. */
#ifndef STINT_CUDA_BUFFERS_H
#define STINT_CUDA_BUFFERS_H

#include "libraries.h"

CUptiResult stint_buffers_register(void);
/* How many CUPTI has now. */
uint64_t stint_buffers_lent(void);
void stint_buffers_count_dropped(void);

#endif
