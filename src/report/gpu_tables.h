/* What the text reports add when GPUs were watched. */
#ifndef STINT_REPORT_GPU_TABLES_H
#define STINT_REPORT_GPU_TABLES_H

#include "report/writers.h"

void stint_put_gpu_warnings(FILE *out, const uint64_t faults[GPU_FAULT_KINDS]);
void stint_put_gpu_legend(FILE *out);
/* For the summary. */
void stint_put_gpu_tables(FILE *out, const struct profile *profile);

#endif
