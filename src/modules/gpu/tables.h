/* What the text reports add when GPUs were watched. */
#ifndef STINT_MODULES_GPU_TABLES_H
#define STINT_MODULES_GPU_TABLES_H

#include "io/writers.h"

void stint_put_gpu_warnings(FILE *out, const uint64_t faults[GPU_FAULT_KINDS]);
void stint_put_gpu_legend(FILE *out);
/* For the summary. */
void stint_put_gpu_tables(FILE *out, const struct profile *profile);

#endif
