/* NVTX both ways: this library is a tool for the program's ranges, and a program for another tool.
 */
#ifndef STINT_CUDA_NVTX_H
#define STINT_CUDA_NVTX_H

#include <nvtx3/nvToolsExt.h>

#include "backend.h"

/* As in struct gpu_backend. */
const struct marks *stint_nvtx_route(bool captures, bool emits);

/* Whether the program's ranges become regions now. */
extern HIDDEN bool stint_nvtx_captures;
/* Points one module's NVTX calls at this library. */
bool stint_nvtx_intercept(NvtxGetExportTableFunc_t get_table);

#endif
