/* The entry of libgptl_cuda, at which the library and the back end exchange their tables of
 * functions, and the variables through which NVTX and the driver find it. */
#include "backend.h"

#include <dlfcn.h>
#include <limits.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "libraries.h"
#include "nvtx.h"
#include "session.h"

const struct gpu_host *stint_host;

EXPORT gpu_attach stint_gpu_attach;

const struct gpu_backend *stint_gpu_attach(int version, const struct gpu_host *host)
{
    static const struct gpu_backend backend = {
        .begin = stint_session_begin,
        .end = stint_session_end,
        .flush = stint_session_flush,
        .is_device_memory = stint_driver_owns,
        .now_ns = stint_session_now_ns,
        .route_ranges = stint_nvtx_route,
    };
    if (version != GPU_BACKEND_VERSION || stint_host)
        return NULL;
    stint_host = host;
    return &backend;
}

static char final_warning[512];
static bool has_begun_warning, has_final_warning;

void stint_give_up(const char *format, ...)
{
    if (__atomic_exchange_n(&has_begun_warning, true, __ATOMIC_RELAXED))
        return;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(final_warning, sizeof final_warning, format, arguments);
    va_end(arguments);
    PUBLISH(has_final_warning, true);
    stint_repeat_giving_up();
}

void stint_repeat_giving_up(void)
{
    if (ACQUIRE(has_final_warning))
        stint_host->remark("%s", final_warning);
}

const char *stint_other_tool(const char *variable)
{
    const char *tool = getenv(variable);
    const char *slash = tool ? strrchr(tool, '/') : NULL;
    return tool && *tool && strcmp(slash ? slash + 1 : tool, GPU_BACKEND_FILE) != 0 ? tool : NULL;
}

bool stint_become_tool(const char *variable)
{
    const char *tool = getenv(variable);
    Dl_info own = {0};
    char path[PATH_MAX];
    return dladdr(&stint_host, &own) && realpath(own.dli_fname, path) &&
           ((tool && strcmp(tool, path) == 0) || setenv(variable, path, 1) == 0);
}
