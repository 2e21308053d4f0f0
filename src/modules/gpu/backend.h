/* All that the library and its GPU back end know of each other. The back end is loaded at run time,
 * and links nothing of the library, so it serves a statically linked copy too. */
#pragma once

#include "core/thread.h"
#include "format/metrics.h"

#define GPU_BACKEND_FILE "libgptl_cuda.so"
#define GPU_BACKEND_ENTRY "stint_gpu_attach"

/* This number must change whenever a declaration in this file does. */
enum { GPU_BACKEND_VERSION = 3 };

/* A ticket stands for the call path that launched some work, until that path is reset or its run
 * ends. */
typedef uint64_t gpu_ticket;
enum { GPU_TICKET_BITS = 47, NOT_MEASURED = 0 };

/* This describes a kernel, a copy or a memset that has finished. The times may be on any clock that
 * all devices share. */
struct gpu_work {
    gpu_ticket ticket;
    uint32_t name;
    uint32_t device, stream;
    uint64_t start_ns, end_ns;
    uint64_t bytes;
    bool is_kernel;
};

enum { GPU_TEXT_BYTES = 72 }; /* This holds a device's model or UUID, or a host's name. */

/* A routine flush only frees buffers. The last of a run gives up on work that is still running. */
enum gpu_flush { FLUSH_ROUTINE, FLUSH_FOR_REPORT, FLUSH_LAST };

enum gpu_name_use { NAME_OF_RANGE, NAME_OF_CALL, NAME_OF_WORK };

/* The library offers these functions to the back end. Any thread may call them at any time. */
struct gpu_host {
    /* Returns the number of a name, or 0 on failure. A long name is cut, and a kernel's is
     * demangled. */
    uint32_t (*name)(const char *text, enum gpu_name_use use);
    /* These start and stop a region on the calling thread. Call `leave` only if `enter` returned
     * true. */
    bool (*enter)(uint32_t name);
    void (*leave)(uint32_t name);
    /* `add_span` records one call that ends now, and began at a moment that `now` gave on any
     * thread. */
    struct moment (*now)(void);
    void (*add_span)(uint32_t name, struct moment began);

    /* The back end calls this once in each run, as soon as it watches a running CUDA. */
    void (*attached)(void);
    void (*describe)(uint32_t device, const char *model, const char *uuid);
    /* This returns at once. A routine flush follows on a thread of the library's. */
    void (*ask_for_flush)(void);

    /* The first returns the ticket for a launch on the calling thread. The second counts the time
     * since then as time in a launch call. */
    gpu_ticket (*begin_launch)(void);
    void (*end_launch)(void);
    void (*record)(const struct gpu_work *work);
    /* The change is negative for memory that was freed. */
    void (*record_memory)(uint32_t device, uint64_t at_ns, int64_t change);
    void (*count_fault)(enum gpu_fault fault, uint64_t count);
    void (*set_fault)(enum gpu_fault fault, uint64_t count);
    void (*remark)(const char *format, ...) PRINTF_LIKE(1, 2);
};

struct gpu_backend {
    /* Watches the GPUs from now, or from when CUDA starts. Returns false, after a warning, if it
     * cannot. */
    bool (*begin)(void);
    void (*end)(void);
    /* Records the work that has finished, and sets the faults that say what has not come. Returns
     * whether all has come. */
    bool (*flush)(enum gpu_flush occasion);
    bool (*is_device_memory)(const void *address);
    /* Returns the present time on the clock of struct gpu_work, or 0 if that cannot be read. */
    uint64_t (*now_ns)(void);

    /* Sets which way NVTX ranges go from now on. Returns the marks that emit them, or null. */
    const struct marks *(*route_ranges)(bool captures, bool emits);
};

/* The back end's entry has this type. It returns null to a library of another version, and to a
 * second library in one process. */
typedef const struct gpu_backend *gpu_attach(int version, const struct gpu_host *host);
