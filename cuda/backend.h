/* What the parts of the back end share. */
#ifndef STINT_CUDA_BACKEND_H
#define STINT_CUDA_BACKEND_H

#include "modules/gpu/backend.h"

/* This holds the library's functions. It is null until a library has attached. */
extern HIDDEN const struct gpu_host *stint_host;

/* The warnings begin with these words. */
#define NOT_MEASURED_SINCE "GPU time is not measured: "
#define SOME_IS_MISSING "some GPU work is missing: "
#define NO_DEVICE_REMARK NOT_MEASURED_SINCE "CUDA sees no device"

/* The first gives a warning that holds for the rest of the process. The second gives it again, for
 * the reports of a later run. */
void stint_give_up(const char *format, ...) PRINTF_LIKE(1, 2);
void stint_repeat_giving_up(void);

/* NVTX and the driver each load the one tool that a variable names. The first function returns that
 * tool, or null if it is this library or there is none. The second names this library. */
const char *stint_other_tool(const char *variable);
bool stint_become_tool(const char *variable);

#endif
