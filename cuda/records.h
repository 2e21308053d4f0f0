/* Turns CUPTI's activity records into work for the library. Nothing here calls CUPTI. */
#ifndef STINT_CUDA_RECORDS_H
#define STINT_CUDA_RECORDS_H

#include <cupti_activity.h>

/* Passes a record of a GPU's work or memory to the library, and ignores other records. Only one
 * thread at a time may call it. */
void stint_record_decode(const CUpti_Activity *record);

#endif
