/* Maps CUPTI's correlation ids to tickets, in a table of fixed size with no lock.
 *
 * An id can never be known to be finished with: a graph's records all share one, and a call that
 * fails or is captured has no record. So a new launch takes the place of one that has had a record,
 * or else of the oldest. */
#ifndef STINT_CUDA_LAUNCHES_H
#define STINT_CUDA_LAUNCHES_H

#include "backend.h"

void stint_launch_note(uint32_t id, gpu_ticket ticket);
bool stint_launch_find(uint32_t id, gpu_ticket *ticket);

#endif
