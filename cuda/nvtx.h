/* NVTX in both directions: this library receives the program's ranges, and sends regions to another
 * tool as ranges. */
#ifndef STINT_CUDA_NVTX_H
#define STINT_CUDA_NVTX_H

#include <nvtx3/nvToolsExt.h>

#include "backend.h"

/* This is `route_ranges` of struct gpu_backend. */
const struct marks *stint_nvtx_route(bool captures, bool emits);

/* This is true while the program's ranges become regions. */
extern HIDDEN bool stint_nvtx_captures;
/* Points the NVTX calls of one executable or library at this library. */
bool stint_nvtx_intercept(NvtxGetExportTableFunc_t get_table);

#endif
