/* All that the library and its GPU back end know of each other. The back end is loaded at run time,
 * and links nothing of the library, so it serves a statically linked copy too. */
#ifndef STINT_MODULES_GPU_BACKEND_H
#define STINT_MODULES_GPU_BACKEND_H

#include "core/thread.h"
#include "format/metrics.h"

#define GPU_BACKEND_FILE "libgptl_cuda.so"
#define GPU_BACKEND_ENTRY "stint_gpu_attach"

/* Changes with anything in this file. */
enum { GPU_BACKEND_VERSION = 2 };

/* Stands for the call path that launched some work, until that path is reset or its run ends. */
typedef uint64_t gpu_ticket;
enum { GPU_TICKET_BITS = 47, NOT_MEASURED = 0 };

/* A kernel, a copy or a memset that has finished. The times are on any clock that all devices
 * share. */
struct gpu_work {
    gpu_ticket ticket;
    uint32_t name;
    uint32_t device, stream;
    uint64_t start_ns, end_ns;
    uint64_t bytes;
    bool is_kernel;
};

enum gpu_name_use { NAME_OF_RANGE, NAME_OF_CALL, NAME_OF_WORK };

/* Any thread may call these at any time. */
struct gpu_host {
    /* The number of a name, which is cut to fit; 0 if it cannot have one. GPU work is demangled. */
    uint32_t (*name)(const char *text, enum gpu_name_use use);
    /* A region on the calling thread. Leave it only if entering returned true. */
    bool (*enter)(uint32_t name);
    void (*leave)(uint32_t name);
    /* One call that began then, on any thread, and ends now. */
    struct moment (*now)(void);
    void (*add_span)(uint32_t name, struct moment began);

    /* For a launch on the calling thread. */
    gpu_ticket (*ticket)(void);
    void (*record)(const struct gpu_work *work);
    void (*count_fault)(enum gpu_fault fault, uint64_t count);
    void (*remark)(const char *format, ...) PRINTF_LIKE(1, 2);
};

struct gpu_backend {
    /* False, after a remark, if GPUs cannot be watched. */
    bool (*begin)(void);
    void (*end)(void);
    /* Records the work that has finished, and returns how many buffers must wait for more. The last
     * flush of a run gives up on such work instead. */
    uint64_t (*flush)(bool is_last);
    bool (*is_device_memory)(const void *address);
    /* The present, on the clock of the work; 0 if it cannot be had. */
    uint64_t (*now_ns)(void);

    /* Sets which way NVTX ranges go from now on. Returns the marks that emit them, or null. */
    const struct marks *(*route_ranges)(bool captures, bool emits);
};

/* The entry. Null for a library of another version, or a second library in one process. */
typedef const struct gpu_backend *gpu_attach(int version, const struct gpu_host *host);

#endif
