/* The stand-in for the driver's devices, and for a little of the runtime. */
#include <cuda_runtime_api.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>

#include "stand_in.h"

enum { ALLOCATIONS = 64 };

/* The "device" has ordinary pages, and copies a byte a nanosecond. */
static struct {
    uintptr_t start;
    size_t size;
} allocations[ALLOCATIONS];
static size_t allocation_count;
static uint32_t chosen_device;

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
    *count = stand_in_setting("STAND_IN_DEVICES", 1);
    stand_in_exit(&call, *count ? CUDA_SUCCESS : CUDA_ERROR_NO_DEVICE);
    return *count ? cudaSuccess : cudaErrorNoDevice;
}

cudaError_t cudaSetDevice(int device)
{
    chosen_device = (uint32_t)device;
    return device < stand_in_setting("STAND_IN_DEVICES", 1) ? cudaSuccess : cudaErrorInvalidDevice;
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
                              .deviceId = chosen_device,
                              .start = device_ns,
                              .end = device_ns + count,
                              .correlationId = stand_in_call("cudaMemcpy_v3020")};
    device_ns += count;
    memcpy(dst, src, count);
    if (count)
        stand_in_put(&copy, sizeof copy);
    return cudaSuccess;
}

void stand_in_run_kernel(void)
{
    kernel_record kernel = {.kind = CUPTI_ACTIVITY_KIND_CONCURRENT_KERNEL,
                            .deviceId = chosen_device,
                            .correlationId = stand_in_call("cudaLaunchKernel_v7000"),
                            .name = "k"};
    uint64_t now = 0;
    cuptiGetTimestamp(&now);
    kernel.start = now;
    kernel.end = now + 10;
    stand_in_put(&kernel, sizeof kernel);
}

CUresult cuDeviceGetCount(int *count)
{
    *count = stand_in_has_started ? stand_in_setting("STAND_IN_DEVICES", 1) : 0;
    if (!stand_in_has_started)
        return CUDA_ERROR_NOT_INITIALIZED;
    return *count ? CUDA_SUCCESS : CUDA_ERROR_NO_DEVICE;
}

CUresult cuDeviceGetName(char *name, int len, CUdevice dev)
{
    (void)dev;
    snprintf(name, (size_t)len, "Stand-in");
    return CUDA_SUCCESS;
}

/* STAND_IN_FIRST hides the devices before it, as CUDA_VISIBLE_DEVICES would. */
CUresult cuDeviceGetUuid_v2(CUuuid *uuid, CUdevice dev)
{
    memset(uuid, 0xa0 + dev + stand_in_setting("STAND_IN_FIRST", 0), sizeof *uuid);
    return CUDA_SUCCESS;
}
