#include "stand_in.h"

#ifdef __SANITIZE_ADDRESS__
#define OWN_SYMBOLS_FIRST 0 /* The sanitizer forbids it. */
#else
#define OWN_SYMBOLS_FIRST RTLD_DEEPBIND
#endif

#include <cuda_runtime_api.h>
#include <cupti_callbacks.h>
#include <cupti_version.h>
#include <dlfcn.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <time.h>

enum { IDS = 2048, DOMAINS = 3, KINDS = 128, LARGEST_RECORD = 512, ALLOCATIONS = 64 };

struct stand_in stand_in = {.next_correlation = 1};

static CUpti_CallbackFunc client;
static bool is_watched[DOMAINS][IDS], is_enabled[KINDS];
static CUpti_BuffersCallbackRequestFunc request;
static CUpti_BuffersCallbackCompleteFunc complete;
static uint8_t *lent;
static size_t buffer_size, used;

static void *real(const char *name)
{
    static void *library;
    if (!library)
        library =
            dlopen(STINT_CUPTI_LIBDIR "/libcupti.so", RTLD_NOW | RTLD_LOCAL | OWN_SYMBOLS_FIRST);
    if (!library)
        abort();
    return dlsym(library, name);
}

#define REAL(function) ((__typeof__(function) *)real(#function))

static int setting(const char *variable, int otherwise)
{
    return getenv(variable) ? (int)strtol(getenv(variable), NULL, 10) : otherwise;
}

CUptiResult cuptiGetVersion(uint32_t *version)
{
    *version = (uint32_t)setting("STAND_IN_VERSION", CUPTI_API_VERSION);
    return CUPTI_SUCCESS;
}

CUptiResult cuptiGetTimestamp(uint64_t *timestamp)
{
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    *timestamp = (uint64_t)now.tv_sec * 1000000000 + (uint64_t)now.tv_nsec;
    return CUPTI_SUCCESS;
}

CUptiResult cuptiGetResultString(CUptiResult result, const char **str)
{
    return REAL(cuptiGetResultString)(result, str);
}

CUptiResult cuptiGetCallbackName(CUpti_CallbackDomain domain, uint32_t cbid, const char **name)
{
    return REAL(cuptiGetCallbackName)(domain, cbid, name);
}

CUptiResult cuptiActivityGetNextRecord(uint8_t *buffer, size_t validBufferSizeBytes,
                                       CUpti_Activity **record)
{
    static __typeof__(cuptiActivityGetNextRecord) *next;
    if (!next)
        next = REAL(cuptiActivityGetNextRecord);
    return next(buffer, validBufferSizeBytes, record);
}

CUptiResult cuptiSubscribe(CUpti_SubscriberHandle *subscriber, CUpti_CallbackFunc callback,
                           void *userdata)
{
    (void)subscriber, (void)userdata;
    if (client || getenv("STAND_IN_TAKEN"))
        return CUPTI_ERROR_MULTIPLE_SUBSCRIBERS_NOT_SUPPORTED;
    client = callback;
    return CUPTI_SUCCESS;
}

CUptiResult cuptiEnableCallback(uint32_t enable, CUpti_SubscriberHandle subscriber,
                                CUpti_CallbackDomain domain, CUpti_CallbackId cbid)
{
    (void)subscriber;
    is_watched[domain][cbid] = enable;
    return CUPTI_SUCCESS;
}

CUptiResult cuptiActivityEnable(CUpti_ActivityKind kind)
{
    is_enabled[kind] = true;
    return CUPTI_SUCCESS;
}

CUptiResult cuptiActivityDisable(CUpti_ActivityKind kind)
{
    is_enabled[kind] = false;
    return CUPTI_SUCCESS;
}

CUptiResult cuptiActivityRegisterCallbacks(CUpti_BuffersCallbackRequestFunc funcBufferRequested,
                                           CUpti_BuffersCallbackCompleteFunc funcBufferCompleted)
{
    request = funcBufferRequested;
    complete = funcBufferCompleted;
    return CUPTI_SUCCESS;
}

CUptiResult cuptiActivityGetNumDroppedRecords(CUcontext context, uint32_t streamId, size_t *dropped)
{
    (void)context, (void)streamId;
    *dropped = stand_in.dropped;
    stand_in.dropped = 0;
    return CUPTI_SUCCESS;
}

static void *deliver_here(void *unused)
{
    complete(NULL, 0, lent, buffer_size, used);
    return unused;
}

/* On a thread of its own, as CUPTI may. */
static void deliver(void)
{
    pthread_t worker;
    if (lent && (pthread_create(&worker, NULL, deliver_here, NULL) || pthread_join(worker, NULL)))
        abort();
    lent = NULL;
}

CUptiResult cuptiActivityFlushAll(uint32_t flag)
{
    stand_in.flushes++;
    stand_in.forced_flushes += flag == CUPTI_ACTIVITY_FLAG_FLUSH_FORCED;
    if (flag || !stand_in.is_working)
        deliver();
    return CUPTI_SUCCESS;
}

/* The walk refuses a record that is cut off. */
static size_t size_in_buffer(const void *record, size_t size)
{
    static size_t sizes[KINDS];
    const unsigned kind = ((const CUpti_Activity *)record)->kind;
    uint64_t padded[LARGEST_RECORD / 8] = {kind};
    for (size_t tried = size; kind < KINDS && !sizes[kind] && tried <= sizeof padded; tried += 8) {
        CUpti_Activity *found = NULL;
        if (cuptiActivityGetNextRecord((uint8_t *)padded, tried, &found) == CUPTI_SUCCESS)
            sizes[kind] = tried;
    }
    return kind < KINDS && sizes[kind] ? sizes[kind] : size;
}

void stand_in_put(const void *record, size_t size)
{
    static uint8_t *latest;
    const size_t room = size_in_buffer(record, size);
    if (!is_enabled[CUPTI_ACTIVITY_KIND_CONCURRENT_KERNEL])
        return;
    if (used + room > buffer_size)
        deliver();
    if (!lent) {
        size_t most = 0;
        request(&lent, &buffer_size, &most);
        stand_in.distinct_buffers += lent != latest;
        latest = lent;
        used = 0;
    }
    memcpy(memset(lent + used, 0, room), record, size);
    used += room;
}

static void call_back(struct api_call *call, CUpti_ApiCallbackSite site, int result)
{
    const CUpti_CallbackData data = {.callbackSite = site,
                                     .functionReturnValue = &result,
                                     .correlationData = &call->data,
                                     .correlationId = call->correlation};
    if (is_watched[call->domain][call->id])
        client(NULL, (CUpti_CallbackDomain)call->domain, call->id, &data);
}

struct api_call stand_in_enter(const char *name)
{
    static __thread const char *latest_name;
    static __thread uint32_t id;
    const CUpti_CallbackDomain domain =
        strncmp(name, "cuda", 4) == 0 ? CUPTI_CB_DOMAIN_RUNTIME_API : CUPTI_CB_DOMAIN_DRIVER_API;
    for (uint32_t tried = 1; name != latest_name; tried++) {
        const char *known = NULL;
        if (tried == IDS) {
            fprintf(stderr, "CUPTI knows no call %s\n", name);
            abort();
        }
        if (cuptiGetCallbackName(domain, tried, &known) == CUPTI_SUCCESS &&
            strcmp(known, name) == 0) {
            latest_name = name;
            id = tried;
        }
    }
    struct api_call call = {domain, id,
                            __atomic_fetch_add(&stand_in.next_correlation, 1, __ATOMIC_RELAXED), 0};
    call_back(&call, CUPTI_API_ENTER, 0);
    return call;
}

void stand_in_exit(struct api_call *call, int result)
{
    call_back(call, CUPTI_API_EXIT, result);
}

uint32_t stand_in_call(const char *name)
{
    struct api_call call = stand_in_enter(name);
    stand_in_exit(&call, 0);
    return call.correlation;
}

/* The "device" has ordinary pages, and copies a byte a nanosecond. */
static struct {
    uintptr_t start;
    size_t size;
} allocations[ALLOCATIONS];
static size_t allocation_count;

CUresult cuPointerGetAttributes(unsigned numAttributes, CUpointer_attribute *attributes,
                                void **data, CUdeviceptr ptr)
{
    if (numAttributes != 1 || *attributes != CU_POINTER_ATTRIBUTE_MEMORY_TYPE)
        return CUDA_ERROR_INVALID_VALUE;
    *(unsigned *)*data = 0;
    for (size_t i = 0; i < allocation_count; i++)
        if (ptr - allocations[i].start < allocations[i].size)
            *(unsigned *)*data = CU_MEMORYTYPE_DEVICE;
    return CUDA_SUCCESS;
}

cudaError_t cudaGetDeviceCount(int *count)
{
    struct api_call call = stand_in_enter("cuInit");
    *count = setting("STAND_IN_DEVICES", 1);
    stand_in_exit(&call, *count ? CUDA_SUCCESS : CUDA_ERROR_NO_DEVICE);
    return *count ? cudaSuccess : cudaErrorNoDevice;
}

cudaError_t cudaSetDevice(int device)
{
    return device == 0 ? cudaSuccess : cudaErrorInvalidDevice;
}

cudaError_t cudaMalloc(void **devPtr, size_t size)
{
    stand_in_call("cudaMalloc_v3020");
    *devPtr = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (*devPtr == MAP_FAILED || allocation_count == ALLOCATIONS)
        return cudaErrorMemoryAllocation;
    allocations[allocation_count].start = (uintptr_t)*devPtr;
    allocations[allocation_count++].size = size;
    return cudaSuccess;
}

cudaError_t cudaFree(void *devPtr)
{
    (void)devPtr;
    stand_in_call("cudaFree_v3020");
    return cudaSuccess;
}

cudaError_t cudaMemcpy(void *dst, const void *src, size_t count, enum cudaMemcpyKind kind)
{
    static uint64_t device_ns;
    uint64_t now = 0;
    cuptiGetTimestamp(&now);
    device_ns = now > device_ns ? now : device_ns;
    const copy_record copy = {.kind = CUPTI_ACTIVITY_KIND_MEMCPY,
                              .copyKind = kind == cudaMemcpyHostToDevice
                                              ? CUPTI_ACTIVITY_MEMCPY_KIND_HTOD
                                              : CUPTI_ACTIVITY_MEMCPY_KIND_DTOH,
                              .bytes = count,
                              .start = device_ns,
                              .end = device_ns + count,
                              .correlationId = stand_in_call("cudaMemcpy_v3020")};
    device_ns += count;
    memcpy(dst, src, count);
    if (count)
        stand_in_put(&copy, sizeof copy);
    return cudaSuccess;
}
