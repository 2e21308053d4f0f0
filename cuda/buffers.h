/* The buffers that CUPTI fills with records. There is a bounded number of them, and they are
 * reused. */
#ifndef STINT_CUDA_BUFFERS_H
#define STINT_CUDA_BUFFERS_H

#include "libraries.h"

CUptiResult stint_buffers_register(void);
/* Returns how many buffers CUPTI holds now. */
uint64_t stint_buffers_lent(void);
/* Tells whether CUPTI holds more than its share. That happens only with one that cannot be refused,
 * whose records must then be turned off. */
bool stint_buffers_are_overdrawn(void);
void stint_buffers_count_dropped(void);

#endif
