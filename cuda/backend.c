/* The entry of libgptl_cuda, at which the library and the back end exchange their tables of
 * functions. */
#include "backend.h"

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
