/* What the parts of the back end share. */
#ifndef STINT_CUDA_BACKEND_H
#define STINT_CUDA_BACKEND_H

#include "modules/gpu/backend.h"

/* This holds the library's functions. It is null until a library has attached. */
extern HIDDEN const struct gpu_host *stint_host;

#endif
