/* Turning CUPTI's activity records into work for the library. Nothing here calls CUPTI. */
#ifndef STINT_CUDA_RECORDS_H
#define STINT_CUDA_RECORDS_H

#include <cupti_activity.h>

/* Kinds that are not the GPU's work are passed over. One thread at a time. */
void stint_record_decode(const CUpti_Activity *record);

#endif
